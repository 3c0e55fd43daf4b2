#include "core/workflow/data/study_tables.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/knowledge/importances/directions.h"

#include <algorithm>
#include <set>

namespace hunch {
namespace {

constexpr std::size_t mostFeaturesDescribed = 80;
constexpr std::size_t mostValuesDescribed = 8;

/// A feature, or all the positions of a sequence.
struct DescribedColumn {
    std::string name;
    int first = 0;
    int width = 1;
};

std::vector<DescribedColumn> describedColumns(const Schema &schema)
{
    std::vector<DescribedColumn> columns;
    for (int index = 0; index < schema.featureCount(); ++index) {
        const Feature &feature = schema.features[index];
        if (feature.place && !columns.empty() && columns.back().name == feature.place->column)
            ++columns.back().width;
        else
            columns.push_back({feature.place ? feature.place->column : titleOf(feature), index});
    }
    return columns;
}

/// The values that are not blank, by class.
std::vector<std::vector<float>> valuesByClass(const Cases &cases, const DescribedColumn &column)
{
    std::vector<std::vector<float>> values(cases.classCount());
    for (int feature = column.first; feature < column.first + column.width; ++feature) {
        const std::span<const float> all = cases.column(feature);
        for (int row = 0; row < cases.size(); ++row) {
            if (!isBlank(all[row]))
                values[cases.outcomes()[row]].push_back(all[row]);
        }
    }
    return values;
}

std::vector<std::string> headerByClass(const Cases &cases)
{
    std::vector<std::string> header{"Feature"};
    const std::vector<int> counts = cases.classCounts();
    for (int outcome = 0; outcome < cases.classCount(); ++outcome)
        header.push_back(fmt::format("{} (n = {})", cases.schema().classLabels[outcome], counts[outcome]));
    return header;
}

/// Among so few that a quarter is a small group, the quartiles would be most of the cases' own values.
std::vector<float> roundedIfFew(std::vector<float> values)
{
    const auto [least, most] = std::ranges::minmax(values);
    if (std::ssize(values) >= 4L * leastCasesToDescribe || least == most)
        return values;
    const std::set<float> distinct(values.begin(), values.end());
    // By the middle values, which one far value cannot stretch.
    const std::vector<float> sorted(distinct.begin(), distinct.end());
    const double step = roundStep((sorted[sorted.size() * 3 / 4] - sorted[sorted.size() / 4]) / 4.0);
    for (float &value : values)
        value = float(std::round(value / step) * step);
    return values;
}

Cell quartilesCell(const std::vector<float> &values)
{
    const auto quantile = [&](double share) { return quantileOf(values, share); };
    return {fmt::format("{} ({} to {})", formatNumber(quantile(0.5)), formatNumber(quantile(0.25)),
                        formatNumber(quantile(0.75))),
            quantile(0.5),
            {},
            {},
            {{"first quartile", quantile(0.25)}, {"third quartile", quantile(0.75)}}};
}

Cell countWithShareCell(long count, long total)
{
    if (total == 0)
        return {"0", 0};
    const double share = double(count) / double(total);
    return {.text = fmt::format("{} ({})", count, formatPercent(share)),
            .number = count,
            .parts = {{"share", share}}};
}

/// In their own order or, of many, the commonest. Of two, the second says it all.
std::vector<int> valuesToDescribe(const Feature &feature, const std::vector<std::vector<float>> &values)
{
    std::vector<int> counts(feature.values.size());
    for (const auto &ofClass : values) {
        for (const float value : ofClass)
            ++counts[std::size_t(value)];
    }
    std::vector<int> shown = indicesBelow(counts.size());
    // What one case alone has may be a remark that names the patient.
    if (shown.size() == 2)
        return {counts[1] == 1 ? 0 : 1};
    if (feature.place)
        return shown;
    const int fewest = shown.size() > mostValuesDescribed ? leastCasesToDescribe : 2;
    if (shown.size() > mostValuesDescribed) {
        std::ranges::stable_sort(shown, std::greater(), [&](int value) { return counts[value]; });
        shown.resize(mostValuesDescribed);
    }
    std::erase_if(shown, [&](int value) { return counts[value] < fewest; });
    if (feature.ordered)
        std::ranges::sort(shown);
    return shown;
}

/// The rare values and, if subtracting the others would give those away, the next rarest.
std::vector<bool> hiddenValues(const Cases &cases, int feature)
{
    std::vector<bool> hidden = rareValues(cases, feature);
    if (!cases.schema().hidesSmallGroups || cases.schema().features[feature].place)
        return std::vector<bool>(hidden.size());
    std::vector<int> counts(hidden.size());
    int hiddenCases = 0;
    for (const float value : cases.column(feature)) {
        if (!isBlank(value))
            ++(hidden[std::size_t(value)] ? hiddenCases : counts[std::size_t(value)]);
    }
    std::ranges::replace(counts, 0, cases.size());
    if (hiddenCases > 0 && (hiddenCases < leastCasesToDescribe || std::ranges::count(hidden, true) == 1))
        hidden[std::ranges::min_element(counts) - counts.begin()] = true;
    return hidden;
}

void describeColumn(Table &table, const Cases &cases, const DescribedColumn &column)
{
    const Feature &feature = cases.schema().features[column.first];
    const auto values = valuesByClass(cases, column);
    const auto addRow = [&](const std::string &name, const auto &cellOf) {
        auto &row = table.rows.emplace_back(1, Cell{name});
        for (const auto &ofClass : values)
            row.push_back(std::ssize(ofClass) < leastCasesToDescribe * column.width ? Cell{"too few"}
                                                                                    : cellOf(ofClass));
    };
    if (!feature.isCategory()) {
        addRow(column.name, [&](const std::vector<float> &ofClass) {
            return quartilesCell(cases.schema().hidesSmallGroups ? roundedIfFew(ofClass) : ofClass);
        });
        return;
    }
    const std::vector<bool> hidden = hiddenValues(cases, column.first);
    for (const int value : valuesToDescribe(feature, values)) {
        addRow(fmt::format("{}: {}", column.name, feature.values[value]),
               [&](const std::vector<float> &ofClass) {
                   if (hidden[value])
                       return Cell{"too few"};
                   const long count = std::ranges::count(ofClass, float(value));
                   const double share = double(count) / double(ofClass.size());
                   return feature.place ? Cell{formatPercent(share) + " of letters", share}
                                        : countWithShareCell(count, std::ssize(ofClass));
               });
    }
}

} // namespace

Table characteristicsTable(const Cases &cases, const Importances &importances)
{
    Table table{
        "Characteristics by outcome",
        headerByClass(cases),
        {},
        "Median (first to third quartile) for numbers; cases (share) for categories. Blanks are left out."};
    std::vector<DescribedColumn> columns = describedColumns(cases.schema());
    if (columns.size() > mostFeaturesDescribed) {
        table.caption += fmt::format(" The first {} of {} features, in the order of their stated importance.",
                                     mostFeaturesDescribed, columns.size());
        const std::vector<double> relative = relativeImportances(importances, cases.schema());
        std::ranges::stable_sort(columns, std::greater(),
                                 [&](const DescribedColumn &column) { return relative[column.first]; });
        columns.resize(mostFeaturesDescribed);
    }
    for (const DescribedColumn &column : columns)
        describeColumn(table, cases, column);
    if (std::ranges::any_of(columns, [&](const DescribedColumn &column) {
            const Feature &feature = cases.schema().features[column.first];
            return !feature.place && feature.values.size() > mostValuesDescribed;
        }))
        table.caption +=
            fmt::format(" Of a category with many values, at most the {} commonest.", mostValuesDescribed);
    return table;
}

Table missingValuesTable(const Cases &cases)
{
    Table table{"Missing values by outcome",
                headerByClass(cases),
                {},
                "Blanks (share). Features with none are not listed."};
    table.header.emplace_back("All");
    const std::vector<int> counts = cases.classCounts();
    for (const DescribedColumn &column : describedColumns(cases.schema())) {
        const auto values = valuesByClass(cases, column);
        std::vector<Cell> row{{column.width > 1 ? column.name + ", letters" : column.name}};
        long blanks = 0;
        for (std::size_t outcome = 0; outcome < values.size(); ++outcome) {
            const long cells = long(counts[outcome]) * column.width;
            row.push_back(countWithShareCell(cells - std::ssize(values[outcome]), cells));
            blanks += cells - std::ssize(values[outcome]);
        }
        row.push_back(countWithShareCell(blanks, long(cases.size()) * column.width));
        if (blanks > 0)
            table.rows.push_back(std::move(row));
    }
    std::ranges::stable_sort(table.rows, std::greater(), [](const auto &row) { return row.back().number; });
    if (table.rows.size() > mostFeaturesDescribed) {
        table.caption +=
            fmt::format(" The {} of {} features with the most.", mostFeaturesDescribed, table.rows.size());
        table.rows.resize(mostFeaturesDescribed);
    }
    return table;
}

} // namespace hunch
