#include "app/data_options.h"
#include "app/shaping_options.h"
#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/classes/classes.h"
#include "core/figure/table_text.h"
#include "core/table/column_summary.h"
#include "core/table/sequence.h"

namespace hunch {
namespace {

Json describedColumn(const Column &column, const ColumnSummary &summary)
{
    Json json{{"name", column.name}, {"kind", kindName(column)}, {"missing", summary.missing}};
    if (!column.label.empty())
        json["label"] = column.label;
    if (!column.unit.empty())
        json["unit"] = column.unit;
    if (column.partOf)
        json["partOf"] = column.partOf->column;
    if (column.kind == ColumnKind::Number) {
        json["mean"] = summary.mean;
        json["minimum"] = summary.minimum;
        json["maximum"] = summary.maximum;
    } else if (column.kind == ColumnKind::Category) {
        // The values are distinct, so the search that operator[] makes for each is spared.
        Json::object_t counts;
        for (std::size_t i = 0; i < column.values.size(); ++i)
            counts.emplace_back(column.values[i], summary.counts[i]);
        json["counts"] = std::move(counts);
        if (!column.order.empty())
            json["order"] = column.order;
    } else {
        json["distinct"] = column.values.size();
    }
    if (column.kind == ColumnKind::Sequence) {
        json["shortest"] = lengthRange(column).first;
        json["longest"] = lengthRange(column).second;
    }
    return json;
}

Json describedReading(const Reading &reading)
{
    Json json{{"format", reading.format},
              {"decimal", reading.decimalMark == ',' ? "comma" : "point"},
              {"header", reading.hasHeader},
              {"skip", reading.skippedLines}};
    if (reading.separator)
        json["separator"] = separatorName(reading.separator);
    if (!reading.sheets.empty()) {
        json["sheet"] = reading.sheet;
        json["sheets"] = reading.sheets;
    }
    return json;
}

Json describedDataset(const Dataset &dataset)
{
    const std::vector<int> rows = indicesBelow(dataset.rowCount);
    Json columns = Json::array();
    for (const Column &column : dataset.columns)
        columns.push_back(describedColumn(column, summariseColumn(column, rows)));
    return {{"rows", dataset.rowCount},
            {"columns", std::move(columns)},
            {"reading", describedReading(dataset.reading)}};
}

Table tableOfColumns(const Dataset &dataset)
{
    const std::vector<int> rows = indicesBelow(dataset.rowCount);
    Table table{.title = fmt::format("{}, {} ({})", counted(dataset.rowCount, "row"),
                                     counted(std::ssize(dataset.columns), "column"),
                                     readingInWords(dataset.reading)),
                .header = {"No.", "Column", "Kind", "Missing", "Values"}};
    for (const Column &column : dataset.columns) {
        const ColumnSummary summary = summariseColumn(column, rows);
        const int number = int(table.rows.size()) + 1;
        table.rows.push_back({{std::to_string(number), number},
                              {nameAndTitleOf(column)},
                              {std::string(kindName(column))},
                              {std::to_string(summary.missing), summary.missing},
                              {summaryInWords(column, summary)}});
    }
    if (const std::optional<int> outcome = suggestOutcome(dataset))
        table.caption = fmt::format("The outcome may be \"{}\".", dataset.columns[*outcome].name);
    return table;
}

Result<> runDescribe(const Invocation &call)
{
    HUNCH_TRY(const DataSource source, dataSourceArgument(call, "DATA"));
    if (const Path &file = source.files.front().path; fileType(file) == "hunch")
        return failUsage("{} is a project. Give the table that it was made from.", file.string());
    HUNCH_TRY(Dataset asRead, readDataset(source, call.task()));
    HUNCH_TRY(const auto shaped, shapedByOptions(call, std::move(asRead), source.options.orders));
    HUNCH_CHECK(checkOrders(*shaped, source.options));
    const Dataset &dataset = *shaped;
    call.notify(dataset.notices);
    if (call.wantsJson())
        call.printJson(describedDataset(dataset));
    else
        call.print(plainText(tableOfColumns(dataset)));
    return {};
}

} // namespace

Command describeCommand()
{
    return {"describe", "Show how a table is read: its columns, their kinds and what is missing",
            withDataOptions(withShapingOptions(
                {{"DATA", "", "A table, or CLASS=FILE for each class", Arity::Many, true}})),
            runDescribe};
}

} // namespace hunch
