#include "core/workflow/compare/test_file.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/cases/data_json.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/cases/screening/unusable_columns.h"
#include "core/cases/shaping/new_cases.h"
#include "core/evaluation/leakage.h"
#include "core/table/conversion.h"
#include "core/table/written_values.h"

namespace hunch {
namespace {

/// Gives the test cases their groups, and points out those that have cases on both sides.
void groupTestCases(TestCases &test, const Study &study)
{
    const Dataset &own = *study.data->dataset;
    const std::vector<Role> roles = columnRoles(own, study.project.roles);
    const auto role = std::ranges::find(roles, Role::Group);
    if (role == roles.end())
        return;
    const Column &ownColumn = own.columns[role - roles.begin()];
    const Result<int> index = test.dataset->findColumn(ownColumn.name);
    if (!index)
        return;
    const Column column = asCategory(test.dataset->columns[*index]);
    const std::vector<int> known = matchValues(column.values, asCategory(ownColumn).values);

    std::vector<int> groups;
    int shared = 0;
    for (const int row : test.cases.sourceRows()) {
        const int code = column.codes[row];
        groups.push_back(code < 0 ? int(column.values.size()) + row : code);
        shared += code >= 0 && known[code] >= 0;
    }
    test.cases = test.cases.withGroups(std::move(groups));
    if (shared > 0)
        test.notices.push_back(
            fmt::format("{} a “{}” that is also in the project's data, which flatters the scores.",
                        counted(shared, "test case has", "test cases have"), column.name));
}

/// Leaving out the cases of a class with another name would flatter the scores, or wrong them.
Result<> checkClasses(std::span<const UnreadCell> unread, const Dataset &dataset, const Study &study)
{
    const Schema &schema = study.schema();
    const Result<int> own = study.data->dataset->findColumn(schema.outcome);
    const MissingCodes codes(own ? study.data->dataset->columns[*own].missingCodes
                                 : std::vector<std::string>());
    for (const UnreadCell &cell : unread) {
        if (cell.feature >= 0 || codes.has(cell.text))
            continue;
        if (schema.kind.as<NumberOutcome>())
            return fail("{}: the outcome “{}” is {}, which is no number. Correct it, or declare it missing "
                        "(--test-file-missing).",
                        dataset.placeOf(cell.row), schema.outcome, quotedCell(cell.text));
        return fail("{}: the outcome “{}” has the class {}, but the project's classes are {}. Rename it in "
                    "the test file, or declare it missing (--test-file-missing).",
                    dataset.placeOf(cell.row), schema.outcome, quotedCell(cell.text),
                    listInWords(schema.classes));
    }
    return {};
}

} // namespace

ReadOptions readingForTesting(ReadOptions options, const Study &study)
{
    options.modelColumns = study.schema().modelColumns();
    // Its columns must get the names that the project's have.
    options.asIs.insert(study.project.data.options.asIs.begin(), study.project.data.options.asIs.end());
    return options;
}

Result<> checkIsOtherData(const Dataset &dataset, const Study &study)
{
    if (study.data->sealed.size() > 0 && dataset.hash == study.data->dataset->hash)
        return fail(
            "The test file is the project's own data, with its sealed cases. Choose a file of other cases.");
    return {};
}

Result<TestCases> readTestFile(const Study &study, const CompareOptions &options, const Task &task)
{
    const Path &file = options.testFile;
    if (file.empty())
        return failUsage("Choose the file to test on, or test by folds.");
    HUNCH_TRY(Dataset dataset,
              readDataset({{{file}}, readingForTesting(study.project.testFileReading, study)}, task));
    HUNCH_CHECK(checkIsOtherData(dataset, study));
    TestCases test{.notices = dataset.notices};
    std::vector<UnreadCell> unread;
    const Cases &training = study.data->all;
    const Result<Cases> all =
        matchCases(dataset, training.sharedSchema(), test.notices, AbsentColumns::Refuse, &unread);
    const Result<> usable = all.and_then([&](const Cases &cases) {
        return options.sameUnits ? Result<>() : checkUnits(cases, Imputer::fit(training));
    });
    if (!usable)
        return failAt(file.string(), usable.error());
    HUNCH_CHECK(checkClasses(unread, dataset, study));
    std::vector<int> known;
    for (int i = 0; i < all->size(); ++i) {
        if (all->outcomes()[i] >= 0)
            known.push_back(i);
    }
    const Schema &schema = study.schema();
    if (const auto *survival = schema.kind.as<SurvivalOutcome>(); survival && known.empty())
        return fail(
            "{}: A test file needs the outcome “{}” and its time “{}”, written as in the project's data.",
            file.string(), schema.outcome, survival->time);
    if (known.empty() && !schema.kind->givesProbabilities)
        return fail("{}: A test file needs the outcome “{}”.", file.string(), schema.outcome);
    if (known.empty())
        return fail("{}: A test file needs the outcome “{}”, with the classes {}.", file.string(),
                    schema.outcome, listInWords(schema.classes));
    if (const long unknown = all->size() - std::ssize(known); unknown > 0)
        test.notices.push_back(fmt::format("{} of the test file left out, for want of a known outcome.",
                                           counted(unknown, "row")));
    test.cases = all->subset(known);
    if (const auto &shaped = study.data->dataset->shaped) {
        // Scores, subgroups and groups can come from derived columns that are no inputs.
        HUNCH_TRY(dataset, shapeFurtherTable(std::move(dataset), shaped->lineage));
    }
    test.dataset = std::make_shared<Dataset>(std::move(dataset));
    groupTestCases(test, study);
    if (const int copies = casesAlsoIn(test.cases, training); copies > 0)
        test.notices.push_back(
            fmt::format("{} the very inputs of a training case. If they are copies, they flatter the scores.",
                        counted(copies, "test case has", "test cases have")));
    return test;
}

Fingerprint testFileFingerprint(const Project &project, const CompareOptions &options)
{
    const Path &file = options.testFile;
    // A missing file has a fingerprint too; reading it says what is wrong.
    std::error_code missing;
    return Fingerprint()
        .add(file.filename().string())
        .add(toJson(DataSource{{}, project.testFileReading}, {}).dump())
        .add(options.sameUnits)
        .add(std::filesystem::file_size(file, missing))
        .add(std::filesystem::last_write_time(file, missing).time_since_epoch().count());
}

} // namespace hunch
