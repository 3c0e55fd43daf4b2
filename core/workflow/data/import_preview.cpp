#include "core/workflow/data/import_preview.h"

#include "core/base/text.h"
#include "core/cases/outcomes/outcome_choice.h"
#include "core/cases/screening/screening.h"
#include "core/table/sequence.h"

#include <algorithm>

namespace hunch {
namespace {

std::vector<int> firstRowsOfEachFile(const Dataset &dataset, const std::set<int> &sealedLines)
{
    const std::size_t fromEach = std::max<std::size_t>(5, 50 / dataset.parts.size());
    std::vector<int> rows;
    for (std::size_t part = 0; part < dataset.parts.size(); ++part) {
        const int end = part + 1 < dataset.parts.size() ? dataset.parts[part + 1].firstRow : dataset.rowCount;
        for (int row = dataset.parts[part].firstRow; row < end && rows.size() < fromEach * (part + 1);
             ++row) {
            if (!sealedLines.contains(dataset.lines[row]))
                rows.push_back(row);
        }
    }
    return rows;
}

/// Keeps as much of the roles as fits the table.
Result<> settleImportedOutcome(ImportPreview &preview)
{
    const Dataset &dataset = *preview.dataset;
    Roles &roles = preview.roles;
    std::optional<int> outcome =
        roles.outcome.empty() ? std::nullopt : findName(dataset.columnNames(), roles.outcome);
    if (!outcome) {
        outcome = suggestOutcome(dataset);
        roles = withOutcomeColumn(dataset, withKind(std::move(roles), "classes"),
                                  outcome ? dataset.columns[*outcome].name : "");
    }
    roles.outcome = outcome ? dataset.columns[*outcome].name : "";
    if (!outcome && dataset.reading.format == "FASTA")
        return fail(
            "The headers name no class. Choose a file for each class together, or put the class in each "
            "header, such as \">name class=promoter\".");
    if (!outcome)
        return fail("Choose the column that is to be predicted.");
    HUNCH_TRY(OutcomeValues values, outcomeValuesOf(dataset, roles));
    preview.classes = std::move(values.classes);
    preview.positive = values.positive.index;
    if (!findClass(preview.classes.names, {}, roles.positive))
        roles.positive.clear();
    return {};
}

} // namespace

Result<ImportPreview> previewImport(const ImportRequest &request, const Task &task)
{
    ImportPreview preview{.dataset = request.dataset, .roles = request.roles};
    if (!preview.dataset) {
        const DataSource &source = request.source;
        if (source.files.empty() && trimmed(request.pastedText).empty())
            return fail("The clipboard holds no table. Copy the cells, with their header, and paste again.");
        HUNCH_TRY(Dataset read, source.files.empty()
                                    ? readDatasetBytes(request.pastedText, source.options, "pasted table")
                                    : readDataset(source, task));
        preview.dataset = std::make_shared<Dataset>(std::move(read));
    }
    const auto shaped = shapeTable(preview.dataset, request.shaping, request.source.options.orders);
    preview.dataset = shaped.value_or(preview.dataset);
    const Dataset &dataset = *preview.dataset;
    preview.rows = firstRowsOfEachFile(dataset, request.sealedLines);
    preview.letterRun = suggestLetterRun(dataset);
    preview.hasUnequalSequences = std::ranges::any_of(dataset.columns, hasUnequalLengths);
    preview.notices = dataset.notices;
    const Result<Cases> cases = settleImportedOutcome(preview).and_then([&] {
        // The dialog itself shows which class is positive, so that needs no notice.
        Roles confirmed = preview.roles.screened ? preview.roles : screenColumns(dataset, preview.roles);
        if (!preview.classes.names.empty())
            confirmed.positive = preview.classes.names[preview.positive];
        return makeCases(dataset, confirmed, preview.notices);
    });
    preview.overrulings = dataset.overrulings;
    if (!cases) {
        preview.problem = cases.error();
        preview.merges =
            offerToPlaceStrays(dataset, preview.roles.outcome, preview.notices, preview.overrulings);
    }
    if (!shaped)
        preview.problem = Error{shaped.error().message + " Change it under Shape, on the Data page, first."};
    return preview;
}

} // namespace hunch
