#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/table/formats/tidying.h"
#include "core/table/written_values.h"

#include <unordered_map>

namespace hunch {
namespace {

/// The rows of one record at one event.
struct RecordRows {
    std::optional<int> own;
    std::map<std::string_view, std::vector<int>> byForm;
};

/// The rows that make one case: the record's own, and the nth instance of each form.
std::vector<std::vector<int>> casesOfRecord(const RecordRows &record)
{
    std::vector<std::vector<int>> cases(1);
    for (const auto &[form, rows] : record.byForm) {
        cases.resize(std::max(cases.size(), rows.size()));
        for (std::size_t i = 0; i < rows.size(); ++i)
            cases[i].push_back(rows[i]);
    }
    for (std::vector<int> &rows : cases) {
        if (record.own)
            rows.push_back(*record.own);
    }
    return cases;
}

} // namespace

Result<> joinRepeatRows(RawTable &table)
{
    // REDCap puts its own columns straight after the record's id, under their names or their labels.
    const auto find = [&](std::string_view name, std::string_view label) -> std::optional<int> {
        for (int i = 1; i < std::min<int>(8, int(table.columns.size())); ++i) {
            if (isAmong(table.columns[i].name, {name, label}))
                return i;
        }
        return std::nullopt;
    };
    const std::optional<int> form = find("redcap_repeat_instrument", "Repeat Instrument");
    const std::optional<int> instance = find("redcap_repeat_instance", "Repeat Instance");
    if (!form || !instance || table.columns[*form].isEmpty())
        return {};
    const std::vector<std::string_view> ids = table.columns[0].cells();
    const std::vector<std::string_view> forms = table.columns[*form].cells();
    const std::vector<std::string_view> events =
        table.columns[find("redcap_event_name", "Event Name").value_or(0)].cells();
    std::vector<RecordRows> records;
    std::unordered_map<std::string, std::size_t> known;
    for (int row = 0; row < table.rowCount(); ++row) {
        const auto [entry, isNew] =
            known.emplace(fmt::format("{}\n{}", ids[row], events[row]), records.size());
        if (isNew || ids[row].empty() || (forms[row].empty() && records[entry->second].own)) {
            entry->second = records.size();
            records.emplace_back();
        }
        if (forms[row].empty())
            records[entry->second].own = row;
        else
            records[entry->second].byForm[forms[row]].push_back(row);
    }
    std::vector<std::vector<int>> cases;
    for (const RecordRows &record : records)
        std::ranges::move(casesOfRecord(record), std::back_inserter(cases));
    table.columns.erase(table.columns.begin() + std::max(*form, *instance));
    table.columns.erase(table.columns.begin() + std::min(*form, *instance));
    std::size_t bytes = 0;
    for (RawColumn &column : table.columns) {
        const std::vector<std::string_view> cells = column.cells();
        std::vector<std::string_view> joined;
        for (const std::vector<int> &rows : cases) {
            const auto filled = std::ranges::find_if(rows, [&](int row) { return !cells[row].empty(); });
            bytes += joined.emplace_back(filled == rows.end() ? "" : cells[*filled]).size();
        }
        HUNCH_CHECK(checkTextSize(bytes));
        column.assign(joined);
    }
    table.lines = transformed(cases, [&](const std::vector<int> &rows) { return table.lines[rows[0]]; });
    table.noteTidying(
        Tidying::RepeatRows,
        fmt::format("The rows of REDCap's repeating forms are joined to their records: {} give {}{}.",
                    counted(std::ssize(records), "record"), counted(std::ssize(cases), "row"),
                    cases.size() > records.size() ? ", one for each instance" : ""),
        "Keep them apart");
    return {};
}

} // namespace hunch
