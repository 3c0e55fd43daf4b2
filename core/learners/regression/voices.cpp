#include "core/learners/regression/voices.h"

#include "core/base/json.h"
#include "core/cases/outcomes/outcome_kind.h"
#include "core/knowledge/importances/directions.h"
#include "core/learners/regression/likelihood.h"

#include <cmath>

namespace hunch {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Signs of risk tend to occur together, so sound directions agree with the correlations among the inputs,
/// while random ones give a standard normal statistic. This is the Bayes factor of that statistic, for an
/// agreement that is absent, modest or strong. It needs no outcome, and so tells most where cases are few.
double coherenceOf(const VectorXd &signedWeights, const Design &design, const MatrixXd &centred)
{
    constexpr int mostColumns = 200;
    constexpr Eigen::Index mostCases = 2000;
    std::vector<int> directed;
    for (int c = 0; c < signedWeights.size() && std::ssize(directed) < mostColumns; ++c) {
        if (signedWeights[c] != 0)
            directed.push_back(c);
    }
    const MatrixXd part = centred(Eigen::seqN(0, std::min(mostCases, centred.rows())), directed);
    const MatrixXd products = weightedCrossProduct(part, VectorXd::Ones(part.rows()));
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < std::ssize(directed); ++i) {
        for (int j = 0; j < i; ++j) {
            if (design[directed[i]].feature == design[directed[j]].feature ||
                products(i, i) * products(j, j) <= 0)
                continue;
            const double term = signedWeights[directed[i]] * signedWeights[directed[j]] * products(i, j) /
                                std::sqrt(products(i, i) * products(j, j));
            sum += term;
            squares += term * term;
        }
    }
    if (squares <= 0)
        return 1;
    const double z = std::min(4.0, sum / std::sqrt(squares));
    const auto ratioAt = [z](double mean) { return std::exp(z * mean - mean * mean / 2); };
    return 0.25 + 0.4 * ratioAt(1) + 0.35 * ratioAt(2.5);
}

/// A sum with the stated signs and no fitted weight is hard to beat on few cases (Dawes 1979).
Voice voiceOfImportances(const KnowledgeSource &source, const Schema &schema, const Design &design,
                         const MatrixXd &centred)
{
    const Importances &importances = *source.content<Importances>();
    const std::vector<Importance> stated = importancesByFeature(importances, schema);
    const std::vector<double> relative = relativeImportances(importances, schema);
    Voice voice{
        .author = source.author, .aspect = "importances", .effects = boundEffects(importances, schema)};
    VectorXd signs = VectorXd::Zero(std::ssize(design));
    VectorXd weights = signs;
    for (int c = 0; c < std::ssize(design); ++c) {
        const DesignColumn &column = design[c];
        const Feature &feature = schema.features[column.feature];
        if (column.bends || std::ranges::count(voice.effects, column.feature, &BoundEffect::feature) > 0)
            continue;
        const bool isAxis = column.value < 0 || feature.values.size() == 2;
        for (const Lean &lean : leansOf(stated[column.feature], feature))
            signs[c] += lean.value == (isAxis ? -1 : column.value) ? lean.sign : 0;
        weights[c] = relative[column.feature];
    }
    // Whoever gives a ratio with its range has usually read it somewhere.
    voice.credit = voice.effects.empty() ? 1 : 4;
    const VectorXd direction = signs.array() * weights.array().pow(1.5);
    if (direction.isZero(0))
        return voice;
    voice.aspect = "directions";
    voice.credit *= coherenceOf(signs.array() * weights.array().sqrt(), design, centred);
    voice.linear = MatrixXd::Zero(direction.size(), equationsFor(schema));
    voice.linear.col(voice.linear.cols() == 1 ? 0 : schema.positive) = direction;
    return voice;
}

/// Each column's slope on cases whose inputs are drawn independently, which makes those slopes the nearest
/// sum.
MatrixXd nearestSum(const KeptScore &kept, const Design &design, const Cases &cases, Seed seed)
{
    const int draws = int(std::clamp<std::ptrdiff_t>(20 * std::ssize(design), 400, 2000));
    Random random(seed);
    std::vector<Cases::Values> columns(cases.featureCount(), Cases::Values(draws));
    for (int f = 0; f < cases.featureCount(); ++f) {
        const int values = int(cases.schema().features[f].values.size());
        // Now and then any value, since the knowledge may speak of one that no case has.
        for (float &drawn : columns[f])
            drawn = values > 0 && random.below(8) == 0 ? float(random.below(values))
                                                       : cases.value(random.below(cases.size()), f);
    }
    const Cases imagined(cases.sharedSchema(), std::move(columns), {.outcomes = std::vector(draws, -1)});
    MatrixXd inputs = designMatrix(design, imagined);
    MatrixXd scores = kept.columns(imagined);
    scores.rowwise() -= scores.colwise().mean().eval();
    MatrixXd slopes = MatrixXd::Zero(inputs.cols(), scores.cols());
    for (int c = 0; c < std::ssize(design); ++c) {
        const DesignColumn &column = design[c];
        const Feature &feature = cases.schema().features[column.feature];
        if (column.bends || (column.value < 0 && feature.isCategory()))
            continue;
        // The indicators of a category add up to 1, so each gets the mean score of its own cases.
        VectorXd x = inputs.col(c);
        x.array() -= feature.values.size() > 2 ? -column.centre : x.mean();
        if (x.squaredNorm() > 1e-9)
            slopes.row(c) = x.transpose() * scores / x.squaredNorm();
    }
    return slopes;
}

} // namespace

int equationsFor(const Schema &schema)
{
    return schema.kind->givesProbabilities && schema.classCount() > 2 ? schema.classCount() : 1;
}

Result<KeptScore> KeptScore::load(const KnowledgeKind &kind, Json saved, const Schema &schema)
{
    HUNCH_TRY(SourceScore score, kind.loadScore(saved, schema));
    return KeptScore{&kind, std::make_shared<const Json>(std::move(saved)), std::move(score)};
}

MatrixXd KeptScore::columns(const Cases &cases) const
{
    const std::vector<Cases::Values> byClass = score(cases);
    MatrixXd scores(cases.size(), std::ssize(byClass));
    for (int k = 0; k < scores.cols(); ++k)
        std::ranges::copy(byClass[k], scores.col(k).begin());
    // A formula may have no value for a case, as at the logarithm of 0.
    scores = scores.array().isFinite().select(scores, 0);
    if (equationsFor(cases.schema()) > 1)
        return scores.colwise() - scores.rowwise().mean();
    const int positive = cases.schema().positive;
    return scores.col(positive) - scores.col(1 - positive);
}

Result<std::vector<Voice>> voicesOf(const FitRequest &request, const Design &design, const MatrixXd &centred,
                                    bool asOneEquation)
{
    const Cases &cases = request.cases;
    std::vector<Voice> voices;
    for (const KnowledgeSource &source : request.knowledge.sources()) {
        if (source.holds<Importances>()) {
            voices.push_back(voiceOfImportances(source, cases.schema(), design, centred));
            continue;
        }
        Json saved = source.kind().fitScore(source, cases);
        if (saved.is_null())
            continue;
        const ScoreMeaning meaning = source.kind().scoreMeaning(saved, cases.schema());
        Voice voice{.author = source.author,
                    .aspect = source.kind().facts.id,
                    .ownSlope = meaning.slope,
                    .hasIntercept = meaning.hasIntercept,
                    .credit = meaning.credit};
        HUNCH_TRY(voice.kept, KeptScore::load(source.kind(), std::move(saved), cases.schema()));
        if (asOneEquation && meaning.formula.empty() && !design.empty()) {
            voice.linear = nearestSum(*voice.kept, design, cases, request.seed.child("nearest sum"));
            voice.hasIntercept = false;
            voice.kept.reset();
        }
        voices.push_back(std::move(voice));
    }
    return voices;
}

} // namespace hunch
