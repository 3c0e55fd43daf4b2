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

Result<std::vector<double>> checkedTimes(const Dataset &dataset, const Roles &roles, std::string &unit)
{
    if (roles.time.empty())
        return fail("A time to an event needs the column of follow-up time. Choose one (--time).");
    if (roles.time == roles.outcome || roles.start == roles.outcome || roles.start == roles.time)
        return fail("The event, its time and any start of follow-up need a column each.");
    HUNCH_TRY(const int time, dataset.findColumn(roles.time));
    HUNCH_TRY(const int start, roles.start.empty() ? Result<int>(-1) : dataset.findColumn(roles.start));
    const Column &column = dataset.columns[time];
    HUNCH_TRY(std::vector<double> times,
              followUpTimes(column, start < 0 ? nullptr : &dataset.columns[start]));
    const auto wrong = std::ranges::find_if(times, [](double span) { return span < 0 || std::isinf(span); });
    if (wrong != times.end())
        return fail(
            "{}: the follow-up time in {} is {}, but a time cannot be negative. Correct it, or count it "
            "as missing (--missing).",
            dataset.placeOf(int(wrong - times.begin())), quotedCell(column.name), formatNumber(*wrong, 6));
    if (std::ranges::none_of(times, [](double span) { return span > 0; }))
        return fail("{} holds no time above 0. Choose the column of follow-up time.",
                    quotedCell(column.name));
    unit = timeUnitOf(column);
    return times;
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
    if (!others.empty())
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
    HUNCH_TRY(std::vector<double> times, checkedTimes(dataset, roles, own->unit));
    HUNCH_TRY(std::vector<int> endings,
              readEndings(dataset, column, roles, states, schema, own->otherEndings, notices));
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
    const Column *end = find(time);
    const Column *begin = start.empty() ? nullptr : find(start);
    if (end && (begin || start.empty()))
        times = followUpTimes(*end, begin).value_or(times);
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
    return asciiUpper(unit[0]) + unit.substr(1) + (start.empty() ? " of follow-up" : " from " + start);
}

std::string SurvivalOutcome::spanInWords(double span) const
{
    const std::string number = formatNumber(span, 6);
    return unit.empty() ? "time " + number : number + " " + unit.substr(0, unit.size() - (span == 1));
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
    if (const double median = KaplanMeier(followUps, KaplanMeier::Censoring).median(); median > 0)
        words += fmt::format(", median follow-up about {}{}",
                             formatNumber(roundedTo(median, roundStep(median / 10)), 6),
                             unit.empty() ? "" : " " + unit);
    return words;
}

} // namespace hunch
