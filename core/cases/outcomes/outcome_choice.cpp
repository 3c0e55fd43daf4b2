#include "core/cases/outcomes/outcome_choice.h"

#include "core/base/lists.h"
#include "core/cases/outcomes/survival/follow_up_columns.h"
#include "core/cases/screening/follow_up.h"
#include "core/table/conversion.h"
#include "core/table/written_values.h"

#include <ranges>

namespace hunch {
namespace {

/// Numbered from 0 or 1 without a gap, with about as many cases each. Counts and scores tail off.
bool areEvenCodes(const Column &column, const std::set<double> &values)
{
    const std::vector<int> counts = countsOfCodes(asCategory(column).codes, values.size());
    const auto [fewest, most] = std::ranges::minmax(counts);
    return (*values.begin() == 0 || *values.begin() == 1) &&
           *values.rbegin() - *values.begin() + 1 == double(values.size()) && fewest >= 3 &&
           most <= 3 * fewest;
}

/// In nearly all rows that have both, so that a slip is refused in its row and not taken for another order.
bool datesPrecede(const Column &start, const Column &end)
{
    const auto spans = followUpTimes(end, &start);
    if (!spans)
        return true;
    const auto later = std::ranges::count_if(*spans, [](double span) { return span > 0; });
    return later > 10 * std::ranges::count_if(*spans, [](double span) { return span < 0; });
}

const Column *startOfFollowUp(const Dataset &dataset, const Column &end)
{
    const auto start = std::ranges::find_if(dataset.columns, [&](const Column &column) {
        return &column != &end && mayBoundFollowUp(column) && 2 * column.missingCount() < column.rowCount() &&
               datesPrecede(column, end);
    });
    return start == dataset.columns.end() ? nullptr : &*start;
}

} // namespace

std::string suggestedKind(const Column &outcome)
{
    constexpr std::size_t fewValues = 10;
    constexpr std::size_t mostCodes = 30;
    const std::set<double> values = distinctNumbers(outcome.numbers, mostCodes + 1);
    const bool areWhole =
        std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
    const bool namesClasses = std::ranges::any_of(wordsOfName(outcome.name), [](const std::string &word) {
        return isAmong(word, {"class", "label", "type", "category", "group", "species", "diagnosis", "code"});
    });
    const bool seldomRepeat =
        values.size() > 5 && 2 * std::ssize(values) > outcome.rowCount() - outcome.missingCount();
    const bool areCodes =
        (values.size() <= fewValues && !seldomRepeat) ||
        (areWhole && (namesClasses || (values.size() <= mostCodes && areEvenCodes(outcome, values))));
    return areCodes ? "classes" : "number";
}

Roles withKind(Roles roles, const std::string &kind)
{
    const std::string before = std::exchange(roles.kind, kind);
    if (before != kind && (before == "number" || kind == "number")) {
        roles = withPositive(std::move(roles), {});
        roles.classLabels.clear();
    }
    if (kind != "survival") {
        roles.time = roles.start = {};
        roles.horizon.reset();
    }
    return roles;
}

Roles withOutcomeColumn(const Dataset &dataset, Roles roles, const std::string &outcome)
{
    const Column *column = dataset.columnCalled(outcome);
    if (!column || outcome == roles.outcome)
        return withOutcome(std::move(roles), outcome);
    const std::string kind = suggestedKind(*column);
    const bool isEvent =
        kind == "classes" && dataset.columnCalled(roles.time) && !tellsOutcome(roles, outcome);
    return withKind(withOutcome(std::move(roles), outcome), isEvent ? "survival" : kind);
}

Roles withFollowUp(const Dataset &dataset, Roles roles, const std::string &time)
{
    if (roles.time == time)
        return roles;
    const Column *end = dataset.columnCalled(time);
    const Column *start = end && end->kind == ColumnKind::Date ? startOfFollowUp(dataset, *end) : nullptr;
    roles.time = time;
    roles.start = start ? start->name : "";
    roles.horizon.reset();
    if (roles.positiveIsGuess)
        roles = withPositive(std::move(roles), {});
    return withKind(std::move(roles), "survival");
}

std::string suggestedFollowUp(const Dataset &dataset, const Roles &roles)
{
    const Column *outcome = dataset.columnCalled(roles.outcome);
    if (!outcome || roles.kind == "number" || outcome->values.size() > 5 ||
        distinctNumbers(outcome->numbers, 4).size() > 3)
        return {};
    std::vector<const Column *> dates;
    for (const Column &column : dataset.columns) {
        if (&column != outcome && looksLikeFollowUpTime(column, *outcome))
            return column.name;
        if (mayBoundFollowUp(column))
            dates.push_back(&column);
    }
    for (const Column *end : dates | std::views::reverse) {
        if ((dates.size() == 2 || namesLastContact(*end)) && startOfFollowUp(dataset, *end))
            return end->name;
    }
    return {};
}

Result<OutcomeValues> outcomeValuesOf(const Dataset &dataset, const Roles &roles)
{
    HUNCH_TRY(const int index, dataset.findColumn(roles.outcome));
    if (roles.kind == "number")
        return OutcomeValues();
    const Column &column = dataset.columns[index];
    const bool isEvent = roles.kind == "survival";
    HUNCH_TRY(const Classes classes, isEvent ? endingsOf(column) : classesOf(column));
    if (const Result<int> stated = findClass(classes.names, {}, roles.positive))
        return OutcomeValues{classes, {*stated}};
    return OutcomeValues{classes, isEvent ? suggestEvent(column, classes, roles.classLabels)
                                          : suggestPositive(classes, roles.classLabels)};
}

} // namespace hunch
