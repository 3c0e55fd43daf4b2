#include "core/base/random.h"
#include "core/table/formats/readers.h"
#include "tests/support/places.h"
#include "tests/support/tables.h"

namespace hunch::test {
namespace {

const std::string arffHeader =
    "% a comment\n@RELATION r\n@attribute 'the age' NUMERIC\n@attribute site{'a, b', NA,\n 2}\n"
    "@attribute seen date \"yyyy\"\n@data\n";
const std::string c45Names = "Some prose: read me.\nIt ends here\n\nill, well,\n dead. | classes\n"
                             "age: continuous.\nsex: M,\n F.\nnote: ignore.\n";
const std::string c45Data = "41, F, x, ill.|12\n| a comment\n?,M,y,well.\n";

TEST(Arff, DenseRowsKeepDeclaredValues)
{
    const Dataset table =
        tableOf(arffHeader + "1.5,'a, b',2020\n?, NA ,2021 % why\n3 2 ?\n4,other,2022,{0.5}\n");
    EXPECT_EQ(spelledOut(table),
              "the age number: 1.5||3|4\nsite category: a, b|NA|2|other\nseen date: 2020|2021||2022\n");
    EXPECT_TRUE(mentions(noticesOf(table), {"weights", "does not declare", "\"other\""}));
}

TEST(Arff, OmittedSparseCellsAreZeroOrTheFirstValue)
{
    EXPECT_EQ(spelledOut(tableOf(arffHeader + "{}\n{0 7, 1 NA}, {2}\n{ 1 'a, b',0 ? }\n")),
              "the age number: 0|7|\nsite category: a, b|NA|a, b\nseen date: ||\n");
}

TEST(Arff, SpacesAndCommasMixAndOnlyAnUnquotedQuestionMarkIsMissing)
{
    const Dataset table = tableOf("@relation r\n@attribute a real\n@attribute b real\n@attribute q "
                                  "{'?',p}\n@data\n1.5 2,?\n2.5,3 '?'\n3.5,7,p\n");
    EXPECT_EQ(spelledOut(table), "a number: 1.5|2.5|3.5\nb number: 2|3|7\nq category: |?|p\n");
}

TEST(Fasta, RemarksMayFollowAHeaderAndOnlyAWholeTagNamesTheClass)
{
    const Dataset table = tableOf(">a subclass=u class=neg\n;one, two\nACGT\n>b subclass=u "
                                  "class=pos\nACGA\n>c sub_class=v class=neg\nTCGA\n");
    EXPECT_EQ(cellsOf(table.columns.at(2)), (Texts{"neg", "pos", "neg"}));
}

TEST(DelimitedText, ApostrophesAndBackslashesAreReadAsTheirWritersMeant)
{
    EXPECT_EQ(cellsOf(tableOf("era,x,len\nnew,1,a\n'80s,2,5'\n'a, b',3,c\n").columns[0]),
              (Texts{"new", "'80s", "a, b"}));
    EXPECT_EQ(cellsOf(tableOf(R"(x,note,y
1,"pipe 5\""",a
2,"say \"hi\"",b
3,"6\"",a
4,"C:\",b
)")
                          .columns[1]),
              (Texts{"pipe 5\\\"", "say \"hi\"", "6\"", "C:\\"}));
}

TEST(DelimitedText, ASubsetFromRKeepsItsRowNumbers)
{
    const Dataset table = tableOf("\"x\" \"y\"\n\"2\" 0.4 1\n\"3\" 0.8 1\n\"7\" 0.3 0\n\"9\" 0.1 0\n");
    EXPECT_EQ(cellsOf(table.columns.at(valueOf(table.findColumn("x")))), (Texts{"0.4", "0.8", "0.3", "0.1"}));
}

TEST(Arff, MistakesAreNamedWithTheirLine)
{
    EXPECT_TRUE(failsWith(readArff(arffHeader + "1,2\n"), {"line 8", "2 cells", "3 columns"}));
    EXPECT_TRUE(failsWith(readArff(arffHeader + "{3 1}\n"), {"line 8", "0 to 2"}));
    EXPECT_TRUE(failsWith(readArff("@relation r\n@attribute bag relational\n"), {"line 2", "relational"}));
    EXPECT_TRUE(failsWith(readArff("@relation r\n@attribute a {x, y\n@data\n"), {"line 2", "brace"}));
    EXPECT_TRUE(failsWith(readArff("@relation r\n@attribute a real\n"), {"@data"}));
}

TEST(Arff, ASmallSparseFileCannotMakeAHugeTable)
{
    std::string text = "@relation r\n";
    for (int i = 0; i < 20'000; ++i)
        text += fmt::format("@attribute a{} real\n", i);
    text += "@data\n";
    for (int i = 0; i < 20'000; ++i)
        text += "{}\n";
    EXPECT_TRUE(failsWith(readArff(text), {"limit", "cells"}));
}

TEST(C45, TheNamesFileBesideTheDataNamesItsColumns)
{
    const ScratchFolder folder;
    const Path data = folder.write("t.data", c45Data);
    const Path names = folder.write("t.names", c45Names);
    for (const Path &file : {data, names}) {
        const Dataset table = valueOf(readDataset({{{file}}}));
        EXPECT_EQ(spelledOut(table),
                  "age number: 41|\nsex category: F|M\nnote text: x|y\nclass category: ill|well\n");
        EXPECT_EQ(table.reading.outcome, "class");
    }
    EXPECT_TRUE(failsWith(readC45(c45Names, c45Data + "1,M,ill\n"), {"line 4", "3 cells"}));
}

TEST(C45, ANamesFileOfProseIsPassedOver)
{
    const ScratchFolder folder;
    folder.write("t.names", "1. Title: Iris\n2. Sources: a, b\nClass distribution: even, more or less\n");
    EXPECT_EQ(valueOf(readDataset({{{folder.write("t.data", "1,2,a\n3,4,b\n")}}})).columnNames(),
              (Texts{"column1", "column2", "column3"}));
}

TEST(Fasta, AFileAClassKeepsNamesThatLookLikeNumbers)
{
    const ScratchFolder folder;
    const Path first = folder.write("pos.fa", "; comment\r\n> 6400\r\nACGT\r\nac gt\r\n\r\n>b x\r\nTTTTGGGG");
    const Path second = folder.write("neg.fa", ">007\nCCCCGGGG\n");
    EXPECT_EQ(
        spelledOut(valueOf(readDataset({{{first, "+"}, {second, "-"}}}))),
        "name id: 6400|b x|007\nsequence sequence: ACGTacgt|TTTTGGGG|CCCCGGGG\nclass category: +|+|-\n");
    EXPECT_EQ(cellsOf(valueOf(readDataset({{{first}, {second}}})).columns[2]), (Texts{"pos", "pos", "neg"}));
}

TEST(Fasta, FindsTheClassInTheHeaders)
{
    for (const char *header :
         {"s{0} class={1} len=4", "s{0}|{1}|training", "s{0} {1}", "{1}_{0}", "s{0}_{1}", "{1}"}) {
        std::string text;
        for (int i = 0; i < 6; ++i)
            text += ">" + fmt::format(fmt::runtime(header), i, i % 2 ? "pos" : "neg") + "\nACGT\n";
        EXPECT_EQ(cellsOf(tableOf(text).columns.back()), (Texts{"neg", "pos", "neg", "pos", "neg", "pos"}))
            << header;
    }
    EXPECT_EQ(tableOf(">s1\nAC\n>s2\nAC\n>s3\nAC\n>s4\nAC\n").columns.size(), 2);
    EXPECT_TRUE(failsWith(readFasta(">a\nACGT\nAC?T\n", true), {"line 3", "AC?T"}));
}

TEST(Readers, DamagedTextGivesAWholeTableOrAMessage)
{
    const std::string awkward = ",;\t \"'\\\n\r{}%|>@.:?#-<0e";
    Random random(Seed{3});
    for (const std::string &original : Texts{arffHeader + "1,2,3\n{0 1}\n", ">a|x\nACGT\n>b|y\nAC\n>c|x\nT\n",
                                             "title\na;b;c\n1,5;\"x\";<3\n2;y;4\n"}) {
        for (int trial = 0; trial < 1500; ++trial) {
            std::string text = original;
            for (int edit = random.below(6); edit >= 0; --edit)
                text.replace(random.below(int(text.size())), random.below(3), 1,
                             awkward[random.below(int(awkward.size()))]);
            const Result<Dataset> table = readDatasetBytes(text);
            if (!table) {
                EXPECT_FALSE(table.error().message.empty());
                continue;
            }
            for (const Column &column : table->columns)
                ASSERT_EQ(column.rowCount(), table->rowCount) << text;
        }
    }
}

} // namespace
} // namespace hunch::test
