#include "core/cases/outcomes/survival/survival_outcome.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/cases/outcomes/classes/class_outcome.h"
#include "core/cases/outcomes/survival/follow_up_columns.h"
#include "core/cases/outcomes/survival/kaplan_meier.h"
#include "core/cases/small_groups.h"
#include "core/table/conversion.h"
#include "core/table/value_meanings.h"
#include "core/table/written_values.h"

namespace hunch {
namespace {

constexpr double daysOfYear = 365;

/// Five years are 1825 days, or up to 1827 with leap days.
bool isWholeYears(double span, const std::string &unit)
{
    return unit == "days" && span >= 2 * daysOfYear &&
           std::fmod(span, daysOfYear) <= std::ceil(std::floor(span / daysOfYear) / 4);
}

struct TimeColumns {
    const Column *end = nullptr;
    const Column *start = nullptr;
    const Column *eventDate = nullptr;
};

/// The event's date fills a blank, and overrules a date that is plainly only the last contact.
Result<std::vector<double>> timesOfRows(const TimeColumns &columns, const std::vector<int> &endings,
                                        int event)
{
    HUNCH_TRY(std::vector<double> times, followUpTimes(*columns.end, columns.start));
    if (!columns.eventDate)
        return times;
    HUNCH_TRY(const std::vector<double> toEvent, followUpTimes(*columns.eventDate, columns.start));
    const bool overrules = namesLastContact(*columns.end);
    for (std::size_t row = 0; row < times.size(); ++row) {
        if (endings[row] == event && !std::isnan(toEvent[row]) && (overrules || std::isnan(times[row])))
            times[row] = toEvent[row];
    }
    return times;
}

Result<TimeColumns> timeColumnsOf(const Dataset &dataset, const Roles &roles)
{
    if (roles.time.empty())
        return fail("A time to an event needs the column of follow-up time. Choose one (--time).");
    if (roles.time == roles.outcome || roles.start == roles.outcome || roles.start == roles.time)
        return fail("The event, its time and any start of follow-up need a column each.");
    HUNCH_TRY(const int time, dataset.findColumn(roles.time));
    HUNCH_TRY(const int start, roles.start.empty() ? Result<int>(-1) : dataset.findColumn(roles.start));
    return TimeColumns{&dataset.columns[time], start < 0 ? nullptr : &dataset.columns[start]};
}

Result<> checkTimes(const Dataset &dataset, const Column &column, const std::vector<double> &times)
{
    const auto wrong = std::ranges::find_if(times, [](double span) { return span < 0 || std::isinf(span); });
    if (wrong != times.end())
        return fail(
            "{}: the follow-up time in {} is {}, but a time cannot be negative. Correct it, or count it "
            "as missing (--missing).",
            dataset.placeOf(int(wrong - times.begin())), quotedCell(column.name), formatNumber(*wrong, 6));
    if (std::ranges::none_of(times, [](double span) { return span > 0; }))
        return fail("{} holds no time above 0. Choose the column of follow-up time.",
                    quotedCell(column.name));
    return {};
}

/// Leaving out the cases without a time is fair only if that does not go by how they ended.
Result<> checkTimesOfBothEndings(const Column &column, const std::vector<double> &times,
                                 const std::vector<int> &endings, int event)
{
    std::array<int, 2> all{};
    std::array<int, 2> untimed{};
    for (std::size_t row = 0; row < times.size(); ++row) {
        all[endings[row] == event] += endings[row] >= 0;
        untimed[endings[row] == event] += endings[row] >= 0 && std::isnan(times[row]);
    }
    for (const int had : {0, 1}) {
        if (untimed[had] >= 3 && 2 * untimed[had] > all[had] && 4 * untimed[1 - had] < all[1 - had])
            return fail("{} is blank for {} of the {} cases {} the event, and leaving them out would falsify "
                        "every risk. {}",
                        quotedCell(column.name), untimed[had], all[had], had ? "with" : "without",
                        had ? "Give them the time of their event."
                            : "Take the last contact as the follow-up (--time).");
    }
    return {};
}

/// Such an ending does not compete with the event.
bool meansCensored(const std::string &ending)
{
    return std::ranges::any_of(wordsOfName(ending), [](const std::string &word) {
        return isAmong(word, {"alive", "living", "censored", "lost", "ltfu", "withdrew", "withdrawn", "moved",
                              "emigrated"});
    });
}

/// Gives the schema two classes: the event, and every other ending.
Result<std::vector<int>> readEndings(const Dataset &dataset, const Column &column, Roles roles,
                                     const std::vector<std::string> &states, Schema &schema,
                                     std::vector<std::string> &others, Notices &notices)
{
    HUNCH_TRY(const Classes endings, endingsOf(column, states));
    const std::string &first = endings.names.front();
    if (endings.names.size() == 1 && (roles.positive.empty() ? polarityOf(first) < 0 || first == "0"
                                                             : !findClass(endings.names, {}, roles.positive)))
        return fail("No case had the event: {} is {} throughout. There is nothing to learn from yet.",
                    quotedCell(column.name), quotedCell(first));
    if (roles.positive.empty()) {
        roles.positive = endings.names[suggestEvent(column, endings, roles.classLabels).index];
        notices.push_back(fmt::format("{} is taken as the event.", quotedCell(roles.positive)));
    }
    schema.classes = schema.classLabels = endings.names;
    if (endings.names.size() > 1) {
        schema.classLabels.clear();
        HUNCH_CHECK(ClassOutcome().read(dataset, column, roles, states, schema, notices));
    }
    if (endings.names.size() == 2)
        return endings.ofRow;
    const int event = std::exchange(schema.positive, 1);
    others = endings.names;
    others.erase(others.begin() + event);
    if (!std::ranges::all_of(others, meansCensored))
        notices.push_back(fmt::format("{} count as censored. If one of them rules the event out, as death "
                                      "from another cause does, risks "
                                      "come out too high.",
                                      listInWords(transformed(others, quotedCell))));
    schema.classes = {"no event", endings.names[event]};
    schema.classLabels = {"no event", schema.classLabels[event]};
    return transformed(endings.ofRow, [&](int ending) { return ending < 0 ? -1 : int(ending == event); });
}

Cases::Rows rowsWithTimes(std::vector<int> outcomes, std::vector<double> times)
{
    for (std::size_t row = 0; row < times.size(); ++row) {
        if (!(times[row] >= 0) || std::isinf(times[row]))
            outcomes[row] = -1;
    }
    return {.outcomes = std::move(outcomes), .values = std::move(times)};
}

} // namespace

SurvivalOutcome::SurvivalOutcome(double by, std::string timeColumn, std::string startColumn)
    : OutcomeKind({.id = "survival", .words = "a time to an event", .regression = "cox-plain"}),
      horizon(by),
      time(std::move(timeColumn)),
      start(std::move(startColumn))
{
    namespace of = survivalMeasure;
    measures = {&of::concordance, &of::unoConcordance, &of::auc, &of::brier};
    usual = &of::concordance;
    error = loss = &of::brier;
    headline = bySubgroup = {usual, &of::auc, &of::brier};
    views = {"outcome",     "outcome-table",     "roc",
             "calibration", "calibration-table", "decision-curve",
             "risk-groups", "risk-group-table",  "proportional-hazards"};
}

Result<Cases::Rows> SurvivalOutcome::read(const Dataset &dataset, const Column &column, const Roles &roles,
                                          const std::vector<std::string> &states, Schema &schema,
                                          Notices &notices) const
{
    auto own = std::make_shared<SurvivalOutcome>(1, roles.time, roles.start);
    HUNCH_TRY(TimeColumns columns, timeColumnsOf(dataset, roles));
    own->unit = timeUnitOf(*columns.end);
    HUNCH_TRY(std::vector<int> endings,
              readEndings(dataset, column, roles, states, schema, own->otherEndings, notices));
    if (columns.start && columns.end->kind == ColumnKind::Date)
        columns.eventDate = findEventDates(dataset, roles, schema.classLabels[schema.positive]);
    HUNCH_TRY(std::vector<double> times, timesOfRows(columns, endings, schema.positive));
    HUNCH_CHECK(checkTimes(dataset, *columns.end, times));
    HUNCH_CHECK(checkTimesOfBothEndings(*columns.end, times, endings, schema.positive));
    if (columns.eventDate) {
        own->eventDate = columns.eventDate->name;
        notices.push_back(fmt::format(
            "Those who had the event are followed until {}{}.", quotedCell(own->eventDate),
            namesLastContact(*columns.end) ? "" : fmt::format(" where {} is blank", quotedCell(roles.time))));
    }
    Cases::Rows rows = rowsWithTimes(std::move(endings), std::move(times));
    std::vector<double> known;
    double firstEvent = std::numeric_limits<double>::infinity();
    for (int row = 0; row < dataset.rowCount; ++row) {
        if (rows.outcomes[row] >= 0)
            known.push_back(rows.values[row]);
        if (rows.outcomes[row] == schema.positive)
            firstEvent = std::min(firstEvent, rows.values[row]);
    }
    if (std::isinf(firstEvent) || std::ranges::max(known) == 0)
        return fail("No case has both the event and a time in {}. There is nothing to learn from yet.",
                    quotedCell(roles.time));

    const double longest = std::ranges::max(known);
    own->horizon = roles.horizon.value_or(usualHorizon(known, firstEvent, own->unit));
    if (!(own->horizon > 0))
        return fail("The horizon must be a time above 0.");
    if (own->horizon > longest)
        return fail("The horizon, {}, is past the follow-up, which ends at {}. Choose an earlier one.",
                    own->spanInWords(own->horizon), own->spanInWords(longest));
    if (own->horizon < firstEvent)
        return fail("No case had the event by the horizon, {}; the first came at {}. Choose a later one.",
                    own->spanInWords(own->horizon), own->spanInWords(firstEvent));
    if (!roles.horizon)
        notices.push_back(fmt::format("Risks are those by {}. You can choose another horizon (--horizon).",
                                      own->spanInWords(own->horizon)));
    const double step = roundStep(longest / 10);
    own->reach = roundedTo((std::floor(longest / step) + 1) * step, step);
    schema.kind = Outcome(std::move(own));
    return rows;
}

Cases::Rows SurvivalOutcome::match(const Schema &schema, const ColumnFinder &find) const
{
    const Column *event = find(schema.outcome);
    std::vector<int> outcomes = ClassOutcome().match(schema, find).outcomes;
    const Column category = asCategory(*event, otherEndings);
    const std::vector<int> other = matchValues(category.values, otherEndings);
    for (std::size_t row = 0; row < outcomes.size(); ++row) {
        if (category.codes[row] >= 0 && other[category.codes[row]] >= 0)
            outcomes[row] = 1 - schema.positive;
    }
    std::vector<double> times(outcomes.size(), undefined);
    const TimeColumns columns{find(time), start.empty() ? nullptr : find(start),
                              eventDate.empty() ? nullptr : find(eventDate)};
    if (columns.end && (columns.start || start.empty()) && (columns.eventDate || eventDate.empty()))
        times = timesOfRows(columns, outcomes, schema.positive).value_or(times);
    return rowsWithTimes(std::move(outcomes), std::move(times));
}

void SurvivalOutcome::save(Json &object) const
{
    object["survival"] = {{"horizon", horizon},
                          {"time", time},
                          {"start", start},
                          {"unit", unit},
                          {"otherEndings", otherEndings}};
    if (std::isfinite(reach))
        object["survival"]["reach"] = reach;
    if (!eventDate.empty())
        object["survival"]["eventDate"] = eventDate;
}

Result<Outcome> SurvivalOutcome::load(const Json &object) const
{
    const Json &saved = object.at("survival");
    auto own = std::make_shared<SurvivalOutcome>(saved.at("horizon").get<double>(),
                                                 saved.at("time").get<std::string>(),
                                                 saved.at("start").get<std::string>());
    saved.at("unit").get_to(own->unit);
    saved.at("otherEndings").get_to(own->otherEndings);
    own->reach = saved.value("reach", own->reach);
    own->eventDate = saved.value("eventDate", "");
    if (!(own->horizon > 0 && own->horizon <= own->reach))
        return fail("The file is damaged: its horizon is not within the follow-up.");
    return Outcome(std::move(own));
}

Outcome SurvivalOutcome::at(double otherHorizon) const
{
    auto moved = std::make_shared<SurvivalOutcome>(*this);
    moved->horizon = otherHorizon;
    return Outcome(std::move(moved));
}

OutcomeKind::Baseline SurvivalOutcome::baseline(const Cases &scored) const
{
    return {"Always the average risk", {1 - KaplanMeier(followUpsOf(scored)).at(horizon).survival}};
}

OutcomeKind::AnswerColumns SurvivalOutcome::answerColumns(const Schema &, const Predictions &predictions,
                                                          double) const
{
    return singleAnswerColumns("risk", predictions);
}

std::string SurvivalOutcome::timeInWords() const
{
    if (unit.empty())
        return start.empty() ? "Follow-up (" + time + ")" : "Time from " + start;
    return asOpening(unit) + (start.empty() ? " of follow-up" : " from " + start);
}

std::string SurvivalOutcome::spanInWords(double span) const
{
    if (isWholeYears(span, unit))
        return fmt::format("{} years", std::floor(span / daysOfYear));
    const std::string number = formatNumber(span, 6);
    return unit.empty() ? "time " + number : number + " " + unit.substr(0, unit.size() - (span == 1));
}

SurvivalOutcome SurvivalOutcome::asShown() const
{
    SurvivalOutcome shown = *this;
    if (isWholeYears(horizon, unit)) {
        shown.unit = "years";
        shown.horizon = std::floor(horizon / daysOfYear);
        shown.reach *= shown.horizon / horizon;
    }
    return shown;
}

std::string SurvivalOutcome::scoresInWords(const std::string &, int) const
{
    return fmt::format("Concordance is Harrell's. Uno's, AUC and the Brier score are at the horizon, {}, and "
                       "weighted for censoring.",
                       spanInWords(horizon));
}

std::string SurvivalOutcome::answerInWords(const Schema &schema) const
{
    const std::string &label = schema.classLabels[schema.positive];
    const bool isSign = areMereSigns({label}) || affirmingSign(schema.classLabels);
    const std::string event = !isSign ? label
                              : polarityOf(schema.outcome) > 0 && foldCase(schema.outcome) != "event"
                                  ? schema.outcome
                                  : "the event";
    const bool isDeath = isAmong(foldCase(event), {"died", "dead", "deceased"});
    return fmt::format("Risk of {} by {}", isDeath ? "death" : event, spanInWords(horizon));
}

std::string SurvivalOutcome::casesInWords(const Cases &cases) const
{
    const std::vector<FollowUp> followUps = followUpsOf(cases);
    const long events = std::ranges::count(followUps, true, &FollowUp::hadEvent);
    std::string words = fmt::format("{}, {} censored", counted(events, "event"), cases.size() - events);
    // Rounded, since a median is one patient's time.
    const SurvivalOutcome shown = asShown();
    if (const double median =
            KaplanMeier(followUps, KaplanMeier::Censoring).median() * shown.horizon / horizon;
        median > 0)
        words += fmt::format(", median follow-up about {}{}",
                             formatNumber(roundedTo(median, roundStep(median / 10)), 6),
                             unit.empty() ? "" : " " + shown.unit);
    return words;
}

} // namespace hunch
