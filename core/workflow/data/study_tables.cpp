#include "core/workflow/data/study_tables.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/knowledge/importances/directions.h"
#include "core/table/value_meanings.h"

#include <algorithm>
#include <array>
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

/// A column of a table: all of some cases, or one class of them.
struct Cohort {
    std::string name;
    const Cases *cases = nullptr;
    int outcome = -1;
    int size = 0;
    bool isOfFewPeople = false;

    bool has(int row) const { return outcome < 0 || cases->outcomes()[row] == outcome; }
};

/// The values that are not blank, by cohort.
using CohortValues = std::vector<std::vector<float>>;

std::string classHeading(const Schema &schema, int outcome)
{
    if (schema.kind.as<SurvivalOutcome>())
        return outcome == schema.positive ? "Event" : "Censored";
    const bool isSign = areMereSigns(schema.classLabels) || affirmingSign(schema.classLabels);
    return (isSign ? schema.outcome + ": " : "") + schema.classLabels[outcome];
}

std::vector<Cohort> cohortsOf(const Cases &cases, const Cases &external)
{
    std::vector<Cohort> cohorts{{external.size() > 0 ? "Development" : "All", &cases, -1, cases.size()}};
    // A number's classes only serve the splits.
    if (!cases.schema().kind.as<NumberOutcome>()) {
        for (int outcome = 0; const int count : cases.classCounts()) {
            cohorts.push_back({classHeading(cases.schema(), outcome), &cases, outcome, count});
            ++outcome;
        }
    }
    if (external.size() > 0)
        cohorts.push_back({"External", &external, -1, external.size()});
    for (Cohort &cohort : cohorts) {
        std::vector<int> rows = indicesBelow(cohort.cases->size());
        std::erase_if(rows, [&](int row) { return !cohort.has(row); });
        cohort.isOfFewPeople = areTooFewPeople(*cohort.cases, rows);
    }
    return cohorts;
}

/// `valueAt(cases, row, part)` for each of `width` parts.
CohortValues valuesByCohort(const std::vector<Cohort> &cohorts, int width, const auto &valueAt)
{
    return transformed(cohorts, [&](const Cohort &cohort) {
        std::vector<float> values;
        for (int part = 0; part < width; ++part) {
            for (int row = 0; row < cohort.cases->size(); ++row) {
                if (const auto value = float(valueAt(*cohort.cases, row, part));
                    cohort.has(row) && !isBlank(value))
                    values.push_back(value);
            }
        }
        return values;
    });
}

CohortValues valuesByCohort(const std::vector<Cohort> &cohorts, const DescribedColumn &column)
{
    return valuesByCohort(cohorts, column.width, [&](const Cases &cases, int row, int part) {
        return cases.value(row, column.first + part);
    });
}

std::vector<std::string> headerOf(const std::vector<Cohort> &cohorts)
{
    auto header = transformed(
        cohorts, [](const Cohort &cohort) { return fmt::format("{} (n = {})", cohort.name, cohort.size); });
    header.insert(header.begin(), "Characteristic");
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

/// Rounds the quartiles of one number, and keeps each off any value that a single patient has.
class QuartileWriter
{
public:
    QuartileWriter(const CohortValues &values, const std::vector<Cohort> &cohorts)
        : m_fewestSharing(cohorts[0].cases->groups().empty() ? 2 : leastCasesToDescribe),
          m_coarsens(cohorts[0].cases->schema().hidesSmallGroups)
    {
        for (std::size_t i = 0; i < cohorts.size(); ++i) {
            if (cohorts[i].outcome < 0)
                m_all.insert(m_all.end(), values[i].begin(), values[i].end());
        }
        if (m_all.empty())
            return;
        std::ranges::sort(m_all);
        const double middle = quantileOf(m_all, 0.75) - quantileOf(m_all, 0.25);
        const double spread = middle > 0 ? middle : std::abs(m_all[m_all.size() / 2]);
        const bool whole = std::ranges::all_of(m_all, [](float value) { return value == std::floor(value); });
        m_decimals = whole || spread == 0 ? 0 : std::max(0, 1 - int(std::floor(std::log10(spread))));
    }

    Cell operator()(const std::vector<float> &values) const
    {
        const std::vector<float> source = m_coarsens ? roundedIfFew(values) : values;
        const auto at = [&](double share) { return shown(quantileOf(source, share), values); };
        std::array quartiles{at(0.25), at(0.5), at(0.75)};
        std::ranges::sort(quartiles);
        const auto &[first, median, third] = quartiles;
        return {.text = fmt::format("{} ({} to {})", median.second, first.second, third.second),
                .number = median.first,
                .parts = {{"first quartile", first.first}, {"third quartile", third.first}}};
    }

private:
    using Shown = std::pair<double, std::string>;

    static Shown rounded(double value, int decimals)
    {
        const double scale = std::pow(10.0, decimals);
        return {std::round(value * scale) / scale,
                formatDecimals(std::round(value * scale) / scale, decimals)};
    }

    Shown shown(double quartile, const std::vector<float> &values) const
    {
        Shown plain = rounded(quartile, m_decimals);
        const auto same = std::ranges::equal_range(m_all, float(plain.first));
        const auto isLone = [&](auto count) { return count > 0 && count < m_fewestSharing; };
        const auto isNobodys = [&](const Shown &value) {
            return !isLone(std::ssize(std::ranges::equal_range(m_all, float(value.first)))) &&
                   !isLone(std::ranges::count(values, float(value.first)));
        };
        if (isNobodys(plain))
            return plain;
        // Towards the true quartile, by half a step or half the way to the next value.
        const bool upwards = quartile >= plain.first;
        const double gap = upwards
                               ? (same.end() == m_all.end() ? HUGE_VAL : *same.end() - plain.first)
                               : (same.begin() == m_all.begin() ? HUGE_VAL : plain.first - same.begin()[-1]);
        const double unit = std::pow(10.0, -m_decimals);
        // Among finer values, one more decimal is enough if it finds a free place.
        for (int tenths = 1; gap < 0.99 * unit && tenths <= 5; ++tenths) {
            Shown near = rounded(plain.first + (upwards ? tenths : -tenths) * unit / 10, m_decimals + 1);
            if (isNobodys(near))
                return near;
        }
        const double step = std::min(gap, unit);
        return rounded(plain.first + (upwards ? step : -step) / 2, int(std::ceil(0.99 - std::log10(step))));
    }

    long m_fewestSharing;
    bool m_coarsens;
    std::vector<float> m_all;
    int m_decimals = 0;
};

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
std::vector<int> valuesToDescribe(const Feature &feature, const std::vector<float> &values)
{
    const std::vector<int> counts = countsOfCodes(values, feature.values.size());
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

/// A row with `cellOf(values, cohort)` for each cohort that has values enough.
void addCohortRow(Table &table, const std::string &name, const std::vector<Cohort> &cohorts,
                  const CohortValues &values, int width, const auto &cellOf)
{
    std::vector<int> classes = indicesBelow(cohorts.size());
    std::erase_if(classes, [&](int i) { return cohorts[i].outcome < 0 || values[i].empty(); });
    const auto isSmall = [&](int i) {
        return cohorts[i].isOfFewPeople || std::ssize(values[i]) < long(leastCasesToDescribe) * width;
    };
    std::ranges::stable_sort(classes, {}, [&](int i) { return std::pair(!isSmall(i), values[i].size()); });
    // The total less the others would give a small class away.
    const int shield = classes.size() > 1 && isSmall(classes[0]) ? classes[1] : -1;
    auto &row = table.rows.emplace_back(1, Cell{name});
    for (int i = 0; i < int(cohorts.size()); ++i)
        row.push_back(isSmall(i)    ? Cell{"too few"}
                      : i == shield ? Cell{"withheld"}
                                    : cellOf(values[i], cohorts[i]));
}

void describeNumber(Table &table, const std::string &name, const std::vector<Cohort> &cohorts,
                    const CohortValues &values)
{
    const auto addCount = [&](const std::string &condition, const auto &holds) {
        addCohortRow(
            table, name + ": " + condition, cohorts, values, 1,
            [&](const std::vector<float> &some, const Cohort &cohort) {
                const std::vector<float> &whole = cohort.outcome < 0 ? some : values[0];
                const auto holding = std::ranges::count_if(whole, holds);
                const auto fewer = std::min(holding, std::ssize(whole) - holding);
                return cohort.cases->schema().hidesSmallGroups && fewer > 0 && fewer < leastCasesToDescribe
                           ? Cell{"too few"}
                           : countWithShareCell(std::ranges::count_if(some, holds), std::ssize(some));
            });
    };
    const auto isFlag = [](const std::vector<float> &some) {
        return std::ranges::all_of(some, [](float value) { return value == 0 || value == 1; });
    };
    if (std::ranges::all_of(values, isFlag))
        return addCount("1", [](float value) { return value == 1; });
    // Quartiles such as "2 (2 to 2)" would say nothing of the other cases.
    if (std::ssize(values[0]) >= 4L * leastCasesToDescribe &&
        quantileOf(values[0], 0.25) == quantileOf(values[0], 0.75)) {
        const auto usual = float(quantileOf(values[0], 0.5));
        const std::string shown = formatNumber(usual, 6);
        if (std::ranges::min(values[0]) < usual)
            addCount("below " + shown, [=](float value) { return value < usual; });
        addCount(shown, [=](float value) { return value == usual; });
        if (std::ranges::max(values[0]) > usual)
            addCount("above " + shown, [=](float value) { return value > usual; });
        return;
    }
    const QuartileWriter quartiles(values, cohorts);
    addCohortRow(table, name, cohorts, values, 1,
                 [&](const std::vector<float> &some, const Cohort &) { return quartiles(some); });
}

void describeColumn(Table &table, const std::vector<Cohort> &cohorts, const DescribedColumn &column)
{
    const Feature &feature = cohorts[0].cases->schema().features[column.first];
    const CohortValues values = valuesByCohort(cohorts, column);
    if (!feature.isCategory())
        return describeNumber(table, column.name, cohorts, values);
    const std::vector<bool> hidden = hiddenValues(*cohorts.front().cases, column.first);
    const std::vector<bool> hiddenInLast = hiddenValues(*cohorts.back().cases, column.first);
    for (const int value : valuesToDescribe(feature, values[0])) {
        addCohortRow(table, fmt::format("{}: {}", column.name, feature.values[value]), cohorts, values,
                     column.width, [&](const std::vector<float> &some, const Cohort &cohort) {
                         if ((cohort.cases == cohorts[0].cases ? hidden : hiddenInLast)[value])
                             return Cell{"too few"};
                         const long count = std::ranges::count(some, float(value));
                         const double share = double(count) / double(some.size());
                         return feature.place ? Cell{formatPercent(share) + " of letters", share}
                                              : countWithShareCell(count, std::ssize(some));
                     });
    }
}

void describeOutcome(Table &table, const std::vector<Cohort> &cohorts)
{
    const Schema &schema = cohorts[0].cases->schema();
    if (!cohorts[0].cases->rows().values.empty()) {
        const auto *survival = schema.kind.as<SurvivalOutcome>();
        describeNumber(table, survival ? survival->timeInWords() : schema.outcome, cohorts,
                       valuesByCohort(cohorts, 1, [](const Cases &cases, int row, int) {
                           return cases.rows().values[row];
                       }));
    }
    if (schema.kind.as<NumberOutcome>())
        return;
    auto &row = table.rows.emplace_back(
        1, Cell{fmt::format("{}: {}", schema.outcome, schema.classLabels[schema.positive])});
    for (const Cohort &cohort : cohorts)
        row.push_back(cohort.outcome < 0
                          ? countWithShareCell(cohort.cases->classCounts()[schema.positive], cohort.size)
                          : Cell());
}

} // namespace

Table characteristicsTable(const Cases &cases, const Importances &importances, const Cases &external)
{
    const std::vector<Cohort> cohorts = cohortsOf(cases, external);
    Table table{
        "Characteristics of the cases",
        headerOf(cohorts),
        {},
        "Median (interquartile range) or number (percentage), among the cases with a value. Quartiles are "
        "rounded, and moved by up to half a step where they would be a single case's value."};
    if (external.size() > 0 && cohorts.size() > 2)
        table.caption +=
            fmt::format(" The columns by {} divide the development cohort.", cases.schema().outcome);
    std::vector<DescribedColumn> columns = describedColumns(cases.schema());
    if (columns.size() > mostFeaturesDescribed) {
        table.caption +=
            fmt::format(" The first {} of {} predictors, in the order of their stated importance.",
                        mostFeaturesDescribed, columns.size());
        const std::vector<double> relative = relativeImportances(importances, cases.schema());
        std::ranges::stable_sort(columns, std::greater(),
                                 [&](const DescribedColumn &column) { return relative[column.first]; });
        columns.resize(mostFeaturesDescribed);
    }
    for (const DescribedColumn &column : columns)
        describeColumn(table, cohorts, column);
    describeOutcome(table, cohorts);
    if (std::ranges::any_of(columns, [&](const DescribedColumn &column) {
            const Feature &feature = cases.schema().features[column.first];
            return !feature.place && feature.values.size() > mostValuesDescribed;
        }))
        table.caption +=
            fmt::format(" Of a category with many values, at most the {} commonest.", mostValuesDescribed);
    return table;
}

Table missingValuesTable(const Cases &cases, const Cases &external)
{
    const std::vector<Cohort> cohorts = cohortsOf(cases, external);
    Table table{
        "Missing values", headerOf(cohorts), {}, "Number (percentage). Complete predictors are not listed."};
    for (const DescribedColumn &column : describedColumns(cases.schema())) {
        const CohortValues values = valuesByCohort(cohorts, column);
        std::vector<Cell> row{{column.width > 1 ? column.name + ", letters" : column.name}};
        for (std::size_t i = 0; i < cohorts.size(); ++i) {
            const auto cells = std::int64_t(cohorts[i].size) * column.width;
            row.push_back(countWithShareCell(cells - std::ssize(values[i]), cells));
        }
        if (row[1].number > 0 || row.back().number > 0)
            table.rows.push_back(std::move(row));
    }
    std::ranges::stable_sort(table.rows, std::greater(), [](const auto &row) { return row[1].number; });
    if (table.rows.size() > mostFeaturesDescribed) {
        table.caption +=
            fmt::format(" The {} of {} predictors with the most.", mostFeaturesDescribed, table.rows.size());
        table.rows.resize(mostFeaturesDescribed);
    }
    return table;
}

} // namespace hunch
