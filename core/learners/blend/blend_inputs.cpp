#include "core/learners/blend/blend_inputs.h"

#include "core/base/json.h"
#include "core/knowledge/importances/directions.h"
#include "core/knowledge/network/network_binding.h"
#include "core/knowledge/rules/rule_evidence.h"
#include "core/learners/blend/derived_features.h"
#include "core/learners/logistic/regression.h"
#include "core/learners/network_learner.h"

#include <set>

namespace hunch {
namespace {

/// The heads nearest the classes come last, and only so many become features.
constexpr int mostRuleScores = 200;
/// A feature implies a direction if going from its low values to its high ones moves the log-odds this much.
constexpr double leastImpliedEffect = 0.05;

std::vector<Cases::Values> blankColumns(const Cases &like, int count)
{
    return {std::size_t(like.featureCount()), Cases::Values(count, blankValue)};
}

/// Two cases for each feature, in which it alone is known: low in the first, high in the second.
Cases directionProbes(const Cases &cases, std::span<const int> features)
{
    std::vector<Cases::Values> columns = blankColumns(cases, 2 * int(features.size()));
    for (std::size_t f = 0; f < features.size(); ++f) {
        Cases::Values values{0, float(cases.schema().features[features[f]].values.size()) - 1};
        if (!cases.schema().features[features[f]].isCategory())
            values.assign(cases.column(features[f]).begin(), cases.column(features[f]).end());
        std::ranges::sort(values);
        columns[features[f]][2 * f] = values[values.size() / 20];
        columns[features[f]][2 * f + 1] = values.rbegin()[std::ssize(values) / 20];
    }
    return {cases.sharedSchema(), std::move(columns), {.outcomes = std::vector(2 * features.size(), -1)}};
}

std::vector<int> featuresInRules(const RuleSet &rules)
{
    std::set<int> features;
    for (const Rule &rule : rules.rules) {
        forEachCondition(rule.body, [&](const Condition &condition) {
            if (condition.test >= 0)
                features.insert(condition.feature);
        });
    }
    return {features.begin(), features.end()};
}

/// Gives each of the features that has no sign the one that `evidenceFor` implies.
void addSigns(std::vector<int> &signs, std::vector<int> features, const Cases &cases,
              const std::function<LogOdds(const Cases &)> &evidenceFor)
{
    std::erase_if(features, [&](int f) { return signs[f] != 0 || !hasOneAxis(cases.schema().features[f]); });
    if (features.empty())
        return;
    const Predictions probes = probabilitiesOf(evidenceFor(directionProbes(cases, features)));
    const auto logOddsAt = [&](int probe) {
        const double probability = std::clamp(probes.row(probe)[cases.schema().positive], 1e-12, 1 - 1e-12);
        return std::log(probability / (1 - probability));
    };
    for (int f = 0; f < std::ssize(features); ++f) {
        const double effect = logOddsAt(2 * f + 1) - logOddsAt(2 * f);
        signs[features[f]] = int(effect > leastImpliedEffect) - int(effect < -leastImpliedEffect);
    }
}

Cases withScores(const Cases &cases, std::vector<Cases::Values> columns)
{
    std::vector<Feature> features(columns.size());
    for (std::size_t c = 0; c < columns.size(); ++c)
        features[c].name = fmt::format("(score {})", c);
    return columns.empty() ? cases : cases.withFeatures(features, std::move(columns));
}

} // namespace

FitRequest partOfBlend(FitRequest request, const Cases &cases)
{
    request.cases = cases;
    request.task = request.task.quiet();
    request.watch = {};
    return request;
}

Result<BlendInputs> BlendInputs::fit(const FitRequest &request)
{
    const Cases &cases = request.cases;
    const Guidance guidance = Guidance::of(request.knowledge, cases.schema());
    BlendInputs inputs;
    inputs.m_straightening = fitStraightening(cases);
    HUNCH_CHECK(request.task.proceed());
    inputs.m_rulesSeeBlanks = cases.size() == 0;
    if (RuleScorer rules = RuleScorer::fit(*request.knowledge.pooled<RulesText>(), cases);
        !rules.rules().rules.empty())
        inputs.m_rules = std::move(rules);
    const NetworkBinding binding = bindNetwork(*request.knowledge.pooled<Network>(), cases.schema());
    if (binding.canPredict()) {
        HUNCH_TRY(inputs.m_network, fitNetwork(partOfBlend(request, cases.subset({}))));
    }
    inputs.m_signs = guidance.signs;
    if (cases.size() < 2)
        return inputs;

    if (inputs.m_network) {
        std::vector<int> features;
        for (const int node : binding.inputNodes())
            features.push_back(binding.nodes[node].feature);
        addSigns(inputs.m_signs, features, cases,
                 [&](const Cases &probes) { return inputs.networkEvidence(probes); });
    }
    if (inputs.m_rules)
        addSigns(inputs.m_signs, featuresInRules(inputs.m_rules->rules()), cases,
                 [&](const Cases &probes) { return ruleLikelihoodRatios(*inputs.m_rules, probes); });
    for (int f = 0; f < cases.featureCount(); ++f)
        inputs.m_signs[f] *= guidance.importances[f] > 0;
    if (std::ranges::any_of(inputs.m_signs, std::identity()))
        inputs.fitDirectionScore(straightened(cases, inputs.m_straightening), guidance);
    return inputs;
}

/// A sum with the stated signs and no fitted weight is hard to beat on few cases (Dawes 1979).
void BlendInputs::fitDirectionScore(const Cases &straight, const Guidance &guidance)
{
    std::vector<int> features;
    for (int f = 0; f < straight.featureCount(); ++f) {
        if (m_signs[f] != 0)
            features.push_back(f);
    }
    m_directed = Encoding::fit(straight, features, Scaling::Tempered,
                               guidance.signedValues.empty() ? OrderAs::Rank : OrderAs::RankAndValues);
    m_directionWeights = Matrix::Zero(m_directed.width() + 1, 1);
    double ifUnrelated = 0;
    for (const Encoding::Entry &entry : m_directed.entries()) {
        const int input = guidance.signedInput(entry);
        if (input < 0)
            continue;
        const double weight = m_signs[entry.feature] * std::pow(guidance.importances[entry.feature], 2);
        // Two values lie two standard deviations apart.
        m_directionWeights(input, 0) = entry.isCategory ? 2 * weight : weight;
        ifUnrelated += weight * weight;
    }
    const Matrix scores = linearLogOdds(m_directed.encode(straight), m_directionWeights, 1);
    m_directionWeights(m_directed.width(), 0) = -scores.mean();
    m_directionWeights /= std::sqrt((centred(scores).squaredNorm() + ifUnrelated) / straight.size());
}

std::vector<double> BlendInputs::classPrior(const Cases &cases) const
{
    std::vector<double> prior(cases.classCount(), 1.0 / cases.classCount());
    if (m_network)
        prior = m_network->predict({cases.sharedSchema(), blankColumns(cases, 1), {.outcomes = {-1}}}).values;
    for (double &probability : prior)
        probability = std::max(probability, leastNetworkProbability);
    return prior;
}

LogOdds BlendInputs::networkEvidence(const Cases &cases) const
{
    const RowVector logPrior = asRow(classPrior(cases)).array().log();
    return logOddsOf(m_network->predict(cases), leastNetworkProbability).rowwise() - logPrior;
}

BlendCases BlendInputs::apply(const Cases &cases) const
{
    const Cases straight = straightened(cases, m_straightening);
    BlendCases result{.cases = withComposition(straight), .firstComposition = cases.featureCount()};
    result.firstRuleScore = result.cases.featureCount();
    const Cases forRules = m_rules && !m_rulesSeeBlanks ? cases.withBlanksForgotten() : cases;
    std::vector<Cases::Values> scores =
        m_rules ? m_rules->headScores(forRules) : std::vector<Cases::Values>();
    scores.erase(scores.begin(), scores.end() - std::min<long>(mostRuleScores, std::ssize(scores)));
    result.firstEvidence = result.firstRuleScore + int(scores.size());

    const auto add = [&](const Evidence &evidence, const LogOdds &logOdds) {
        result.evidence.push_back(evidence);
        for (int k = 0; k < logOdds.cols(); ++k)
            asRow(scores.emplace_back(logOdds.rows())) = logOdds.col(k).cast<float>();
    };
    if (m_rules && m_rules->rules().namesAClass()) {
        // Conditions overlap, so their ratios overstate.
        add({"rules", {0.8, 0.4}}, ruleLikelihoodRatios(*m_rules, forRules));
        // A rule that holds multiplies the odds by about 5.
        add({"rules", {1.5, 1}}, ruleVerdicts(m_rules->rules(), forRules));
    }
    if (m_network)
        add({"network", {1, 0.3}}, networkEvidence(cases));
    if (m_directed.width() > 0) {
        LogOdds directions = LogOdds::Zero(cases.size(), cases.classCount());
        directions.col(cases.schema().positive) =
            linearLogOdds(m_directed.encode(straight), m_directionWeights, 1);
        // For each standard deviation; that is an AUC of about 0.83.
        add({"directions", {1.5, 1}}, directions);
    }
    result.cases = withScores(result.cases, std::move(scores));
    return result;
}

Json BlendInputs::toJson() const
{
    Json json{{"straightening", m_straightening}, {"rulesSeeBlanks", m_rulesSeeBlanks}};
    if (m_rules)
        json["rules"] = m_rules->toJson();
    if (m_network)
        json["network"] = m_network->save();
    if (m_directed.width() > 0)
        json["directions"] = {{"inputs", m_directed.toJson()}, {"weights", valuesOf(m_directionWeights)}};
    return json;
}

Result<BlendInputs> BlendInputs::fromJson(const Json &json, const Schema &schema)
{
    BlendInputs inputs;
    inputs.m_straightening = numbersFromJson(json.at("straightening"), schema.featureCount());
    inputs.m_rulesSeeBlanks = json.at("rulesSeeBlanks");
    if (json.contains("rules")) {
        HUNCH_TRY(inputs.m_rules, RuleScorer::fromJson(json.at("rules"), schema));
    }
    if (json.contains("network")) {
        HUNCH_TRY(inputs.m_network, loadNetwork(json.at("network"), schema));
    }
    if (json.contains("directions")) {
        const Json &directions = json.at("directions");
        HUNCH_TRY(inputs.m_directed, Encoding::fromJson(directions.at("inputs"), schema));
        inputs.m_directionWeights =
            matrixFromJson(directions.at("weights"), inputs.m_directed.width() + 1, 1);
    }
    return inputs;
}

} // namespace hunch
