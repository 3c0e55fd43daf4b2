#include "core/workflow/data/shaping_preview.h"

#include "core/base/lists.h"

#include <algorithm>

namespace hunch {

Result<ShapingPreview> previewShaping(const DataOverview &overview, const Shaping &shaping, bool hasSeal)
{
    HUNCH_TRY(const std::shared_ptr<const Dataset> shaped,
              shapeTable(overview.data->dataset, shaping, overview.options.orders));
    // A row that is not kept now may be a sealed one.
    std::vector<bool> isOpen(tableAsRead(shaped)->rowCount, !hasSeal);
    for (const int row : overview.rows)
        isOpen[rowAsRead(overview.dataset(), row)] = true;
    ShapingPreview preview{shaped, indicesBelow(shaped->rowCount), int(std::ranges::count(isOpen, true))};
    std::erase_if(preview.rows, [&](int row) { return !isOpen[rowAsRead(*shaped, row)]; });
    if (!shaped->shaped || shaped->shaped->lineage.derived.empty())
        return preview;

    const Lineage &lineage = shaped->shaped->lineage;
    Dataset shown{.rowCount = shaped->rowCount, .parts = shaped->parts, .lines = shaped->lines};
    const std::span columns(shaped->columns);
    for (const Column &column : columns.last(lineage.derived.size())) {
        const ColumnSummary summary = summariseColumn(column, preview.rows);
        preview.summaries.push_back(
            fmt::format("{}: {}{}", column.name, summaryInWords(column, summary),
                        summary.missing == 0 ? "" : fmt::format("; {} blank", summary.missing)));
        shown.columns.push_back(column);
    }
    for (const Column &column : columns.first(columns.size() - lineage.derived.size())) {
        if (std::ranges::count(lineage.operands, column.name, &Feature::name) > 0)
            shown.columns.push_back(column);
    }
    preview.table = std::make_shared<Dataset>(std::move(shown));
    return preview;
}

} // namespace hunch
