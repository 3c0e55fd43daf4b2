#include "core/base/json.h"
#include "tests/support/places.h"
#include "tests/support/program.h"
#include "tests/support/results.h"

namespace hunch::test {
namespace {

Json describedAsJson(std::vector<std::string> arguments, const std::vector<std::string> &environment = {})
{
    arguments.insert(arguments.begin(), {"describe", "--json"});
    const ProgramRun run = runHunch(arguments, environment);
    EXPECT_EQ(run.exitCode, 0) << run.err;
    return Json::parse(run.out);
}

void expectRecordedFigures(const Json &described, const Json &expected)
{
    EXPECT_EQ(described["rows"], expected["rows"]);
    ASSERT_EQ(described["columns"].size(), expected["columns"]);
    int missing = 0;
    for (const Json &column : described["columns"])
        missing += column["missing"].get<int>();
    EXPECT_EQ(missing, expected["missing"]);
    for (const Json &check : expected["checks"]) {
        const Json &column = described["columns"][check["column"].get<int>()];
        using Counts = std::map<std::string, int>;
        // The record does not tell ordered categories from others.
        ASSERT_EQ(column["kind"] == "ordered" ? Json("category") : column["kind"], check["kind"])
            << column["name"];
        if (check.contains("mean"))
            EXPECT_NEAR(column["mean"].get<double>() / check["mean"].get<double>(), 1, 1e-8)
                << column["name"];
        else
            EXPECT_EQ(column["counts"].get<Counts>(), check["counts"].get<Counts>()) << column["name"];
    }
}

TEST(DescribeCells, OptionsOverruleTheGuesses)
{
    const ScratchFolder scratch;
    const std::string file =
        scratch.write("a.csv", "age,wt,bp\n31,62 kg,120/80\n45,70 kg,135/85\n52,81 kg,110/70\n"
                               "60,90 kg,150/95\n38,77 kg,125/75\n999,58 kg,140/90\n");
    const Json guessed = describedAsJson({file})["columns"];
    EXPECT_EQ(guessed[0]["missing"], 1);
    EXPECT_EQ(guessed[1]["unit"], "kg");
    EXPECT_EQ(guessed[3]["mean"], 130);
    const Json overruled = describedAsJson({file, "--keep", "age=999", "--as-written", "bp"})["columns"];
    EXPECT_EQ(overruled[0]["missing"], 0);
    EXPECT_EQ(overruled.size(), 3);
}

TEST(Describe, EveryTableOfTheCorpusGivesItsRecordedFigures)
{
    SKIP_WITHOUT_CORPUS();
    const Json tables = Json::parse(contentsOf(corpusFolder() / "tables.json"));
    ASSERT_FALSE(tables.empty());
    for (const auto &[file, expected] : tables.items()) {
        SCOPED_TRACE(file);
        expectRecordedFigures(describedAsJson({corpusFolder() / file}), expected);
    }
}

TEST(Describe, TheIdsOfTheCorpusAreKnownForIds)
{
    SKIP_WITHOUT_CORPUS();
    for (const auto &[file, column] : std::map<std::string, int>{{"clinical/ovarian-soochow.xlsx", 0},
                                                                 {"clinical/wdbc.data", 0},
                                                                 {"dna/splice.arff", 0},
                                                                 {"dna/splice.data", 1},
                                                                 {"dna/promoters.data", 1},
                                                                 {"dna/Ecoli_non_prom.fa", 0}})
        EXPECT_EQ(describedAsJson({corpusFolder() / file})["columns"][column]["kind"], "id") << file;
}

TEST(Describe, OptionsOverrideTheGuessesInAnyLocale)
{
    const ScratchFolder folder;
    const Path file = folder.write("old.txt", "skip:me\ngr\xf6\xdf"
                                              "e:stage\n1,500:1\n9999:2\n");
    const Json table =
        describedAsJson({file, "--encoding", "windows-1252", "--separator", ":", "--decimal", "comma",
                         "--skip", "1", "--header", "yes", "--missing", "9999", "--kind", "stage=category"},
                        {"LC_ALL=de_DE.UTF-8"});
    EXPECT_EQ(table["columns"][0]["name"], "größe");
    EXPECT_EQ(table["columns"][0]["mean"], 1.5);
    EXPECT_EQ(table["columns"][1]["counts"], (Json{{"1", 1}, {"2", 1}}));
}

TEST(Describe, PrintsATableAndSendsNoticesToStandardError)
{
    const ScratchFolder folder;
    const ProgramRun run = runHunch({"describe", "ill=" + folder.write("a.csv", "id,x\n1,2.5\n").string(),
                                     "well=" + folder.write("b=c.csv", "id,x\n2,<0.5\n").string()});
    EXPECT_TRUE(mentions(run.out, {"2 rows, 3 columns", "0.5 to 2.5", "ill (1), well (1)"}));
    EXPECT_TRUE(mentions(run.err, {"\"<0.5\" (b=c.csv, line 2)"}));
}

TEST(Describe, BadInputAndBadUsageHaveTheirExitCodes)
{
    const ScratchFolder folder;
    const Path ragged = folder.write("ragged.csv", "a,b\n1,2\n3\n4,5\n");
    const ProgramRun run = runHunch({"describe", ragged});
    EXPECT_EQ(run.exitCode, 1);
    EXPECT_TRUE(mentions(run.err, {"ragged.csv", "line 3"}));
    EXPECT_EQ(runHunch({"describe", folder / "absent.csv"}).exitCode, 1);
    for (const char *option : {"--decimal", "--kind", "--sequence", "--separator", "--header"})
        EXPECT_EQ(runHunch({"describe", ragged, option, "odd"}).exitCode, 2) << option;
}

} // namespace
} // namespace hunch::test
