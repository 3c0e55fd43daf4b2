#include "core/workflow/model/model_effects.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/small_groups.h"
#include "core/knowledge/equations/bound_equation.h"
#include "core/knowledge/equations/published_equation.h"
#include "core/knowledge/importances/effects.h"
#include "core/learners/catalogue.h"
#include "core/workflow/knowledge/knowledge_check.h"
#include "core/workflow/model/model_probes.h"
#include "core/workflow/model/project_model.h"

namespace hunch {
namespace {

/// By feature: the index of a category's reference, or the units of a number.
using References = std::map<int, double>;

/// A name may itself hold "=".
std::optional<std::pair<int, std::string>> splitReference(const std::string &line, const Schema &schema)
{
    for (std::size_t at = line.find('='); at != std::string::npos; at = line.find('=', at + 1)) {
        if (const auto feature = schema.findFeature(trimmed(std::string_view(line).substr(0, at))))
            return std::pair(*feature, std::string(trimmed(std::string_view(line).substr(at + 1))));
    }
    return {};
}

Result<double> readReference(const Feature &feature, const std::string &value)
{
    if (feature.isCategory()) {
        if (const auto index = findName(feature.values, value))
            return double(*index);
        return failUsage("{} has no value \"{}\". It has {}.", feature.name, value,
                         listInWords(feature.values));
    }
    const double units = parseTypedNumber(value).value_or(0);
    if (!(units > 0))
        return failUsage("{} is a number, so give the units that its effect is for, such as 10.",
                         feature.name);
    return units;
}

/// Lines that no longer fit the data are passed over.
References referencesIn(const std::string &setting, const Schema &schema)
{
    References references;
    for (const std::string &line : splitList(setting, '\n')) {
        const auto parts = splitReference(line, schema);
        if (const auto value = parts ? readReference(schema.features[parts->first], parts->second) : fail(""))
            references[parts->first] = *value;
    }
    return references;
}

/// One effect, as the step from one value of its input to another.
struct EffectStep {
    InputEffect effect;
    float from = 0;
    float to = 0;
    /// Of a number, a shorter step that tells whether its effect is curved.
    float partWay = 0;
    /// The input's spread among the cases, in its units; of a category's value, that of its indicator.
    double spread = 0;
};

double deviationOf(const std::vector<double> &values)
{
    return values.size() < 2 ? 0 : std::sqrt(meanScore(values).variance * double(values.size()));
}

EffectStep stepOfNumber(const Cases &cases, int f)
{
    std::vector<float> known = sortedKnown(cases.column(f));
    if (known.empty())
        known = {0};
    EffectStep step{{f}};
    for (const double tail : {0.25, 0.05, 0.0}) {
        if (step.from == step.to)
            step = {{f}, float(quantileOf(known, tail)), float(quantileOf(known, 1 - tail))};
    }
    step.partWay = std::lerp(step.from, step.to, 0.4F);
    const double span = double(step.to) - step.from;
    // A long tail would overstate it. The quartiles of a normal are 1.35 deviations apart.
    step.spread = std::min(deviationOf({known.begin(), known.end()}), span / 1.35);
    // The power of ten within the quartiles: 10 years, 1 child, 0.1 mmol/l.
    step.effect.per = span > 0 ? std::pow(10, std::floor(std::log10(span) + 1e-6)) : 1;
    if (std::ranges::all_of(known, [](float value) { return value == std::round(value); }))
        step.effect.per = std::max(step.effect.per, 1.0);
    return step;
}

Estimate statedEffect(const std::vector<BoundEffect> &stated, int feature, int value, int against)
{
    for (const BoundEffect &effect : stated) {
        const bool isSame = effect.value == value && effect.against == against;
        if (effect.feature == feature && (isSame || (effect.value == against && effect.against == value)))
            return normalInterval(isSame ? effect.mean : -effect.mean, effect.spread * effect.spread);
    }
    return {};
}

int statedSignOf(const std::vector<Lean> &leans, int value, int against)
{
    int sum = 0;
    for (const Lean &lean : leans)
        sum += lean.sign * (lean.value < 0 ? (value >= against ? 1 : -1)
                                           : (lean.value == value) - (lean.value == against));
    return std::clamp(sum, -1, 1);
}

std::vector<EffectStep> effectSteps(const Cases &cases, const Importances &importances, References references)
{
    const Schema &schema = cases.schema();
    const std::vector<BoundEffect> stated = boundEffects(importances, schema);
    const std::vector<Importance> byFeature = importancesByFeature(importances, schema);
    for (const BoundEffect &effect : stated) {
        if (effect.against >= 0)
            references.try_emplace(effect.feature, effect.against);
    }
    std::vector<EffectStep> steps;
    for (int f = 0; f < schema.featureCount(); ++f) {
        const Feature &feature = schema.features[f];
        const auto add = [&](EffectStep step, int value, int against) {
            step.effect.stated = statedEffect(stated, f, value, against);
            step.effect.statedSign = statedSignOf(leansOf(byFeature[f], feature), value, against);
            if (step.from != step.to)
                steps.push_back(std::move(step));
        };
        if (!feature.isCategory()) {
            EffectStep step = stepOfNumber(cases, f);
            step.effect.per = references.try_emplace(f, step.effect.per).first->second;
            add(std::move(step), -1, -1);
            continue;
        }
        const std::vector<int> counts = countsOfCodes(cases.column(f), feature.values.size());
        const auto firstSeen = std::ranges::find_if(counts, [](int count) { return count > 0; });
        const int against =
            int(references.try_emplace(f, firstSeen == counts.end() ? 0 : firstSeen - counts.begin())
                    .first->second);
        for (int value = 0; value < std::ssize(counts); ++value) {
            const double share = ratio(counts[value], cases.size());
            // Nothing is learned from a pool of rare values that is itself too small to describe.
            if (value != against &&
                counts[value] >= (value == feature.pooledValue ? leastCasesToDescribe : 1))
                add({{f, feature.values[value], feature.values[against]},
                     float(against),
                     float(value),
                     0,
                     std::sqrt(share * (1 - share))},
                    value, against);
        }
    }
    return steps;
}

/// Of a weighted sum of the equation's coefficients.
MeanScore contrastOf(const ModelEquation &equation,
                     const std::vector<std::pair<std::size_t, double>> &weights)
{
    const std::size_t count = equation.terms.size();
    MeanScore sum{0, equation.covariance.empty() ? undefined : 0,
                  equation.degreesOfFreedom >= 1 ? int(std::lround(equation.degreesOfFreedom))
                                                 : normalFreedom};
    for (const auto &[term, weight] : weights) {
        sum.value += weight * equation.terms[term].coefficient;
        if (equation.covariance.size() == count * count) {
            for (const auto &[other, otherWeight] : weights)
                sum.variance += weight * otherWeight * equation.covariance[term * count + other];
        } else if (!equation.covariance.empty()) {
            sum.variance += weight * weight * equation.covariance[term];
        }
    }
    return sum;
}

/// Fills in the coefficients of some steps, from the model's score at the three values of each.
void measureSteps(std::span<EffectStep> steps, const ModelEffects &all, const Cases &background,
                  const std::optional<BoundEquation> &published)
{
    // An interval this wide, in log-odds or log hazard, comes only from a fit that has run off.
    constexpr double runaway = 40;
    std::vector<InputProbe> probes;
    for (const EffectStep &step : steps) {
        for (const float value : {step.from, step.to, step.effect.value.empty() ? step.partWay : step.to})
            probes.push_back({step.effect.feature, value});
    }
    const Cases probed = probedCases(background, probes);
    const std::vector<double> values =
        all.equation ? all.equation->termValues(probed) : meanScoresOf(*all.model, probed, background.size());
    const std::size_t width = values.size() / probes.size();
    const std::vector<double> stated =
        published ? published->scores(probedCases(typicalCase(background), probes)) : std::vector<double>();
    const auto between = [&](std::size_t from, std::size_t to, double units) {
        std::vector<std::pair<std::size_t, double>> weights;
        for (std::size_t term = 0; term < width; ++term) {
            if (const double change = values[to * width + term] - values[from * width + term]; change != 0)
                weights.emplace_back(term, change / units);
        }
        return all.equation ? contrastOf(*all.equation, weights)
                            : MeanScore{weights.empty() ? 0 : weights[0].second};
    };
    for (std::size_t i = 0; i < steps.size(); ++i) {
        auto &[effect, from, to, partWay, spread] = steps[i];
        const bool isNumber = effect.value.empty();
        const double units = isNumber ? double(to) - from : 1;
        const MeanScore slope = between(3 * i, 3 * i + 1, units);
        effect.coefficient = studentInterval(slope);
        const double reach = (effect.coefficient.high - effect.coefficient.low) * units;
        effect.isEstimable =
            !all.isUnpenalised || ((slope.value != 0 || reach > 0) &&
                                   (reach < runaway || all.model->schema->kind.as<NumberOutcome>()));
        effect.strength = effect.isEstimable ? std::abs(slope.value) * spread : 0;
        // A number's usual values may all lie in one of the equation's bands.
        if (published && std::isnan(effect.stated.value) &&
            std::ranges::count(published->inputs, effect.feature) > 0 &&
            (!isNumber || stated[3 * i + 1] != stated[3 * i]))
            effect.stated.value = (stated[3 * i + 1] - stated[3 * i]) / units;
        if (all.isUnpenalised && effect.isEstimable)
            effect.pValue = studentPValue(slope);
        effect.isCurved = isNumber && std::abs(between(3 * i, 3 * i + 2, double(partWay) - from).value -
                                               slope.value) > 1e-3 * std::abs(slope.value);
    }
}

/// The score of a case at the references, less what its numbers add.
double interceptOf(const ModelEquation &equation, const std::vector<EffectStep> &steps, const Cases &typical)
{
    std::map<int, Cases::Values> starts;
    double score = equation.intercept;
    for (const EffectStep &step : steps) {
        starts[step.effect.feature] = {step.from};
        score -= step.effect.value.empty() ? step.effect.coefficient.value * step.from : 0;
    }
    const std::vector<double> values =
        equation.termValues(typical.withColumns({starts.begin(), starts.end()}));
    for (std::size_t term = 0; term < values.size(); ++term)
        score += values[term] * equation.terms[term].coefficient;
    return score;
}

/// The project's nearest published equation, if its terms are effects on this outcome's scale.
std::optional<BoundEquation> equationOnScale(const Study &study)
{
    const std::vector<KnowledgeSource> sources = equationSources(study.project.knowledge);
    const Result<BoundEquation> bound =
        sources.empty() ? fail("")
                        : BoundEquation::of(sources[0].content<PublishedEquation>()->text, study.schema());
    return bound && bound->hasScaleOf(study.schema()) ? std::optional(*bound) : std::nullopt;
}

/// Says which values of its input get a term's points.
void describePoints(InputEffect &effect, const ModelEquation &equation, std::size_t t, const Cases &typical)
{
    const Feature &feature = typical.schema().features[effect.feature];
    const auto stepsAt = [&](float value) {
        return int(equation.termValues(probedCases(typical, {{effect.feature, value}}))[t]);
    };
    if (!feature.isCategory()) {
        const auto cuts =
            transformed(equation.terms[t].cuts, [](double cut) { return fmt::format("{}", cut); });
        effect.words = fmt::format("{} {} {}{}", titleOf(feature),
                                   stepsAt(std::numeric_limits<float>::lowest()) > 0 ? "<" : "≥",
                                   cuts.size() > 1 ? "each of " : "", joinList(cuts));
        return;
    }
    std::vector<std::string> sides[2];
    std::vector<std::string> scoring;
    for (std::size_t v = 0; v < feature.values.size(); ++v) {
        const int steps = stepsAt(float(v));
        sides[steps > 0].push_back(feature.values[v]);
        if (steps > 0)
            scoring.push_back(feature.values[v] + (steps > 1 ? fmt::format(" (×{})", steps) : ""));
    }
    effect.value = joinList(sides[1]);
    effect.against = joinList(sides[0]);
    effect.words = fmt::format("{}: {}", titleOf(feature), joinList(scoring, " or "));
}

std::vector<InputEffect> termsOfPointScore(const ModelEquation &equation, const Cases &cases)
{
    const Cases typical = typicalCase(cases);
    const std::vector<double> values = equation.termValues(cases);
    const std::size_t count = equation.terms.size();
    std::vector<InputEffect> effects;
    for (std::size_t t = 0; t < count; ++t) {
        const ModelEquation::Term &term = equation.terms[t];
        const auto steps =
            transformed(indicesBelow(cases.size()), [&](int i) { return values[i * count + t]; });
        effects.push_back({.feature = term.feature,
                           .coefficient = {term.coefficient},
                           .strength = std::abs(term.coefficient) * deviationOf(steps),
                           .points = int(std::lround(term.coefficient / equation.perPoint)),
                           .formula = term.formula});
        describePoints(effects.back(), equation, t, typical);
    }
    return effects;
}

/// Each effect's error is its root mean square distance from the true one, by the posterior of the Bayesian
/// regression on the same cases and knowledge: that one's variance, plus the square of the gap between the
/// two.
Result<> addIntervalsOfRegression(ModelEffects &all, const AnalysisRun<ModelEffects> &run,
                                  const EffectOptions &options)
{
    const Schema &schema = run.study.schema();
    std::map<std::pair<int, std::string>, Estimate> byValue;
    const auto isCovered = [&](const InputEffect &effect) {
        return byValue.contains({effect.feature, effect.value});
    };
    // The regression leaves out an input stated to be irrelevant, and the one without knowledge does not.
    for (const std::string &id : {regressionIdOf(schema), std::string(schema.kind->regression)}) {
        HUNCH_TRY(const LearnerChoice regression, chooseLearner(id));
        if ((options.learner.plain && !regression.plain) || std::ranges::all_of(all.effects, isCovered))
            continue;
        const auto others = effectAnalysis.run({run.study, run.results, run.task, {}, Shelf::Aside},
                                               {regression, options.references});
        if (!others)
            return run.task.proceed();
        for (const InputEffect &other : (*others)->effects)
            byValue.try_emplace({other.feature, other.value}, other.coefficient);
    }
    for (InputEffect &effect : all.effects) {
        const Estimate &other = byValue[{effect.feature, effect.value}];
        const double own = effect.coefficient.value;
        const double reach =
            std::hypot(other.high - other.value, normalInterval(0, std::pow(own - other.value, 2)).high);
        effect.coefficient = {own, own - reach, own + reach};
        all.hasIntervalsOfRegression |= !std::isnan(reach);
    }
    return {};
}

Study withoutSealedCases(Study study)
{
    auto data = std::make_shared<StudyData>(*study.data);
    data->all = data->open;
    data->sealed = data->sealedToScore = data->open.subset({});
    data->fingerprint.add("open");
    study.data = std::move(data);
    return study;
}

Result<ModelEffects> computeEffects(const AnalysisRun<ModelEffects> &run, const EffectOptions &options)
{
    const Study &study = run.study;
    if (const int sealed = study.data->sealed.size(); options.openCasesOnly && sealed > 0) {
        // Apart, so that this fit is never taken for the final model.
        ResultStore apart;
        HUNCH_TRY(ModelEffects open, computeEffects({withoutSealedCases(study), apart, run.task}, options));
        open.withheldCases = sealed;
        return open;
    }
    const Cases &cases = study.data->all;
    ModelEffects all;
    HUNCH_TRY(all.model, finalModel(study, options.learner, run.results, run.task));
    all.equation = all.model->predictor->equation(*all.model->schema);
    const Settings &settings = options.learner.settings;
    all.isUnpenalised = all.equation && settings.has("penalty") && settings.numberIfSet("penalty") == 0.0;
    if (all.equation && all.equation->perPoint != 0) {
        all.effects = termsOfPointScore(*all.equation, all.model->blanks->fill(cases));
        all.intercept = all.equation->intercept;
        return all;
    }

    std::vector<EffectStep> steps = effectSteps(cases, *study.project.knowledge.pooled<Importances>(),
                                                referencesIn(options.references, cases.schema()));
    const Cases background =
        all.equation ? typicalCase(cases) : backgroundCases(*all.model, cases, 3 * steps.size());
    const std::optional<BoundEquation> published =
        options.learner.learner->id == "published" ? std::nullopt : equationOnScale(study);
    constexpr std::size_t batch = 64;
    for (std::size_t first = 0; first < steps.size(); first += batch) {
        HUNCH_CHECK(run.task.proceed());
        run.task.report("Measuring effects: input", long(first), std::ssize(steps));
        measureSteps(std::span(steps).subspan(first, std::min(batch, steps.size() - first)), all, background,
                     published);
    }
    if (all.equation)
        all.intercept = interceptOf(*all.equation, steps, background);
    std::set<int> used;
    for (const EffectStep &step : steps) {
        if (step.effect.strength > 0 || !step.effect.isEstimable)
            used.insert(step.effect.feature);
    }
    for (EffectStep &step : steps) {
        if (used.contains(step.effect.feature))
            all.effects.push_back(std::move(step.effect));
    }
    // Other learners lie far from a regression, as Blend does on letters. That of more classes is no one
    // equation.
    if (!all.equation && options.learner.learner->id == "blend" && cases.classCount() == 2 &&
        std::ranges::none_of(cases.schema().features,
                             [](const Feature &input) { return input.place.has_value(); }))
        HUNCH_CHECK(addIntervalsOfRegression(all, run, options));
    return all;
}

} // namespace

const Analysis<EffectOptions, ModelEffects> effectAnalysis{checkKnowledge, computeEffects};

Result<EffectOptions> EffectOptions::of(const Study &study)
{
    HUNCH_TRY(LearnerChoice learner, projectLearner(study.project));
    return EffectOptions{std::move(learner), modelSetting(study.project, "references")};
}

Fingerprint EffectOptions::inputs(const Study &study) const
{
    return FinalModelOptions{learner}
        .inputs(study)
        .add(references)
        .add(openCasesOnly && study.data->sealed.size() > 0);
}

Result<Project> withReference(Project project, const Schema &schema, const std::string &reference)
{
    const auto given = splitReference(reference, schema);
    if (!given)
        return failUsage("\"{}\" is not COLUMN=VALUE for one of the inputs, {}.", reference,
                         listInWords(schema.featureNames()));
    HUNCH_CHECK(readReference(schema.features[given->first], given->second));
    std::vector<std::string> lines = splitList(modelSetting(project, "references"), '\n');
    std::erase_if(lines, [&](const std::string &line) {
        const auto parts = splitReference(line, schema);
        return parts && parts->first == given->first;
    });
    lines.push_back(reference);
    return withSetting(std::move(project), modelKind, modelParameter("references"), joinList(lines, "\n"));
}

std::vector<int> strongestInputs(const ModelEffects &effects)
{
    std::map<int, double> strengths;
    for (const InputEffect &effect : effects.effects) {
        if (effect.feature >= 0)
            strengths[effect.feature] = std::max(strengths[effect.feature], effect.strength);
    }
    std::vector<int> features = transformed(strengths, [](const auto &entry) { return entry.first; });
    std::ranges::stable_sort(features, std::greater(), [&](int feature) { return strengths[feature]; });
    return features;
}

} // namespace hunch
