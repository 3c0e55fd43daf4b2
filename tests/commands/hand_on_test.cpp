#include "core/base/json.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "tests/support/places.h"
#include "tests/support/program.h"
#include "tests/support/results.h"

#include <unistd.h>
#include <zip.h>

#include <array>
#include <cmath>
#include <map>
#include <regex>

namespace hunch {
namespace {

using test::contentsOf;
using test::mentions;
using test::runHunch;

const std::string awkwardWard = "</script><b>=1+1&'*";
const std::string awkwardLabel = "<i>Years</i> & \"more\"";

/// By column, as a file has them.
using HandedCase = std::map<std::string, std::string>;

/// A calculator's answer should be that of `predict`, or else there should be none.
struct HandOnTrial {
    HandedCase cells;
    bool hasAnswer = true;
};

const std::vector<HandOnTrial> &handOnTrials()
{
    const auto with = [](HandedCase changes, bool hasAnswer = true) {
        changes.merge(HandedCase{{"age", "61"},
                                 {"weight", "81"},
                                 {"height", "1.8"},
                                 {"marker", "3.7"},
                                 {"ward", "east"},
                                 {"stage", "II"},
                                 {"visits", "2"}});
        return HandOnTrial{changes, hasAnswer};
    };
    static const std::vector<HandOnTrial> trials{
        with({}),
        with({{"age", "140"}, {"marker", "0"}, {"ward", awkwardWard}, {"stage", "IV"}, {"visits", ""}}),
        with({{"age", "35"}, {"weight", "120.5"}, {"marker", "90"}, {"stage", "I"}}),
        with({{"age", ""}}, false),
        with({{"ward", ""}}, false),
        with({{"height", "0"}}, false)};
    return trials;
}

class HandOn : public testing::Test
{
protected:
    static std::string succeed(const std::vector<std::string> &arguments)
    {
        const test::ProgramRun run = runHunch(arguments);
        EXPECT_EQ(run.exitCode, 0) << run.err;
        return run.out;
    }

    std::string place(const std::string &name) const { return m_folder / name; }

    /// Gives the model's name, to which an ending is added.
    std::string train(const std::string &learner, std::vector<std::string> options)
    {
        Random random(Seed{3});
        std::string table = "id,age,weight,height,marker,ward,stage,visits,ill,level,time\n";
        for (int i = 0; i < 150; ++i) {
            const int age = 30 + random.below(50);
            const double weight = 75 + 12 * random.normal();
            const double marker = std::exp(1 + random.normal());
            const int ward = random.below(3);
            const int stage = random.below(4);
            const double score =
                (age - 55) / 15.0 + (weight - 75) / 12 + std::log(marker) - 2 + (ward == 2) + stage / 2.0;
            table += fmt::format("patient-{},{},{:.3f},{:.2f},{:.4f},{},{},{},{},{:.3f},{:.2f}\n", i, age,
                                 weight, random.uniform(1.6, 1.9), marker,
                                 std::array<std::string, 3>{"east", "west", awkwardWard}[ward],
                                 std::array{"I", "II", "III", "IV"}[stage],
                                 i % 4 ? std::to_string(random.below(9)) : "",
                                 score + random.normal() > 0 ? "yes" : "no", score + random.normal(),
                                 0.01 + 20 * random.gamma(1) * std::exp(-score / 2));
        }
        options.insert(
            options.begin(),
            {"new",
             place(learner + ".hunch"),
             "--data",
             m_folder.write("cases.csv", table),
             "--derive",
             "bmi = weight / height^2",
             "--derive",
             "build = if(bmi >= 25, heavy, if(bmi < 21, light, usual))",
             "--derive",
             "watched = (visits > 3 or age > 60) and not build = light",
             "--derive",
             "unseen = missing(visits)",
             "--derive",
             "dose = round(sqrt(abs(-weight))) - floor(log10(age)) * -2^2 + min(exp(height), 5, ln(age))",
             "--recode",
             "stage:III,IV=late",
             "--column-label",
             "age=" + awkwardLabel,
             "--unit",
             "weight=kg",
             "--ignore",
             "visits",
             "--set",
             "compare.folds=2",
             "--set",
             "compare.repeats=1"});
        succeed(options);
        succeed({"train", place(learner + ".hunch"), "--learner", learner, "--out",
                 place(learner + ".hunch-model")});
        return learner;
    }

    std::string trainRisk(const std::string &learner)
    {
        return train(learner, {"--target", "ill", "--ignore", "level", "--ignore", "time", "--threshold",
                               "0.1", "--set", "predict.prevalence=0.2"});
    }

    /// With the column of `predict` that holds each one's answer.
    std::vector<std::pair<std::string, std::string>> trainEachKind()
    {
        return {{trainRisk("logistic"), "p(yes)"},
                {train("linear",
                       {"--target", "level", "--outcome", "number", "--ignore", "ill", "--ignore", "time"}),
                 "prediction"},
                {train("cox", {"--target", "ill", "--time", "time", "--horizon", "10", "--ignore", "level"}),
                 "risk"}};
    }

    double predicted(const std::string &model, const HandedCase &cells, const std::string &column)
    {
        std::vector<std::string> names;
        std::vector<std::string> values;
        for (const auto &[name, value] : cells) {
            names.push_back(name);
            values.push_back(value);
        }
        const Path file =
            m_folder.write("new.csv", joinList(names, ",") + "\n" + joinList(values, ",") + "\n");
        return Json::parse(succeed(
            {"predict", place(model + ".hunch-model"), file, "--json", "--units", "same"}))["predictions"][0]
            .at(column);
    }

    void expectAnswer(const std::string &shown, const std::string &model, const std::string &column,
                      const HandOnTrial &trial)
    {
        SCOPED_TRACE(model + " " + Json(trial.cells).dump());
        if (trial.hasAnswer)
            EXPECT_NEAR(parseNumber(shown).value_or(NAN), predicted(model, trial.cells, column), 1e-5)
                << shown;
        else
            EXPECT_EQ(shown, "");
    }

    /// Gives what the program printed.
    std::string launch(const std::string &command)
    {
        const std::string line = fmt::format("cd '{}' && HOME=. timeout 240 {} >printed 2>errors",
                                             m_folder.path().string(), command);
        EXPECT_EQ(std::system(line.c_str()), 0) << contentsOf(m_folder / "errors");
        return contentsOf(m_folder / "printed");
    }

    static bool isInstalled(const std::string &program)
    {
        return std::system(("command -v " + program + " >/dev/null").c_str()) == 0;
    }

    const test::ScratchFolder m_folder;
};

std::string partOfWorkbook(zip_t *book, const char *name)
{
    zip_stat_t facts;
    zip_stat(book, name, 0, &facts);
    std::string text(facts.size, ' ');
    zip_file_t *part = zip_fopen(book, name, 0);
    zip_fread(part, text.data(), text.size());
    zip_fclose(part);
    return text;
}

/// Puts a case into the shaded cells, as a user would. The sheet "Working" names them.
void fillWorkbook(const Path &file, const HandedCase &cells)
{
    zip_t *book = zip_open(file.c_str(), 0, nullptr);
    std::string form = partOfWorkbook(book, "xl/worksheets/sheet1.xml");
    const std::string working = partOfWorkbook(book, "xl/worksheets/sheet2.xml");
    const std::regex name(R"re(<c r="A(\d+)" t="inlineStr"><is><t[^>]*>([^<]*))re");
    for (std::sregex_iterator found(working.begin(), working.end(), name), end; found != end; ++found) {
        const std::string &value = cells.at((*found)[2]);
        const std::size_t start = form.find(fmt::format("<c r=\"B{}\"", std::stoi((*found)[1]) + 5));
        if (!value.empty())
            form.replace(form.find("/>", start), 2,
                         parseNumber(value)
                             ? "><v>" + value + "</v></c>"
                             : " t=\"inlineStr\"><is><t><![CDATA[" + value + "]]></t></is></c>");
    }
    zip_file_add(book, "xl/worksheets/sheet1.xml", zip_source_buffer(book, form.data(), form.size(), 0),
                 ZIP_FL_OVERWRITE);
    ASSERT_EQ(zip_close(book), 0);
}

TEST_F(HandOn, TheCalculatorAgreesWithPredictInABrowser)
{
    if (!isInstalled("chromium"))
        GTEST_SKIP() << "chromium is not installed";
    const auto models = trainEachKind();
    std::string page = "<!DOCTYPE html><meta charset=utf-8>";
    for (const auto &[model, column] : models) {
        succeed({"export", place(model + ".hunch-model"), "--out", place(model + ".html")});
        page += "<iframe width=360 src=" + model + ".html></iframe>";
        EXPECT_FALSE(std::regex_search(contentsOf(place(model + ".html")), std::regex("patient-|https?:")));
    }
    Json cases = Json::array();
    for (const HandOnTrial &trial : handOnTrials())
        cases.push_back(trial.cells);
    m_folder.write("cases.js", "const cases = " + cases.dump());
    m_folder.write("all.html", page + R"(<script src=cases.js></script><script>onload = () => {
        const seen = [...document.querySelectorAll("iframe")].map(({contentDocument: page}) => cases.map(cells => {
            for (const field of page.querySelectorAll("input, select")) {
                field.value = cells[field.name];
                field.dispatchEvent(new Event("input", {bubbles: true}));
            }
            return {value: page.getElementById("risk").dataset.value, text: page.body.innerText,
                    fits: page.documentElement.scrollWidth <= 360};
        }));
        document.body.textContent = "@" + encodeURIComponent(JSON.stringify(seen)) + "@";
    }</script>)");
    const std::string printed =
        splitList(
            launch(fmt::format("chromium --headless --disable-gpu --disable-quic --no-first-run "
                               "--disable-background-networking "
                               "--disable-component-update --disable-sync --allow-file-access-from-files "
                               "--user-data-dir=profile {} --dump-dom all.html",
                               geteuid() == 0 ? "--no-sandbox" : "")),
            '@')
            .at(1);
    std::string decoded;
    for (std::size_t at = 0; at < printed.size(); at += printed[at] == '%' ? 3 : 1)
        decoded += printed[at] == '%' ? char(std::stoi(printed.substr(at + 1, 2), nullptr, 16)) : printed[at];
    const Json seen = Json::parse(decoded);
    for (std::size_t m = 0; m < models.size(); ++m) {
        for (std::size_t t = 0; t < handOnTrials().size(); ++t) {
            expectAnswer(seen[m][t]["value"], models[m].first, models[m].second, handOnTrials()[t]);
            EXPECT_EQ(seen[m][t]["fits"], true);
        }
    }
    const auto textAt = [&](int trial) { return seen[0][trial]["text"].get<std::string>(); };
    EXPECT_TRUE(
        mentions(textAt(0), {awkwardLabel, awkwardWard, "weight (kg)", "threshold of 10%", "20%", "AUC"}));
    EXPECT_FALSE(mentions(textAt(0), {"outside the training range"}));
    EXPECT_TRUE(mentions(textAt(1), {awkwardLabel + " is outside the training range"}));
    EXPECT_TRUE(mentions(textAt(3), {"Fill in " + awkwardLabel}));
}

TEST_F(HandOn, TheWorkbookAgreesWithPredictInLibreOffice)
{
    if (!isInstalled("soffice"))
        GTEST_SKIP() << "LibreOffice is not installed";
    const auto models = trainEachKind();
    const auto nameOf = [](const std::string &model, std::size_t trial) {
        return fmt::format("filled-{}{}", model, trial);
    };
    for (const auto &[model, column] : models) {
        succeed({"export", place(model + ".hunch-model"), "--out", place(model + ".xlsx")});
        for (std::size_t t = 0; t < handOnTrials().size(); ++t) {
            std::filesystem::copy(place(model + ".xlsx"), place(nameOf(model, t) + ".xlsx"));
            fillWorkbook(place(nameOf(model, t) + ".xlsx"), handOnTrials()[t].cells);
        }
    }
    // With tabs, in UTF-8, and with numbers unrounded.
    launch(fmt::format("soffice --headless '-env:UserInstallation=file://{}' --convert-to "
                       "'csv:Text - txt - csv (StarCalc):9,34,76,1,,0,false,true,false' filled-*.xlsx",
                       place("profile")));
    for (const auto &[model, column] : models) {
        for (std::size_t t = 0; t < handOnTrials().size(); ++t) {
            const std::string sheet = contentsOf(place(nameOf(model, t) + ".csv"));
            std::smatch answer;
            ASSERT_TRUE(std::regex_search(sheet, answer, std::regex("\n.*\n[^\t]*\t([^\t%]*)(%?)\t")))
                << sheet;
            expectAnswer(answer[1].str() + (answer[2] == "%" ? "e-2" : ""), model, column, handOnTrials()[t]);
        }
    }
    EXPECT_TRUE(mentions(contentsOf(place("filled-logistic1.csv")),
                         {"<i>Years</i>", "outside the training range", "threshold of 10%", "AUC"}));
}

TEST_F(HandOn, AScoreCardAddsUpToTheAnswerOfPredict)
{
    m_folder.write("cases.csv", [] {
        Random random(Seed{5});
        std::string table = "age,smoker,ill\n";
        for (int i = 0; i < 200; ++i) {
            const double age = random.uniform(30, 80);
            const int smokes = random.below(2);
            table += fmt::format("{:.2f},{},{}\n", age, smokes ? "yes" : "no",
                                 int((age - 60) / 10 + 2 * smokes + random.normal() > 0));
        }
        return table;
    }());
    succeed({"new", place("p.hunch"), "--data", place("cases.csv"), "--target", "ill", "--set",
             "compare.repeats=1"});
    for (const std::string learner : {"points", "logistic"}) {
        succeed({"train", place("p.hunch"), "--learner", learner, "--out", place("m.hunch-model")});
        succeed({"export", place("m.hunch-model"), "--table", place("card.csv"), "--figure",
                 place("nomogram.svg")});
        EXPECT_TRUE(mentions(contentsOf(place("nomogram.svg")), {"Total points", "smoker", "50%"}));
        std::map<std::string, std::vector<std::vector<std::string>>> rows;
        for (const std::string &line : splitList(contentsOf(place("card.csv")), '\n'))
            rows[splitList(line)[0]].push_back(splitList(line));
        const std::vector<std::string> &age = rows["age"].at(1);
        const double total = std::stod(age[2]) + std::stod(rows["smoker"].at(1)[2]);
        const auto &risks = std::ranges::find_if(rows, [](const auto &item) {
                                return item.first.starts_with("Risk");
                            })->second;
        const auto above =
            std::ranges::find_if(risks, [&](const auto &row) { return std::stod(row[2]) >= total; });
        ASSERT_NE(above, risks.begin());
        const auto number = [&](int row, int column) { return std::stod(above[row][column]); };
        EXPECT_NEAR(
            std::lerp(number(-1, 1), number(0, 1), (total - number(-1, 2)) / (number(0, 2) - number(-1, 2))),
            predicted("m", {{"age", splitList(age[1], ' ')[0]}, {"smoker", "yes"}}, "p(1)"), 0.001)
            << learner;
    }
}

TEST_F(HandOn, ANomogramNamesEveryValueAndNoFractionOfACount)
{
    const std::vector<std::string> sites{"left upper lobe", "left lower lobe", "right upper lobe",
                                         "right lower lobe"};
    Random random(Seed{9});
    std::string table = "nodes,site,ill\n";
    for (int i = 0; i < 200; ++i) {
        const int nodes = int(random.gamma(1));
        table += fmt::format("{},{},{}\n", nodes, sites[i % 4], int(nodes + random.normal() > 1));
    }
    succeed({"new", place("p.hunch"), "--data", m_folder.write("cases.csv", table), "--target", "ill",
             "--set", "compare.repeats=1"});
    succeed({"train", place("p.hunch"), "--learner", "logistic", "--out", place("m.hunch-model")});
    succeed(
        {"export", place("m.hunch-model"), "--table", place("card.csv"), "--figure", place("nomogram.svg")});
    EXPECT_TRUE(mentions(contentsOf(place("nomogram.svg")), {sites[0], sites[1], sites[2], sites[3]}));
    const std::string card = contentsOf(place("card.csv"));
    EXPECT_TRUE(mentions(card, {"nodes,1,"}));
    EXPECT_FALSE(std::regex_search(card, std::regex(R"(nodes,\d+\.)")));
}

TEST_F(HandOn, ExportRefusesOtherLearnersAndKeepsOtherFiles)
{
    const test::ProgramRun refused =
        runHunch({"export", place(trainRisk("knn") + ".hunch-model"), "--out", place("k.html")});
    EXPECT_NE(refused.exitCode, 0);
    EXPECT_TRUE(mentions(refused.err, {"logistic", "points"}));
    const std::string model = place(trainRisk("points") + ".hunch-model");
    succeed({"predict", model, place("cases.csv"), "--out", place("patients.xlsx")});
    EXPECT_TRUE(
        mentions(runHunch({"export", model, "--out", place("patients.xlsx")}).err, {"would be lost"}));
    EXPECT_TRUE(mentions(runHunch({"export", model, "--out", place("c.pdf")}).err, {".html or .xlsx"}));
    for (const char *name : {"c.html", "c.xlsx", "c.html", "c.xlsx"})
        succeed({"export", model, "--out", place(name)});
    EXPECT_TRUE(
        mentions(runHunch({"scan", model, m_folder.write("s.fa", ">s\nACGT\n")}).err, {"sequence", "age"}));
}

TEST_F(HandOn, AScanGivesThePrevalenceToEachKindOfSite)
{
    succeed({"train", test::sourceFolder() / "sample_projects/splice.hunch", "--learner", "naive-bayes",
             "--out", place("m.hunch-model")});
    std::string window;
    for (int i = 0; i < 6; ++i)
        window += "ACGTTGCATC";
    const Json hits =
        Json::parse(succeed({"scan", place("m.hunch-model"), m_folder.write("w.fa", ">w\n" + window),
                             "--prevalence", "0.01", "--threshold", "1e-300", "--json"}))["hits"];
    // Bayes' rule, from the sample's 767 EI, 765 IE and 1,654 other cases.
    const double first = predicted("m", {{"sequence", window}}, "p(EI)");
    const double second = predicted("m", {{"sequence", window}}, "p(IE)");
    const double sum = first * 0.01 / 767 + second * 0.01 / 765 + (1 - first - second) * 0.98 / 1654;
    ASSERT_EQ(hits.size(), 4U);
    EXPECT_NEAR(hits[0]["probability"].get<double>() / (first * 0.01 / 767 / sum), 1, 1e-4);
    EXPECT_NEAR(hits[1]["probability"].get<double>() / (second * 0.01 / 765 / sum), 1, 1e-4);
}

TEST_F(HandOn, AScanFindsPlantedSitesOnBothStrandsAsPredictScoresThem)
{
    Random random(Seed{7});
    const auto letters = [&](int count) {
        std::string text(count, ' ');
        std::ranges::generate(text, [&] { return "ACGT"[random.below(4)]; });
        return text;
    };
    std::string table = "sequence,site\n";
    for (int i = 0; i < 200; ++i)
        table += i % 2 ? letters(4) + "TTGACAGC" + letters(8) + ",yes\n" : letters(20) + ",no\n";
    succeed({"new", place("p.hunch"), "--data", m_folder.write("sites.csv", table), "--target", "site"});
    succeed({"train", place("p.hunch"), "--learner", "naive-bayes", "--out", place("m.hunch-model")});
    const std::string site = "ACGTTTGACAGCAAGGCCTA";
    const Path fasta =
        m_folder.write("long.fa", ">short\nACGT\n>chr1 a description\n" + letters(1000) + site +
                                      std::string(100, 'N') + letters(40000) + "\ntaggccttgctgtcaaacgt\n");
    const std::vector<std::string> scan{"scan", place("m.hunch-model"), fasta, "--json"};
    const Json hits = Json::parse(succeed(scan))["hits"];
    const double expected = predicted("m", {{"sequence", site}}, "p(yes)");
    for (const auto &[start, strand] : {std::pair(1001, "+"), std::pair(41121, "-")}) {
        const auto hit = std::ranges::find(hits, Json(start), [](const Json &row) { return row["start"]; });
        ASSERT_NE(hit, hits.end()) << start;
        EXPECT_EQ((*hit)["sequence"], "chr1");
        EXPECT_EQ((*hit)["end"], start + 19);
        EXPECT_EQ((*hit)["strand"], strand);
        EXPECT_EQ((*hit)["letters"], site);
        EXPECT_NEAR((*hit)["probability"].get<double>(), expected, 1e-6);
    }
    const Json sites =
        Json::parse(succeed({"scan", place("m.hunch-model"), fasta, "--json", "--sites"}))["hits"];
    for (const Json &hit : hits) {
        const auto covers = [&](const Json &best) {
            return best["strand"] == hit["strand"] &&
                   std::abs(best["start"].get<int>() - hit["start"].get<int>()) <= 10;
        };
        const auto best = std::ranges::find_if(sites, covers);
        ASSERT_NE(best, sites.end());
        EXPECT_GE((*best)["probability"], hit["probability"]);
        EXPECT_TRUE(*best != hit || std::ranges::count_if(sites, covers) == 1);
    }
    EXPECT_TRUE(mentions(runHunch(scan).err, {"unknown letters"}));

    const std::string stretch = letters(5000);
    std::string windows = "sequence\n";
    for (std::size_t at = 0; at + site.size() <= stretch.size(); ++at)
        windows += stretch.substr(at, site.size()) + "\n";
    const Json answers =
        Json::parse(succeed({"predict", place("m.hunch-model"), m_folder.write("windows.csv", windows),
                             "--json"}))["predictions"];
    std::vector<int> starts;
    for (int at = 0; at < std::ssize(answers); ++at) {
        if (answers[at]["p(yes)"] >= 0.5)
            starts.push_back(at + 1);
    }
    const Json all =
        Json::parse(succeed({"scan", place("m.hunch-model"), m_folder.write("s.fa", stretch), "--json"}));
    std::vector<int> found;
    for (const Json &hit : all["hits"]) {
        if (hit["strand"] == "+")
            found.push_back(hit["start"]);
    }
    EXPECT_FALSE(found.empty());
    EXPECT_EQ(found, starts);
}

} // namespace
} // namespace hunch
