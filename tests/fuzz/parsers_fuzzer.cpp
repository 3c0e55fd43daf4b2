#include "core/bayesnet/network_files.h"
#include "core/cases/outcomes/classes/classes.h"
#include "core/cases/roles.h"
#include "core/cases/shaping/new_cases.h"
#include "core/cases/shaping/shaping.h"
#include "core/knowledge/rules/rule_set.h"
#include "core/project/model_file.h"
#include "core/project/project_file.h"
#include "core/table/data_source.h"
#include "core/table/formats/readers.h"
#include "core/table/formulas/completion.h"

#include <cstdlib>

// One program with a target for each parser. HUNCH_FUZZ names the one to run.

namespace hunch {
namespace {

void fuzzTable(std::string_view bytes)
{
    const Result<Dataset> table = readDatasetBytes(std::string(bytes));
    Notices notices;
    if (const auto outcome = table ? suggestOutcome(*table) : std::nullopt)
        std::ignore = makeCases(
            *table, {.outcome = table->columns[*outcome].name, .alignedEnd = SequenceEnd::End}, notices);
}

/// The names and the data, with a form feed between them.
void fuzzC45(std::string_view text)
{
    const std::size_t between = text.find('\f');
    std::ignore = readC45(text.substr(0, between), text.substr(between + 1));
}

/// Whatever is read must also be written and read back.
void fuzzNetwork(std::string_view text)
{
    Notices notices;
    const Result<Network> network = parseNetwork(text, notices);
    const auto written =
        network.and_then([&](const Network &read) { return networkText(read, NetworkFormat::Net, notices); });
    if (written && !parseNetwork(*written, notices))
        std::abort();
}

void fuzzRules(std::string_view text)
{
    static const Schema schema = [] {
        Schema made{.features = {{"CA125"}, {"menopause", FeatureKind::Category, {"no", "yes"}}},
                    .classes = {"EI", "IE", "promoter"},
                    .classLabels = {"EI", "IE", "promoter"}};
        for (int position = -50; position <= 30; ++position) {
            if (position != 0)
                made.features.push_back({fmt::format("p{:+}", position),
                                         FeatureKind::Category,
                                         {"A", "C", "G", "T"},
                                         SequencePlace{"dna", position}});
        }
        return made;
    }();
    bindRules(text, schema);
}

/// As derived columns, which must then be derived for new cases too, and as a choice of rows.
void fuzzFormulas(std::string_view text)
{
    static const auto table = std::make_shared<const Dataset>(*readDatasetBytes(
        "id,age,weight,smoker,stage\nP1,61,80.5,yes,II\nP2,0,,no,I\nP3,-4,1e30,,II\nP4,35,62,no,I\n"));
    std::ignore = completeFormula(text, FormulaLines::Statements, *table);
    std::ignore = shapeTable(table, {.keepRows = std::string(text)});
    const auto shaped = shapeTable(table, {.formulas = std::string(text)});
    if (shaped && (*shaped)->shaped && !shapeFurtherTable(*table, (*shaped)->shaped->lineage))
        std::abort();
}

/// A model that loads must also predict.
void fuzzModel(std::string_view text)
{
    const Result<Model> model = parseModel(text);
    if (!model)
        return;
    const std::vector<Cases::Values> columns(model->schema->featureCount(), {0, blankValue});
    model->predictWithIntervals(Cases(model->schema, columns, {{-1, -1}}));
}

using FuzzTarget = void (*)(std::string_view);

FuzzTarget chosenTarget()
{
    const std::map<std::string, FuzzTarget> targets = {
        {"table", fuzzTable},
        {"arff", fuzzTable},
        {"fasta", fuzzTable},
        {"workbook", fuzzTable},
        {"c45", fuzzC45},
        {"bif", fuzzNetwork},
        {"net", fuzzNetwork},
        {"dne", fuzzNetwork},
        {"xmlbif", fuzzNetwork},
        {"xdsl", fuzzNetwork},
        {"rules", fuzzRules},
        {"formulas", fuzzFormulas},
        {"project", [](std::string_view text) { std::ignore = parseProject(text, "/"); }},
        {"model", fuzzModel}};
    const char *name = std::getenv("HUNCH_FUZZ");
    return targets.at(name ? name : "table");
}

} // namespace
} // namespace hunch

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *bytes, std::size_t size)
{
    static const hunch::FuzzTarget target = hunch::chosenTarget();
    target({reinterpret_cast<const char *>(bytes), size});
    return 0;
}
