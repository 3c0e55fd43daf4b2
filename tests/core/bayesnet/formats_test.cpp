#include "core/base/json.h"
#include "core/bayesnet/inference.h"
#include "core/bayesnet/network_files.h"
#include "tests/support/example_networks.h"
#include "tests/support/places.h"
#include "tests/support/results.h"

namespace hunch::test {
namespace {

constexpr std::array writtenFormats{NetworkFormat::Bif, NetworkFormat::XmlBif, NetworkFormat::Net,
                                    NetworkFormat::Xdsl};

Result<Network> parsedNetwork(std::string_view text)
{
    Notices notices;
    return parseNetwork(text, notices);
}

std::string writtenNetwork(const Network &network, NetworkFormat format)
{
    Notices notices;
    return valueOf(networkText(network, format, notices));
}

void expectSameTables(const Network &read, const Network &written)
{
    ASSERT_EQ(read.nodeCount(), written.nodeCount());
    for (const Node &node : written.nodes) {
        const Node &twin = read.nodes[read.findNode(node.name).value()];
        EXPECT_EQ(twin.states, node.states);
        EXPECT_EQ(twin.probabilities, node.probabilities);
        ASSERT_EQ(twin.parents.size(), node.parents.size());
        for (std::size_t i = 0; i < node.parents.size(); ++i)
            EXPECT_EQ(read.nodes[twin.parents[i]].name, written.nodes[node.parents[i]].name);
    }
}

const std::string twoBifVariables =
    "network n {}\nvariable A { type discrete [2] { a, b }; }\n"
    "variable B { type discrete[2] { very low, >=7.5 }; }\nprobability (A) { table 0.5, 0.5; }\n";

const std::string neticaExample = R"(// ~->[DNET-1]->~
bnet flow { visual V1 { nodefont = font {shape= "Arial"; size= 9;}; };
node Title { kind = CONSTANT; discrete = FALSE; };
node Season { kind = NATURE; discrete = TRUE; states = (dry, mid, wet); parents = (); probs = (0.2, 0.3, 0.5);
    numcases = 12; comment = "Two \
		lines"; visual V1 { center = (10, 20); }; };
node Flow { kind = NATURE; discrete = FALSE; levels = (0, 10, INFINITY); parents = (Season); functable = (5, 10, #0); };
node Open { discrete = TRUE; levels = (1, 2); parents = (Flow); probs = (@undef, @undef, 0.25, 0.75); };
};)";

} // namespace

TEST(NetworkFiles, EveryWriterRoundTripsExactly)
{
    for (int trial = 0; trial < 25; ++trial) {
        const Network network = randomTableNetwork(8, Seed().child("files", trial));
        for (const NetworkFormat format : writtenFormats)
            expectSameTables(valueOf(parsedNetwork(writtenNetwork(network, format))), network);
        EXPECT_EQ(valueOf(parsedNetwork(writtenNetwork(network, NetworkFormat::Net))), network);
    }
}

TEST(NetworkFiles, AwkwardNamesAndLayoutSurvive)
{
    Network network = screeningNetwork();
    network.nodes[0].name = "Größe (cm), \"tall\" <b> & % // {x}";
    network.nodes[0].states = {"0", "< 35; \\n"};
    network.nodes[1].name = "node";
    network.nodes[1].states = {"a b", "a_b"};
    for (int node = 0; node < 3; ++node)
        network.nodes[node].position = {10.0 * node, 70.0 * node * node - 30};
    for (const NetworkFormat format : writtenFormats) {
        const Network read = valueOf(parsedNetwork(writtenNetwork(network, format)));
        expectSameTables(read, network);
        // Moved as a whole to where other tools can scroll.
        const NodePosition first = read.nodes[0].position.value();
        EXPECT_GT(std::min(first.x, first.y), 0);
        EXPECT_EQ(read.nodes[1].position, (NodePosition{first.x + 10, first.y + 70}));
    }
}

TEST(NetworkFiles, OnlyNetAndDneKeepCountsAndCutPointsAndTheOthersSaySo)
{
    Network network = screeningNetwork();
    network.nodes[1].confidence = {fixedConfidence, 0};
    network.nodes[1].bounds = {-fixedConfidence, 0.1, fixedConfidence};
    network.nodes[1].note = "Two\nlines";
    EXPECT_EQ(valueOf(parsedNetwork(writtenNetwork(network, NetworkFormat::Net))), network);
    EXPECT_TRUE(mentions(writtenNetwork(network, NetworkFormat::Net), {"(-1e+30 0.1 1e+30)"}));
    for (const NetworkFileType &type : networkFileTypes()) {
        Notices notices;
        EXPECT_TRUE(networkText(network, type.format, notices));
        const bool saysSo = !notices.empty() && mentions(notices.front(), {"counts"});
        EXPECT_EQ(saysSo, type.format != NetworkFormat::Dne && type.format != NetworkFormat::Net)
            << type.title;
    }
}

TEST(NetworkFiles, DialectsOfOneTableAgree)
{
    const std::string oldXml =
        "<?XML VERSION=\"1.0\"?><BIF><NETWORK><VARIABLE><NAME>A</NAME><TYPE>discrete</TYPE><VALUE>a</VALUE>"
        "<VALUE>b</VALUE></VARIABLE><VARIABLE><NAME>B</NAME><VALUE>x</VALUE><VALUE>y</VALUE></VARIABLE>"
        "<PROBABILITY><FOR>A</FOR><TABLE>.5 .5</TABLE></PROBABILITY><PROBABILITY><FOR>B</FOR><GIVEN>A</GIVEN>"
        "<TABLE>0.25 0.5 0.75 0.5</TABLE></PROBABILITY></NETWORK></BIF>";
    for (const std::string &text :
         {twoBifVariables + "probability (B | A) { (b) 0.5, 0.5; (a) 0.25, 0.75; }",
          twoBifVariables + "/* old */ probability (\"B\" \"A\") { table 0.25 0.5 7.5E-1 0.5 ; // end\n}",
          twoBifVariables + "probability (B | A) { default 2 2; (a) 1 3; }", oldXml,
          twoBifVariables +
              "probability (B | A) { property from = http://a.example/{b} ; (b) 1 1; (a) 1 3; }",
          std::string("bnet n { node A { states = (a, b); probs = (0.5); }; node B { states = (x, y); "
                      "parents = (A); probs = ((0.25), (0.5, 0.5)); }; };"),
          std::string(oldXml).insert(oldXml.find("<VALUE>"), "<!- a remark of aGrUM's->"),
          std::string("class c { node A { states = (\"a\" \"b\"); } discrete node B { subtype = boolean; } "
                      "potential (A) {}\n"
                      "potential (B | A) { data = ((0.25 0.75) % first\n (0.5 0.5)); } }")})
        EXPECT_EQ(valueOf(parsedNetwork(text)).nodes[1].probabilities, (std::vector{0.25, 0.75, 0.5, 0.5}))
            << text;
}

TEST(NetworkFiles, EveryAgrumWritesItsFirstParentFastest)
{
    for (const std::string version : {"1.9.0", "2.1.1", "3.1.0"}) {
        const Network network = valueOf(parsedNetwork(
            "<smile><nodes><cpt id='A'><state id='a'/><state id='b'/><probabilities>.5 "
            ".5</probabilities></cpt>"
            "<cpt id='B'><state id='a'/><state id='b'/><probabilities>.5 .5</probabilities></cpt>"
            "<cpt id='C'><state id='a'/><state id='b'/><parents>A B</parents><probabilities>1 0 .75 .25 .5 "
            ".5 0 1</probabilities></cpt>"
            "</nodes><extensions><genie app='aGrUM " +
            version + "'/></extensions></smile>"));
        EXPECT_NEAR(valueOf(marginals(network, {1, 0, unknownState}))[2][1], 0.25, 1e-12);
    }
}

TEST(NetworkFiles, WrittenNamesAreLegalAndReadable)
{
    Network network = screeningNetwork();
    network.nodes[0].name = "Größe (cm)";
    network.nodes[0].states = {"<40", "40-60"};
    network.nodes[1].states = {">= 3", "60+"};
    for (const NetworkFormat format : {NetworkFormat::Bif, NetworkFormat::Xdsl})
        EXPECT_TRUE(mentions(writtenNetwork(network, format),
                             {"Grosse_cm", "below_40", "from_40_to_60", "from_3", "from_60"}));
}

TEST(NetworkFiles, NeticaKeepsLevelsCountsAndOpenRows)
{
    const Network network = valueOf(parsedNetwork(neticaExample));
    ASSERT_EQ(network.nodeCount(), 3);
    EXPECT_EQ(network.nodes[0].confidence, std::vector{12.0});
    EXPECT_EQ(network.nodes[0].note, "Two lines");
    EXPECT_EQ(network.nodes[0].position, (NodePosition{10, 20}));
    EXPECT_EQ(network.nodes[1].states, (std::vector<std::string>{"0 to 10", ">= 10"}));
    EXPECT_EQ(network.nodes[1].probabilities, (std::vector<double>{1, 0, 0, 1, 1, 0}));
    EXPECT_TRUE(network.nodes[1].isFixed(0));
    EXPECT_EQ(network.nodes[2].unfilledRows, std::vector{0});
}

TEST(NetworkFiles, FaultsAreNamedWithTheirPlace)
{
    const auto withRows = [](const std::string &rows) {
        return parsedNetwork(twoBifVariables + "probability (B | A) {" + rows);
    };
    EXPECT_TRUE(
        failsWith(withRows("(a) 1 0; (b) -0.1 1.1; }"), {"Line 5", "negative", "row 2 (A = b)", "\"B\""}));
    EXPECT_TRUE(failsWith(withRows("(a) nan 0; (b) 0 1; }"), {"non-finite", "A = a"}));
    EXPECT_TRUE(failsWith(withRows("(a) 1e999 0; (b) 0 1; }"), {"non-finite", "A = a"}));
    EXPECT_TRUE(failsWith(withRows("(a) 1 0; }"), {"lacks", "A = b"}));
    EXPECT_TRUE(failsWith(withRows("(c) 1 0; }"), {"\"c\""}));
    EXPECT_TRUE(failsWith(withRows("(a) 1 0;"), {"cut short"}));
    EXPECT_TRUE(failsWith(parsedNetwork(twoBifVariables), {"\"B\" has no table"}));
    EXPECT_TRUE(failsWith(parsedNetwork("net {} decision Go { } utility Gain { } continuous node Age { }"),
                          {"decision node \"Go\"", "utility node \"Gain\"", "continuous node \"Age\""}));
    EXPECT_TRUE(failsWith(parsedNetwork("<smile><nodes><equation id='Z'/></nodes></smile>"),
                          {"continuous node \"Z\""}));
    EXPECT_TRUE(failsWith(parsedNetwork("age,outcome\n1,2"), {"not a network"}));
    EXPECT_TRUE(failsWith(parsedNetwork("net " + std::string(100'000, '{')), {"nested"}));
}

TEST(NetworkFiles, AHugeTableIsRefusedBeforeItIsMade)
{
    std::string text = "net {} node c { states = (\"a\" \"b\"); }";
    std::string parents;
    for (int parent = 0; parent < 70; ++parent) {
        text += fmt::format("node p{0} {{ states = (\"a\" \"b\"); }} potential (p{0}) {{}}", parent);
        parents += fmt::format(" p{}", parent);
    }
    EXPECT_TRUE(failsWith(parsedNetwork(text + "potential (c |" + parents + ") {}"), {"\"c\"", "entries"}));
}

TEST(NetworkFiles, DamagedFilesGiveAnErrorOrAValidNetwork)
{
    std::vector<std::string> texts{neticaExample};
    for (const NetworkFormat format : writtenFormats)
        texts.push_back(writtenNetwork(screeningNetwork(), format));
    Random random(Seed{11});
    for (const std::string &whole : texts) {
        for (int trial = 0; trial < 600; ++trial) {
            std::string text = whole;
            const int at = random.below(int(text.size()));
            text.replace(at, trial % 3 ? random.below(12) : text.size(),
                         whole.substr(random.below(int(text.size())), random.below(6)));
            const auto read = parsedNetwork(text);
            ASSERT_TRUE(read ? validate(*read).has_value() : !read.error().message.empty()) << text;
        }
    }
}

TEST(NetworkFiles, TheCorpusGivesItsPosteriorsCountsAndRefusals)
{
    SKIP_WITHOUT_CORPUS();
    const Json corpus = valueOf(parseJson(contentsOf(corpusFolder() / "networks.json")));
    for (const auto &[file, expected] : corpus.items()) {
        SCOPED_TRACE(file);
        Notices notices;
        const auto read = readNetwork(corpusFolder() / file, notices);
        if (expected.contains("refuse")) {
            EXPECT_TRUE(failsWith(read, {expected["refuse"].get<std::string>()}));
            continue;
        }
        const Network network = valueOf(read);
        EXPECT_EQ(network.nodeCount(), expected["nodes"]);
        EXPECT_EQ(network.arcCount(), expected["arcs"]);
        const auto locate = [&](const std::string &name, const std::string &state) {
            const int node = network.findNode(name).value();
            return std::pair(node, int(std::ranges::find(network.nodes[node].states, state) -
                                       network.nodes[node].states.begin()));
        };
        for (const Json &query : expected["queries"]) {
            Findings findings(network.nodes.size(), unknownState);
            for (const auto &[name, state] : query["given"].items())
                findings[locate(name, state).first] = locate(name, state).second;
            const Marginals found = valueOf(marginals(network, findings));
            for (const auto &[name, byState] : query["posteriors"].items()) {
                for (const auto &[state, probability] : byState.items())
                    EXPECT_NEAR(found[locate(name, state).first].at(locate(name, state).second), probability,
                                1e-6);
            }
        }
        const Json counts = expected.value("counts", Json::object());
        for (const auto &[name, rows] : counts.items())
            EXPECT_EQ(network.nodes[network.findNode(name).value()].confidence,
                      rows.get<std::vector<double>>());
        for (const NetworkFormat format : writtenFormats)
            expectSameTables(valueOf(parsedNetwork(writtenNetwork(network, format))), network);
    }
}

} // namespace hunch::test
