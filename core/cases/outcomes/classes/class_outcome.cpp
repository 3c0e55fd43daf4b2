#include "core/cases/outcomes/classes/class_outcome.h"

#include "core/base/text.h"
#include "core/cases/outcomes/classes/class_measures.h"
#include "core/cases/outcomes/classes/classes.h"
#include "core/cases/screening/stray_classes.h"
#include "core/table/conversion.h"
#include "core/table/written_values.h"

namespace hunch {

ClassOutcome::ClassOutcome()
    : OutcomeKind(
          {.id = "classes", .words = "classes", .regression = "logistic-plain", .givesProbabilities = true})
{
    namespace of = classMeasure;
    measures = {&of::accuracy, &of::balancedAccuracy, &of::auc,        &of::logLoss,
                &of::brier,    &of::sensitivity,      &of::specificity};
    usual = &of::auc;
    error = &of::accuracy;
    loss = &of::logLoss;
    headline = {error, usual, loss};
    bySubgroup = {error, usual, &of::sensitivity, &of::specificity};
    views = {"call-scores",       "risk-scores",    "roc",     "precision-recall", "calibration",
             "calibration-table", "decision-curve", "risks",   "confusion",        "thresholds",
             "threshold-table",   "rejection",      "mistakes"};
}

Result<Cases::Rows> ClassOutcome::read(const Dataset &dataset, const Column &column, const Roles &roles,
                                       const std::vector<std::string> &states, Schema &schema,
                                       Notices &notices) const
{
    HUNCH_TRY(const Classes classes, classesOf(column, states));
    HUNCH_CHECK(checkStrayClasses(dataset, column, classes, states));
    schema.classes = classes.names;
    for (const std::string &name : classes.names) {
        const auto label = roles.classLabels.find(name);
        const std::string &word =
            label == roles.classLabels.end() || label->second.empty() ? name : label->second;
        if (std::ranges::find(schema.classLabels, word) != schema.classLabels.end())
            return fail("Two classes would both be called {}. Give each a label of its own.",
                        quotedCell(word));
        schema.classLabels.push_back(word);
    }
    if (!roles.positive.empty()) {
        HUNCH_TRY(schema.positive, findClass(schema.classes, schema.classLabels, roles.positive));
        return Cases::Rows{classes.ofRow};
    }
    const PositiveClass positive = suggestPositive(classes, roles.classLabels);
    schema.positive = positive.index;
    if (classes.names.size() == 2 || !positive.isGuess)
        notices.push_back(fmt::format(
            "{} is taken as the positive class{}.", quotedCell(schema.classLabels[schema.positive]),
            positive.isGuess && classes.counts[0] != classes.counts[1] ? ", being the rarer" : ""));
    return Cases::Rows{classes.ofRow};
}

Cases::Rows ClassOutcome::match(const Schema &schema, const ColumnFinder &find) const
{
    const Column category = asCategory(*find(schema.outcome), schema.classes);
    const std::vector<int> named = matchValues(category.values, schema.classes);
    const std::vector<int> labelled = matchValues(category.values, schema.classLabels);
    Cases::Rows rows;
    for (const int code : category.codes)
        rows.outcomes.push_back(code < 0 ? -1 : named[code] < 0 ? labelled[code] : named[code]);
    return rows;
}

OutcomeKind::Baseline ClassOutcome::baseline(const Cases &scored) const
{
    std::vector<double> shares;
    for (const int count : scored.classCounts())
        shares.push_back(ratio(count, scored.size()));
    const auto commonest = std::ranges::max_element(shares) - shares.begin();
    return {fmt::format("Always “{}”", scored.schema().classLabels[commonest]), shares};
}

OutcomeKind::AnswerColumns ClassOutcome::answerColumns(const Schema &schema, const Predictions &predictions,
                                                       double leastCertainty) const
{
    AnswerColumns columns;
    columns.emplace_back("prediction", [&, leastCertainty](int row) {
        const int likeliest = predictions.likeliest(row);
        return predictions.row(row)[likeliest] >= leastCertainty ? schema.classes[likeliest]
                                                                 : std::string("too uncertain to call");
    });
    const auto addForClasses = [&](std::string_view prefix, const std::vector<double> &values) {
        for (int c = 0; c < schema.classCount() && (!values.empty() || prefix == "p"); ++c)
            columns.emplace_back(fmt::format("{}({})", prefix, schema.classes[c]),
                                 [&values, &schema, c](int row) {
                                     return values[std::size_t(row) * schema.classCount() + c];
                                 });
    };
    addForClasses("p", predictions.values);
    addForClasses("low", predictions.low);
    addForClasses("high", predictions.high);
    return columns;
}

std::string ClassOutcome::scoresInWords(const std::string &positiveClass, int classCount) const
{
    return positiveClassInWords(positiveClass, classCount) +
           (classCount > 2 ? " AUC is the mean over the classes." : "");
}

std::string positiveClassInWords(const std::string &positiveClass, int classCount)
{
    return fmt::format("Positive class: {}{}.", positiveClass, classCount > 2 ? ", against all others" : "");
}

} // namespace hunch
