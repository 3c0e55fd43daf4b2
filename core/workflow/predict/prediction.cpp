#include "core/workflow/predict/prediction.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/cases/outcomes/classes/metrics.h"
#include "core/cases/outcomes/outcome_kind.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/cases/shaping/lineage.h"
#include "core/learning/prevalence.h"
#include "core/table/written_values.h"
#include "core/workflow/analyses.h"
#include "core/workflow/hand_on/hand_on.h"

#include <atomic>
#include <numeric>

namespace hunch {
namespace {

void addFlag(std::string &flags, const std::string &flag)
{
    flags += flags.empty() ? flag : "; " + flag;
}

std::vector<std::string> flagsOfCases(const Model &model, const Cases &cases,
                                      std::span<const UnreadCell> unread)
{
    std::vector<std::string> flags(cases.size());
    for (const UnreadCell &cell : unread) {
        if (cell.feature < 0)
            continue;
        const Feature &feature = model.schema->features[cell.feature];
        addFlag(flags[cell.row],
                fmt::format("{} \"{}\" {} and counts as {}", feature.name, cell.text,
                            feature.isCategory() ? "is new to the model" : "cannot be read as a measurement",
                            feature.pooledValue < 0    ? "empty"
                            : model.trainingCases == 0 ? "any other value"
                                                       : "a rare value"));
    }
    std::vector<char> hasValue(cases.size());
    for (int f = 0; f < cases.featureCount(); ++f) {
        const Feature &feature = model.schema->features[f];
        const ValueRange range = model.ranges[f];
        const std::span<const float> column = cases.column(f);
        const float forBlank = feature.blankIsValue ? float(feature.values.size() - 1) : blankValue;
        for (std::size_t i = 0; i < column.size() && feature.blanksOf.empty(); ++i) {
            const float value = column[i];
            if (!isBlank(value) && value != forBlank)
                hasValue[i] = 1;
            if (!range.isEmpty() && (value < range.least || value > range.greatest))
                addFlag(flags[i], fmt::format("{} is outside the training range ({} to {})", feature.name,
                                              formatNumber(range.least, 4), formatNumber(range.greatest, 4)));
        }
    }
    for (int i = 0; i < cases.size(); ++i) {
        if (!hasValue[i] && flags[i].empty())
            flags[i] = "no value is given";
    }
    return flags;
}

Predictions atUsage(Predictions predictions, const Model &model, const Usage &usage)
{
    if (!usage.prevalence)
        return predictions;
    return atPrevalence(std::move(predictions), model.schema->positive, trainingPrevalence(model),
                        *usage.prevalence);
}

Result<Predictions> predictInPieces(const Model &model, const Cases &cases, const Task &task)
{
    constexpr int pieceSize = 2048;
    std::vector<Predictions> pieces((cases.size() + pieceSize - 1) / pieceSize);
    std::atomic<long> done = 0;
    HUNCH_CHECK(parallelTry(int(pieces.size()), [&](int piece) {
        std::vector<int> rows(std::min(pieceSize, cases.size() - piece * pieceSize));
        std::iota(rows.begin(), rows.end(), piece * pieceSize);
        pieces[piece] = model.predictWithIntervals(cases.subset(rows));
        task.report("Scoring: case", done += std::ssize(rows), cases.size());
        return task.proceed();
    }));
    Predictions all(0, model.schema->kind->width(*model.schema));
    for (const Predictions &piece : pieces) {
        for (const auto part : {&Predictions::values, &Predictions::low, &Predictions::high})
            (all.*part).insert((all.*part).end(), (piece.*part).begin(), (piece.*part).end());
    }
    return all;
}

/// Without training cases nothing says what a blank, or a term without a value, might be.
void markUnanswerable(Scores &scores, const Model &model, const Cases &cases)
{
    const bool cannotFill = model.trainingCases == 0 && !model.predictor->sumsOverBlanks();
    const auto mark = [&](int row, const std::string &flag) {
        addFlag(scores.flags[row], flag);
        Predictions &all = scores.predictions;
        for (std::vector<double> *part : {&all.values, &all.low, &all.high}) {
            if (cannotFill && !part->empty())
                std::fill_n(part->begin() + long(row) * all.width, all.width, undefined);
        }
    };
    for (const int row : model.predictor->undefinedCases(cases))
        mark(row, "a term of the equation has no value, as at the logarithm of 0");
    for (int f = 0; cannotFill && f < cases.featureCount(); ++f) {
        for (int row = 0; row < cases.size(); ++row) {
            if (isBlank(cases.value(row, f)))
                mark(row, model.schema->features[f].name + " is needed by a model that has seen no case");
        }
    }
}

Result<Scores> scoreCases(const Model &model, const Cases &cases, std::span<const UnreadCell> unread,
                          const Usage &usage, const Task &task)
{
    if (usage.threshold && model.schema->kind->id == "number")
        return fail("A threshold is a risk, so it does not apply to {}.", model.schema->kind->words);
    if (usage.leastCertainty > 0 && !model.schema->kind->givesProbabilities)
        return fail("A least certainty does not apply to {}.", model.schema->kind->words);
    if (usage.prevalence && !model.schema->kind->givesProbabilities)
        return fail("A prevalence does not apply to {}.", model.schema->kind->words);
    if (usage.prevalence && !(trainingPrevalence(model) > 0 && trainingPrevalence(model) < 1))
        return fail("A prevalence cannot be applied: the model was not trained on cases both of the positive "
                    "class and of another.");
    HUNCH_TRY(Predictions predictions, predictInPieces(model, cases, task));
    Scores scores{atUsage(std::move(predictions), model, usage), flagsOfCases(model, cases, unread)};
    markUnanswerable(scores, model, cases);
    return scores;
}

/// The case once for each of `features`, with that value left empty.
Cases withEachLeftEmpty(const Cases &one, std::span<const int> features)
{
    const Cases copies = one.subset(std::vector<int>(features.size()));
    std::vector<std::pair<int, Cases::Values>> columns;
    for (std::size_t i = 0; i < features.size(); ++i) {
        columns.emplace_back(features[i], Cases::Values(features.size(), one.value(0, features[i])));
        columns.back().second[i] = blankValue;
    }
    return copies.withColumns(std::move(columns));
}

Result<std::vector<Influence>> influencesOn(const Model &model, const Cases &one, int shownClass,
                                            const Usage &usage, const Task &task)
{
    const auto risksFor = [&](const Cases &cases) {
        return risksOf(atUsage(model.predict(cases), model, usage), shownClass);
    };
    const double risk = risksFor(one).front();
    std::vector<Influence> influences;
    std::vector<int> given;
    for (int f = 0; f < one.featureCount(); ++f) {
        if (!isBlank(one.value(0, f)))
            given.push_back(f);
    }
    constexpr std::size_t batch = 32;
    for (std::size_t first = 0; first < given.size(); first += batch) {
        HUNCH_CHECK(task.proceed());
        const auto features = std::span(given).subspan(first, std::min(batch, given.size() - first));
        const std::vector<double> risks = risksFor(withEachLeftEmpty(one, features));
        for (std::size_t i = 0; i < features.size(); ++i) {
            const Feature &feature = one.schema().features[features[i]];
            const float value = one.value(0, features[i]);
            const std::string shown =
                feature.isCategory() ? feature.values[int(value)] : formatNumber(value, 5);
            influences.push_back(
                {fmt::format("{} = {}{}{}", feature.label.empty() ? feature.name : feature.label, shown,
                             feature.unit.empty() ? "" : " ", feature.unit),
                 risk - risks[i]});
        }
    }
    std::ranges::stable_sort(influences, std::greater(),
                             [](const Influence &each) { return std::abs(each.change); });
    return influences;
}

} // namespace

Parameters predictionParameters()
{
    return {
        thresholdParameter(),
        prevalenceParameter(),
        {.key = "certainty",
         .title = "Least certainty",
         .help =
             "A case whose likeliest class has a lower probability than this, such as 0.8, is too uncertain "
             "to call. With 0 every case is called.",
         .defaultValue = "0",
         .maximum = 1},
        {.key = "horizon",
         .title = "Horizon",
         .help = "The time by which the risk of the event is told. Auto is the model's own.",
         .defaultValue = std::string(automatic),
         .maximum = 1e15}};
}

bool appliesToPrediction(const std::string &key, const Outcome &kind)
{
    const bool isSurvival = kind.as<SurvivalOutcome>() != nullptr;
    return key == "horizon" ? isSurvival : kind->givesProbabilities || (isSurvival && key == "threshold");
}

AnalysisEntry predictEntry()
{
    return {"predict", predictionParameters()};
}

Result<Usage> Usage::from(const SettingValues &values, const ModelCard &card)
{
    HUNCH_TRY(const Settings settings, Settings::resolve(predictionParameters(), values));
    return Usage{values.contains("prevalence") ? statedPrevalence(values) : card.prevalence,
                 settings.number("certainty"),
                 values.contains("threshold") ? statedThreshold(values) : card.threshold,
                 settings.isAutomatic("horizon") ? std::nullopt : std::optional(settings.number("horizon"))};
}

bool Usage::reachesThreshold(const Schema &schema, const Predictions &predictions, int row) const
{
    return threshold && predictions.row(row)[schema.kind->rankedBy(schema)] >= *threshold;
}

int Usage::calledClass(const Schema &schema, const Predictions &predictions, int row) const
{
    if (reachesThreshold(schema, predictions, row))
        return schema.positive;
    std::vector<double> others(predictions.row(row).begin(), predictions.row(row).end());
    if (threshold)
        others[schema.positive] = -1;
    return int(std::ranges::max_element(others) - others.begin());
}

std::string callInWords(const Schema &schema, const Predictions &oneCase, const Usage &usage)
{
    const std::string percent = formatNumber(100 * usage.threshold.value_or(0));
    if (!schema.kind->givesProbabilities)
        return fmt::format("{} the threshold of {}%.",
                           usage.reachesThreshold(schema, oneCase, 0) ? "At or above" : "Below", percent);
    return fmt::format("Called {}, at the threshold of {}%.",
                       schema.classLabels[usage.calledClass(schema, oneCase, 0)], percent);
}

bool Usage::canCall(const Predictions &predictions, int row) const
{
    return threshold || predictions.row(row)[predictions.likeliest(row)] >= leastCertainty;
}

double trainingPrevalence(const Model &model)
{
    return ratio(model.classCounts[model.schema->positive], model.trainingCases);
}

std::string prevalenceInWords(const Model &model, const Usage &usage)
{
    const std::string &positive = model.schema->classLabels[model.schema->positive];
    const std::string trained = formatPercent(trainingPrevalence(model));
    if (model.trainingCases == 0)
        return "For a setting like that of the equation's own patients.";
    if (!usage.prevalence)
        return fmt::format("For a setting like the training cases, where {} are {}.", trained, positive);
    return fmt::format("For a prevalence of {} of {}%; among the training cases it was {}.", positive,
                       formatNumber(100 * *usage.prevalence), trained);
}

ReadOptions readingForScoring(ReadOptions options, const Model &model)
{
    options.keepsEmptyRows = true;
    options.modelColumns = model.schema->modelColumns();
    return options;
}

Result<Scores> scoreTable(const Model &given, const Dataset &table, const Usage &usage, AbsentColumns absent,
                          Units units, const Task &task)
{
    HUNCH_TRY(const Model model, modelAtHorizon(given, usage.horizon));
    Notices notices;
    std::vector<UnreadCell> unread;
    if (hasColumnsOfEquation(model, table))
        absent = AbsentColumns::LeaveBlank;
    HUNCH_TRY(const Cases cases, matchCases(table, model.schema, notices, absent, &unread));
    if (units == Units::Check)
        HUNCH_CHECK(checkUnits(cases, *model.blanks));
    HUNCH_TRY(Scores scores, scoreCases(model, cases, unread, usage, task));
    if (const long flagged = cases.size() - std::ranges::count(scores.flags, std::string()); flagged > 0)
        notices.push_back(
            fmt::format("The column \"flags\" marks {} with unusual or unreadable values, or none.",
                        counted(flagged, "case")));
    if (usage.prevalence)
        notices.push_back(prevalenceInWords(model, usage));
    scores.notices = std::move(notices);
    return scores;
}

OutputTable scoresAsTable(const Model &model, const Dataset &table, const Scores &scores, const Usage &usage)
{
    const Schema &schema = *model.schema;
    OutputTable output{.rowCount = scores.predictions.size()};
    std::vector<std::function<OutputCell(int)>> columns;
    const auto add = [&](const std::string &name, std::function<OutputCell(int)> cell) {
        output.header.push_back(name);
        columns.push_back(std::move(cell));
    };
    // In a file of a few rows an id looks like any other text, so every column that the model does not read
    // is kept.
    for (const Column &column : table.columns) {
        const bool isInput = schema.findFeature(column.name) || column.kind == ColumnKind::Sequence;
        if (column.kind == ColumnKind::Id || !isInput)
            add(column.name, [&column](int row) { return column.written(row); });
    }
    const std::size_t carried = columns.size();
    if (usage.threshold)
        add("prediction", [&schema, &scores, usage](int row) -> std::string {
            if (std::isnan(scores.predictions.row(row)[0]))
                return {};
            if (schema.kind->givesProbabilities)
                return schema.classes[usage.calledClass(schema, scores.predictions, row)];
            return usage.reachesThreshold(schema, scores.predictions, row) ? "high risk" : "low risk";
        });
    for (auto &[name, cell] : schema.kind->answerColumns(schema, scores.predictions, usage.leastCertainty)) {
        if (!usage.threshold || name != "prediction")
            add(name, std::move(cell));
    }
    if (schema.kind->givesProbabilities && schema.classLabels != schema.classes)
        add("label", [&schema, &scores, usage](int row) {
            const bool isCalled =
                !std::isnan(scores.predictions.row(row)[0]) && usage.canCall(scores.predictions, row);
            return isCalled ? schema.classLabels[usage.calledClass(schema, scores.predictions, row)] : "";
        });
    if (usage.threshold)
        add("threshold", [usage](int) { return *usage.threshold; });
    if (const auto *survival = schema.kind.as<SurvivalOutcome>())
        add("horizon", [by = usage.horizon.value_or(survival->horizon)](int) { return by; });
    if (usage.prevalence)
        add("prevalence", [usage](int) { return *usage.prevalence; });
    add("flags", [&scores](int row) { return scores.flags[row]; });
    // A file that was scored before has columns of these names.
    for (std::size_t i = 0; i < carried; ++i) {
        if (std::ranges::count(output.header, output.header[i]) > 1)
            output.header[i] += " (as given)";
    }
    output.cell = [columns = std::move(columns)](int row, int column) { return columns[column](row); };
    return output;
}

Result<CaseAnswer> answerCase(const Model &given, const TypedCase &cells, const Usage &usage,
                              const Task &task)
{
    HUNCH_TRY(const Model model, modelAtHorizon(given, usage.horizon));
    TypedCase read = cells;
    Schema asked{model.schema->features};
    std::ranges::move(furtherSources(*model.schema), std::back_inserter(asked.features));
    for (auto &[column, typed] : read) {
        // A form's "1,122" has only the training cases to go by.
        const std::optional<int> f = model.schema->decimalComma ? asked.findFeature(column) : std::nullopt;
        const auto number = parseWrittenNumber(trimmed(typed), ',');
        if (f && !asked.features[*f].isCategory() && number && typed.find(',') != std::string::npos)
            typed = fmt::format("{}", number->value);
    }
    const Dataset table = datasetOfOneRow(read);
    Notices notices;
    std::vector<UnreadCell> unread;
    HUNCH_TRY(const Cases one, matchCases(table, model.schema, notices, AbsentColumns::LeaveBlank, &unread));
    CaseAnswer answer;
    HUNCH_TRY(answer.scores, scoreCases(model, one, unread, usage, task));
    if (std::isnan(answer.scores.predictions.values[0]))
        return fail("{}.", answer.scores.flags[0]);
    answer.shownClass = one.classCount() == 2 ? one.schema().kind->rankedBy(one.schema())
                        : usage.threshold     ? one.schema().positive
                                              : answer.scores.predictions.likeliest(0);
    HUNCH_TRY(answer.influences, influencesOn(model, one, answer.shownClass, usage, task));
    if (!model.schema->kind->givesProbabilities) {
        HUNCH_TRY(answer.outlook, outlookOf(model, one, answer.scores.predictions, task));
    }
    return answer;
}

} // namespace hunch
