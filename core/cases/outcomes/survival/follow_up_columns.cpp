#include "core/cases/outcomes/survival/follow_up_columns.h"

#include "core/base/lists.h"
#include "core/cases/small_groups.h"
#include "core/table/conversion.h"
#include "core/table/dates.h"
#include "core/table/value_meanings.h"
#include "core/table/written_values.h"

namespace hunch {
namespace {

bool isDeathWord(const std::string &word)
{
    return isAmong(word, {"death", "dead", "died", "deceased", "dod", "mortality"});
}

/// "Relapsed" and "date of relapse" speak of one event, as "died" and "date of death" do.
bool namesEvent(const Column &column, const std::vector<std::string> &eventWords)
{
    constexpr std::size_t stem = 5;
    return std::ranges::any_of(wordsOfName(column.name), [&](const std::string &word) {
        return std::ranges::any_of(eventWords, [&](const std::string &other) {
            return (isDeathWord(word) && isDeathWord(other)) ||
                   (word.size() >= stem && word.substr(0, stem) == other.substr(0, stem));
        });
    });
}

} // namespace

bool mayBoundFollowUp(const Column &column)
{
    return column.kind == ColumnKind::Date &&
           std::ranges::none_of(wordsOfName(column.name), [](const std::string &word) {
               return word.starts_with("birth") || word.starts_with("geb") ||
                      isAmong(word, {"dob", "born", "naissance", "nacimiento", "nascita", "nascimento"});
           });
}

bool namesLastContact(const Column &column)
{
    const std::vector<std::string> words = wordsOfName(column.name);
    return std::ranges::any_of(words,
                               [](const std::string &word) {
                                   return isAmong(word, {"last", "seen", "contact", "fu", "followup", "lfu"});
                               }) &&
           std::ranges::count(words, "or") == 0 && column.name.find('/') == std::string::npos;
}

const Column *findEventDates(const Dataset &dataset, const Roles &roles, const std::string &event)
{
    std::vector<std::string> words = wordsOfName(event);
    if (areMereSigns({event}) || affirmingSign({event, "no"})) {
        words = wordsOfName(roles.outcome);
        std::erase_if(words, [](const std::string &word) {
            return isAmong(word, {"status", "outcome", "follow", "up", "patient", "vital", "survival", "os"});
        });
        if (words.empty())
            words = {"death", "event"};
    }
    std::vector<const Column *> found;
    for (const Column &column : dataset.columns) {
        if (column.kind == ColumnKind::Date && !tellsOutcome(roles, column.name) && namesEvent(column, words))
            found.push_back(&column);
    }
    return found.size() == 1 ? found.front() : nullptr;
}

Result<std::vector<double>> followUpTimes(const Column &time, const Column *start)
{
    const bool isDate = time.kind == ColumnKind::Date;
    if (isDate && !start)
        return fail("{} holds dates. Also name the column of the dates on which follow-up began (--start).",
                    quotedCell(time.name));
    if (start && isDate != (start->kind == ColumnKind::Date))
        return fail("{} and {} must both hold dates, or both numbers.", quotedCell(start->name),
                    quotedCell(time.name));
    if (!start)
        return asNumbers(time);
    HUNCH_TRY(auto both, isDate ? daysOfDates(std::array{&time, start})
                                : std::vector{asNumbers(time), asNumbers(*start)});
    std::ranges::transform(both[0], both[1], both[0].begin(), std::minus());
    return std::move(both[0]);
}

std::string timeUnitOf(const Column &time)
{
    if (time.kind == ColumnKind::Date)
        return "days";
    for (const std::string &word : wordsOfName(time.unit + " " + time.name + " " + time.label)) {
        if (isAmong(word, {"days", "day"}))
            return "days";
        if (isAmong(word, {"weeks", "week", "wks"}))
            return "weeks";
        if (isAmong(word, {"months", "month", "mo", "mos"}))
            return "months";
        if (isAmong(word, {"years", "year", "yrs", "yr"}))
            return "years";
        if (isAmong(word, {"hours", "hour", "hrs"}))
            return "hours";
    }
    return {};
}

Result<Classes> endingsOf(const Column &outcome, const std::vector<std::string> &states)
{
    constexpr std::size_t mostEndings = 10;
    Column category = asCategory(outcome, states);
    if (category.values.empty() || category.values.size() > mostEndings)
        return fail(
            "The outcome {} has {}, but must say whether the event came, as 1 and 0 do. The follow-up "
            "time belongs in a column of its own (--time).",
            quotedCell(outcome.name), counted(std::ssize(category.values), "different value"));
    const std::vector<int> counts = countsOfCodes(category.codes, category.values.size());
    return Classes{std::move(category.values), counts, std::move(category.codes)};
}

PositiveClass suggestEvent(const Column &outcome, const Classes &endings,
                           const std::map<std::string, std::string> &labels)
{
    const PositiveClass meant = suggestPositive(endings, labels);
    if (!labels.empty() || !areMereSigns(endings.names))
        return meant;
    // A 1 under "alive" is no event. Under "censor" it is one in some files and none in others.
    const std::optional<int> affirming = affirmingSign(endings.names);
    const bool speaksOfCensoring = foldCase(outcome.name).find("cens") != std::string::npos;
    if (affirming && (speaksOfCensoring || polarityOf(outcome.name) < 0))
        return {1 - *affirming, true};
    return affirming ? meant : PositiveClass{int(endings.names.size()) - 1, true};
}

double usualHorizon(const std::vector<double> &times, double firstEvent, const std::string &unit)
{
    static const std::map<std::string, std::vector<double>> customary{
        {"days", {7, 14, 30, 90, 180, 365, 730, 1095, 1825, 3650}},
        {"weeks", {4, 12, 26, 52, 104, 260}},
        {"months", {3, 6, 12, 24, 36, 60, 120}},
        {"years", {1, 2, 3, 5, 10}},
        {"hours", {6, 12, 24, 48, 72}}};
    const double longest = std::ranges::max(times);
    const double reached = quantileOf(times, 2.0 / 3);
    double horizon = roundStep(reached > 0 ? reached : longest);
    if (const auto spans = customary.find(unit); spans != customary.end() && reached >= spans->second.front())
        horizon = std::ranges::upper_bound(spans->second, reached)[-1];
    if (horizon >= firstEvent)
        return horizon;
    for (const double parts : {1, 10, 100}) {
        const double step = roundStep(firstEvent / parts);
        if (const double later = roundedTo(firstEvent + step / 2, step);
            later >= firstEvent && later <= longest)
            return later;
    }
    return longest;
}

} // namespace hunch
