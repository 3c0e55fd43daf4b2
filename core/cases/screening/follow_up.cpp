#include "core/cases/screening/follow_up.h"

#include "core/base/lists.h"
#include "core/table/written_values.h"

#include <cmath>

namespace hunch {
namespace {

bool isTimeWord(std::string_view word)
{
    return isAmong(word, {"time", "zeit", "temps", "tiempo", "tempo", "tijd", "tid"});
}

bool isSpanWord(std::string_view word)
{
    return isAmong(word, {"days",   "day",    "weeks",  "wks",    "months", "month",  "mo",   "mos",
                          "years",  "yrs",    "yr",     "d",      "m",      "y",      "t",    "duration",
                          "length", "period", "tage",   "monate", "jahre",  "jours",  "mois", "dias",
                          "días",   "meses",  "giorni", "mesi",   "dagen",  "maanden"});
}

/// Words that mean follow-up time by themselves.
bool isFollowUpWord(std::string_view word)
{
    return isAmong(word, {"follow",
                          "followup",
                          "followed",
                          "fu",
                          "fup",
                          "futime",
                          "lenfol",
                          "survival",
                          "surv",
                          "survtime",
                          "stime",
                          "rfstime",
                          "dtime",
                          "rtime",
                          "os",
                          "pfs",
                          "dfs",
                          "rfs",
                          "efs",
                          "dss",
                          "tte",
                          "ttp",
                          "suivi",
                          "survie",
                          "seguimiento",
                          "supervivencia",
                          "sopravvivenza",
                          "nachbeobachtung",
                          "nachbeobachtungszeit",
                          "beobachtungszeit",
                          "überlebenszeit",
                          "ueberlebenszeit",
                          "随访时间",
                          "生存时间"});
}

bool isEventWord(std::string_view word)
{
    return isAmong(word,
                   {"event",       "status",      "death",     "died",      "dead",       "deceased",
                    "alive",       "survived",    "mortality", "relapse",   "recurrence", "recur",
                    "progression", "censor",      "censored",  "censoring", "cens",       "failure",
                    "contact",     "observation", "obs",       "outcome",   "tod",        "verstorben"});
}

bool isFillerWord(std::string_view word)
{
    return isAmong(word, {"up", "to", "of", "in", "or", "until", "last", "total", "overall", "free",
                          "disease", "specific", "de", "di", "en"});
}

/// A loan's term or a visit's month has few values, and a time is never negative.
bool holdsDurations(const Column &column, std::size_t leastValues)
{
    return std::ranges::none_of(column.numbers, [](double number) { return number < 0; }) &&
           distinctNumbers(column.numbers, leastValues).size() == leastValues;
}

} // namespace

bool looksLikeFollowUpTime(const Column &column, const Column &outcome)
{
    if (column.kind != ColumnKind::Number)
        return false;
    const std::vector<std::string> words = wordsOfName(column.name);
    const std::vector<std::string> ofOutcome = wordsOfName(outcome.name);
    const auto has = [&](const auto &test) { return std::ranges::any_of(words, test); };
    const auto namesEvent = [&](const std::string &word) {
        return isEventWord(word) || std::ranges::count(ofOutcome, word) > 0;
    };
    const bool hasSpan = has(isTimeWord) || has(isSpanWord);
    const bool runsToEvent =
        hasSpan && has([](const std::string &word) { return word == "to"; }) && has(namesEvent);
    // Any other word makes it the time of something else: an operation, or symptoms.
    if (!runsToEvent && has([](const std::string &word) {
            return !isTimeWord(word) && !isSpanWord(word) && !isFollowUpWord(word) && !isEventWord(word) &&
                   !isFillerWord(word);
        }))
        return false;
    if (runsToEvent || has(isFollowUpWord) || (hasSpan && has(isEventWord)))
        return holdsDurations(column, 5);
    const auto isEnding = [](const std::string &word) { return isEventWord(word) && word != "outcome"; };
    const bool isPlainSpan = has([](const std::string &word) {
        return isSpanWord(word) && word.size() > 3 &&
               !isAmong(word, {"month", "length", "duration", "period"});
    });
    return (has(isTimeWord) || (isPlainSpan && std::ranges::any_of(ofOutcome, isEnding))) &&
           holdsDurations(column, std::clamp(column.rowCount() / 2, 5, 20));
}

} // namespace hunch
