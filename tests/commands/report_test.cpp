#include "tests/support/patients.h"
#include "tests/support/places.h"
#include "tests/support/program.h"
#include "tests/support/results.h"

#include <sys/resource.h>

#include <regex>

namespace hunch::test {
namespace {

class ReportCommand : public testing::Test
{
protected:
    void SetUp() override
    {
        std::string cases = patientsCsv(60);
        cases.replace(cases.find("marker"), 6, "<b>größe</b> & age<30");
        folder.write("cases.csv", cases);
        folder.write("importance.csv", "feature,importance\nsmoker,1\nnoise,0.1\n");
        ASSERT_EQ(runHunch({"new", folder / "p.hunch", "--data", folder / "cases.csv", "--target", "outcome",
                            "--importance", folder / "importance.csv"})
                      .exitCode,
                  0);
    }

    ProgramRun run(const std::string &command, std::vector<std::string> options) const
    {
        options.insert(options.begin(),
                       {command, folder / "p.hunch", "--set", "compare.learners=logistic,logistic-plain",
                        "--set", "train.learner=logistic", "--set", "compare.repeats=1", "--set",
                        "curve.repeats=3"});
        return runHunch(options);
    }

    ScratchFolder folder;
};

TEST_F(ReportCommand, ComputesEverySectionAndHoldsNoCase)
{
    const ProgramRun result = run("report", {"--out", folder / "r.html", "--with", "comparison,curves,audit",
                                             "--figures", folder / "figures"});
    ASSERT_EQ(result.exitCode, 0) << result.err;
    const std::string html = contentsOf(folder / "r.html");
    for (const std::string id :
         {"summary", "cases", "knowledge", "methods", "comparison", "curves", "validation", "sample-size",
          "references", "performance", "equation", "audit", "limits", "repeat", "tripod"})
        EXPECT_TRUE(mentions(html, {"<h2 id=\"" + id + "\">"})) << id;
    EXPECT_TRUE(
        mentions(html, {"<td>&lt;b&gt;größe&lt;/b&gt; &amp; age&lt;30</td>", "--set compare.repeats=1"}));
    for (const std::string unwanted :
         {"P10", "could not be computed", "is left out", "your", "Your", " you ", folder.path().c_str()})
        EXPECT_EQ(html.find(unwanted), std::string::npos) << unwanted;
    EXPECT_TRUE(mentions(contentsOf(folder / "figures/table-1-characteristics-of-the-cases.tex"),
                         {R"(\textless{}b\textgreater{}größe)"}));
}

TEST_F(ReportCommand, ChoosesSectionsAndRefusesWhatItDoesNotKnow)
{
    EXPECT_TRUE(
        mentions(run("report", {"--out", folder / "r.pdf", "--sections", "cases,limits", "--json"}).out,
                 {R"(["cases","limits"])"}));
    const ProgramRun section = run("report", {"--out", folder / "r.pdf", "--without", "kurves"});
    EXPECT_EQ(section.exitCode, 2);
    EXPECT_TRUE(mentions(section.err, {"kurves", "curves"}));
    EXPECT_EQ(run("report", {"--out", folder / "r.odt"}).exitCode, 2);
}

TEST_F(ReportCommand, IsAboutTheModelAndItsExternalValidation)
{
    std::string others = patientsCsv(90, 2);
    others.replace(others.find("marker"), 6, "<b>größe</b> & age<30");
    folder.write("others.csv", others);
    const ProgramRun result = run("report", {"--out", folder / "r.html", "--set",
                                             "compare.test-file=others.csv", "--authors", "A & B"});
    ASSERT_EQ(result.exitCode, 0) << result.err;
    const std::string html = contentsOf(folder / "r.html");
    EXPECT_TRUE(
        mentions(html, {"external validation of a prediction model for “outcome”</h1>", "A &amp; B",
                        "In external validation on 90 cases", "External (n = 90)", "Odds ratio", "Riley"}));
    for (const std::string unwanted :
         {"id=\"comparison\"", "id=\"curves\"", "id=\"audit\"", "Holm", "network"})
        EXPECT_EQ(html.find(unwanted), std::string::npos) << unwanted;
}

TEST_F(ReportCommand, SpeaksOfEachKindOfOutcomeInItsOwnTerms)
{
    const auto reportOfSample = [&](const std::string &sample, const std::string &learner) {
        const ProgramRun result = runHunch(
            {"report", sourceFolder() / "sample_projects" / (sample + ".hunch"), "--out",
             folder / (sample + ".html"), "--set", "train.learner=" + learner, "--set", "compare.repeats=1"});
        EXPECT_EQ(result.exitCode, 0) << result.err;
        EXPECT_EQ(result.err.find("is left out"), std::string::npos) << result.err;
        return contentsOf(folder / (sample + ".html"));
    };
    EXPECT_TRUE(
        mentions(reportOfSample("liver-survival", "cox"),
                 {"for a horizon of", "Censored (n = ", "Hazard ratio", "Numbers at risk", "Grambsch PM"}));
    const std::string number = reportOfSample("body-fat", "blend");
    EXPECT_TRUE(mentions(number, {"was continuous", "RMSE", "cannot be written as a short equation"}));
    for (const std::string unwanted : {"AUC", "Vickers", "choose "})
        EXPECT_EQ(number.find(unwanted), std::string::npos) << unwanted;
    EXPECT_TRUE(mentions(reportOfSample("nodules", "published"), {"A published equation was evaluated"}));
}

TEST_F(ReportCommand, WordOpensInLibreOffice)
{
    ASSERT_EQ(run("report", {"--out", folder / "r.docx", "--title", "Größe <&> \x01risk"}).exitCode, 0);
    EXPECT_TRUE(mentions(contentsOf(folder / "r.docx"), {"word/document.xml", "word/media/figure1.png"}));
    const std::string convert = "cd '" + folder.path().string() +
                                "' && HOME=\"$PWD\" soffice --headless --convert-to html r.docx >log 2>&1";
    if (std::system(R"sh(test -e "$(dirname "$(readlink -f "$(command -v soffice)")")/libswlo.so")sh") != 0)
        GTEST_SKIP() << "LibreOffice Writer is not installed.";
    ASSERT_EQ(std::system(convert.c_str()), 0);
    const std::string html = std::regex_replace(contentsOf(folder / "r.html"), std::regex("\\s+"), " ");
    EXPECT_TRUE(mentions(
        html, {"Größe &lt;&amp;&gt; risk", "&lt;b&gt;größe&lt;/b&gt;", "<table", "<img", "<h1", "<ul"}));
}

TEST_F(ReportCommand, AKeptStyleHoldsInTheReportAndInOtherCommands)
{
    const ProgramRun kept =
        run("figure", {"--view", "roc", "--series", "Logistic regression=The score", "--x-label",
                       "False alarms", "--x-range", ":50", "--keep-style", "--figure", folder / "f.tiff"});
    ASSERT_EQ(kept.exitCode, 0) << kept.err;
    EXPECT_TRUE(contentsOf(folder / "f.tiff").starts_with("II*"));
    ASSERT_EQ(run("compare", {"--view", "roc", "--figure", folder / "f.svg"}).exitCode, 0);
    ASSERT_EQ(run("report", {"--out", folder / "r.html", "--sections", "performance"}).exitCode, 0);
    for (const char *file : {"f.svg", "r.html"})
        EXPECT_TRUE(mentions(contentsOf(folder / file), {"The score (AUC", "False alarms"})) << file;
    EXPECT_EQ(contentsOf(folder / "f.svg").find("no knowledge"), std::string::npos);
    EXPECT_TRUE(mentions(run("figure", {"--view", "roc", "--series", "Nobody"}).err,
                         {"Nobody", "Logistic regression"}));
    EXPECT_EQ(run("figure", {"--view", "roc", "--y-range", "80:20"}).exitCode, 2);
}

TEST_F(ReportCommand, AWriteThatFailsSaysSoAndLeavesTheEarlierFile)
{
    folder.write("r.pdf", "earlier");
    folder.write("f.png", "earlier");
    // A limit on the size of files fails a write part-way, as a full disk does, and binds root too.
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{2000, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    const ProgramRun report = run("report", {"--out", folder / "r.pdf", "--sections", "cases"});
    const ProgramRun figure = run("curve", {"--figure", folder / "f.png"});
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_EQ(report.exitCode, 1);
    EXPECT_TRUE(mentions(report.err, {"r.pdf", "unchanged"}));
    EXPECT_TRUE(mentions(figure.err, {"f.png", "unchanged"}));
    EXPECT_EQ(contentsOf(folder / "r.pdf") + contentsOf(folder / "f.png"), "earlierearlier");
}

TEST_F(ReportCommand, AFigureTakesItsSizeAndTitleAndNeverReplacesTheData)
{
    ASSERT_EQ(run("curve", {"--figure", folder / "f.svg", "--figure-size", "4x3in", "--figure-title", "年龄",
                            "--greyscale"})
                  .exitCode,
              0);
    const std::string svg = contentsOf(folder / "f.svg");
    EXPECT_TRUE(mentions(svg, {"width=\"101.6mm\"", "年龄</text>"}));
    EXPECT_FALSE(std::regex_search(svg, std::regex(R"re(stroke="#(..)(?!\1\1))re")));
    const std::string cases = contentsOf(folder / "cases.csv");
    for (const auto &wrong : std::vector<std::vector<std::string>>{{"--figure", folder / "cases.csv"},
                                                                   {"--figure", "f.bmp"},
                                                                   {"--figure-size", "5x5"},
                                                                   {"--font-size", "big"}})
        EXPECT_EQ(run("curve", wrong).exitCode, 2) << wrong[1];
    EXPECT_EQ(contentsOf(folder / "cases.csv"), cases);
}

TEST(ManPage, NamesEveryCommand)
{
    const std::string page = contentsOf(sourceFolder() / "resources/desktop/hunch.1");
    const std::string help = runHunch({"--help"}).out;
    const std::regex command(R"(\n  ([a-z]+)  )");
    int commands = 0;
    for (std::sregex_iterator match(help.begin(), help.end(), command); match != std::sregex_iterator();
         ++match, ++commands)
        EXPECT_TRUE(mentions(page, {"\n\\fB" + (*match)[1].str() + "\\fR"}));
    EXPECT_GT(commands, 10);
}

} // namespace
} // namespace hunch::test
