#include "core/learners/regression/mixture_prior.h"

#include "core/cases/outcomes/outcome_kind.h"
#include "core/learners/guidance.h"

#include <cmath>
#include <numeric>
#include <set>

namespace hunch {
namespace {

using Eigen::ArrayXd;
using Eigen::MatrixXd;

/// The spread of a coefficient that is held at its mean.
constexpr double heldSpread = 1e-4;
constexpr double openIntercept = 2.5;
/// Where a source says how common the outcome is: within a factor of four on the odds.
constexpr double statedIntercept = 0.7;
/// Against 1 for believing anything at all.
constexpr double chanceOfIgnoring = 0.55;

/// How far the truth may lie from what is believed.
struct Trust {
    double chance;
    /// The spread of each input's own coefficient, against the strength: beside directions, and beside a
    /// score that is on the outcome's own scale.
    double besideDirections;
    double besideScore;
    /// Such a score's slope against the one expected, and its spread.
    double slope;
    double slopeSpread;
    /// Of a stated range.
    double widening;
    /// A coefficient's spread goes with this power of its importance.
    double power;
};

constexpr std::array trusts{Trust{0.6, 0.55, 0.15, 1, 0.2, 1, 1.5}, Trust{0.4, 1.2, 0.7, 0.75, 0.4, 2, 0.8}};

class PriorBuilder
{
public:
    PriorBuilder(const RegressionColumns &columns, const FitRequest &request, const OutcomeScale &scale)
        : m_columns(columns),
          m_request(request),
          m_scale(scale),
          m_schema(request.cases.schema()),
          m_variances(columns.variances.transpose())
    {
    }

    MixturePrior build()
    {
        const std::vector<Voice> &voices = m_columns.voices;
        std::map<std::string, std::vector<int>> byAuthor;
        std::vector<int> all;
        std::set<std::vector<int>> sets;
        for (int v = 0; v < std::ssize(voices); ++v) {
            byAuthor[voices[v].author].push_back(v);
            all.push_back(v);
            sets.insert({v});
        }
        for (const auto &[author, own] : byAuthor)
            sets.insert(own);
        if (!all.empty())
            sets.insert(all);
        // Without cases, nothing could speak against the knowledge.
        if (m_request.cases.size() > 0)
            addSeries({}, chanceOfIgnoring, trusts[0]);
        for (const std::vector<int> &set : sets) {
            double logCredit = 0;
            for (const int v : set)
                logCredit += std::log(voices[v].credit) / double(set.size());
            // Believing all is as likely as all the partial beliefs together.
            const double share = sets.size() == 1 ? 1 : set == all ? 0.5 : 0.5 / double(sets.size() - 1);
            for (const Trust &trust : trusts)
                addSeries(set, share * trust.chance * std::exp(logCredit), trust);
        }
        return std::move(m_prior);
    }

private:
    /// By design column, so that the cases' scores would have a variance of 1 under independent coefficients.
    ArrayXd unitSpreads(const std::vector<int> &set, const Trust &trust) const
    {
        std::vector<double> importances(m_schema.featureCount(), set.empty());
        for (const int v : set) {
            const KnowledgeSource &own = m_request.knowledge.sourceBy(m_columns.voices[v].author,
                                                                      KnowledgeSource(Importances()).kind());
            std::ranges::transform(importances, relativeImportances(*own.content<Importances>(), m_schema),
                                   importances.begin(), std::plus());
        }
        ArrayXd spreads(m_columns.intercept());
        double variance = 0;
        for (int c = 0; c < spreads.size(); ++c) {
            const DesignColumn &column = m_columns.design[c];
            spreads[c] = std::pow(importances[column.feature], trust.power) * (column.refines ? 0.5 : 1);
            variance += column.refines ? 0 : spreads[c] * spreads[c] * m_variances[c];
        }
        return spreads / std::sqrt(variance > 0 ? variance : 1);
    }

    void addSeries(const std::vector<int> &set, double chance, const Trust &trust)
    {
        const auto count = [&](auto has) {
            return std::ranges::count_if(set, [&](int v) { return has(m_columns.voices[v]); });
        };
        const auto scores = double(count([](const Voice &voice) { return voice.hasScore(); }));
        const bool hasOwnScale = count([](const Voice &voice) { return voice.ownSlope > 0; }) > 0;
        const double beside = scores == 0 ? 1 : hasOwnScale ? trust.besideScore : trust.besideDirections;
        ArrayXd spreads = unitSpreads(set, trust);
        for (int c = 0; c < spreads.size(); ++c) {
            const bool isDirected =
                !hasOwnScale && count([&](const Voice &voice) {
                                    return voice.linear.size() > 0 && !voice.linear.row(c).isZero(0);
                                }) > 0;
            spreads[c] *= m_columns.design[c].bends && !hasOwnScale ? 1 : beside * (isDirected ? 0.6 : 1);
        }
        // A number's strength is its R², which the score and the inputs' own coefficients share.
        const double total =
            scores == 0 || hasOwnScale ? 1 : std::sqrt(1 + (spreads.square() * m_variances).sum());
        const int series = m_prior.components.empty() ? 0 : m_prior.components.back().series + 1;
        for (const Strength &strength : m_scale.strengths) {
            const double tau = strength.spread / (strength.dispersion < 1 ? total : 1);
            PriorComponent component{
                MatrixXd::Zero(m_columns.matrix.cols(), m_columns.equations),
                MatrixXd::Constant(m_columns.matrix.cols(), m_columns.equations, heldSpread),
                strength.dispersion, chance * strength.chance, series};
            component.spreads.topRows(spreads.size()).colwise() = (tau * spreads).max(heldSpread).matrix();
            if (m_scale.hasIntercept)
                component.spreads.row(m_columns.intercept()).setConstant(openIntercept);
            for (const int v : set)
                addScore(component, v, tau, scores, trust);
            addEffects(component, set, trust);
            addExpectedShare(component);
            m_prior.components.push_back(std::move(component));
            m_prior.believed.push_back(set);
        }
    }

    /// Sources say much the same, so their scores are averaged, and the cases may shift weight among them.
    void addScore(PriorComponent &component, int v, double tau, double scores, const Trust &trust) const
    {
        const Voice &voice = m_columns.voices[v];
        const bool isStated = m_request.cases.size() == 0;
        const double slope =
            (voice.ownSlope > 0 ? (isStated ? 1 : voice.ownSlope * trust.slope) : tau) / scores;
        const double spread = (voice.ownSlope > 0 ? trust.slopeSpread : 0.32 * tau) *
                              (scores > 1 ? 1.5 / std::sqrt(scores) : 1);
        for (int e = 0; e < m_columns.equations && voice.hasScore(); ++e) {
            const int column = m_columns.firstOfVoice[v] + e;
            component.means(column, e) = slope;
            component.spreads(column, e) = spread;
            if (voice.hasIntercept && m_scale.hasIntercept) {
                component.means(m_columns.intercept(), e) +=
                    (m_columns.means[column] - m_scale.origin / m_scale.unit) / scores;
                component.spreads(m_columns.intercept(), e) = statedIntercept * trust.widening;
            }
        }
    }

    /// A stated effect is its coefficient's mean and spread; those of several authors are averaged.
    void addEffects(PriorComponent &component, const std::vector<int> &set, const Trust &trust) const
    {
        const int e = m_columns.equations == 1 ? 0 : m_schema.positive;
        std::map<int, std::vector<std::pair<double, double>>> byColumn;
        for (const int v : set) {
            for (const BoundEffect &effect : m_columns.voices[v].effects) {
                for (int c = 0; c < m_columns.intercept(); ++c) {
                    const DesignColumn &column = m_columns.design[c];
                    if (column.feature != effect.feature)
                        continue;
                    const double perUnit = column.spread / m_scale.unit;
                    const bool isReversed =
                        m_schema.features[column.feature].values.size() == 2 && effect.value == 0;
                    if (column.value == effect.value || m_schema.features[column.feature].values.size() == 2)
                        byColumn[c].emplace_back((isReversed ? -1 : 1) * effect.mean * perUnit,
                                                 effect.spread * perUnit);
                    else if (column.value < 0 || effect.value < 0 || column.value == effect.against)
                        component.spreads(c, e) = heldSpread;
                }
            }
        }
        for (const auto &[c, statements] : byColumn) {
            double mean = 0;
            double square = 0;
            for (const auto &[own, spread] : statements) {
                mean += own / double(statements.size());
                square += (own * own + spread * spread) / double(statements.size());
            }
            // A score that is believed beside it holds much of the same effect.
            const auto holders =
                std::ranges::count_if(set, [&](int v) { return m_columns.voices[v].ownSlope > 0; });
            component.means(c, e) = mean / double(1 + holders);
            component.spreads(c, e) =
                std::max(heldSpread, trust.widening * std::sqrt(std::max(0.0, square - mean * mean)));
        }
    }

    void addExpectedShare(PriorComponent &component) const
    {
        if (!m_share || !m_schema.kind->givesProbabilities || m_columns.equations > 1)
            return;
        component.means(m_columns.intercept(), 0) = std::log(*m_share / (1 - *m_share));
        component.spreads(m_columns.intercept(), 0) = statedIntercept;
    }

    const RegressionColumns &m_columns;
    const FitRequest &m_request;
    const OutcomeScale &m_scale;
    const Schema &m_schema;
    ArrayXd m_variances;
    std::optional<double> m_share = m_request.knowledge.pooled<Importances>()->share;
    MixturePrior m_prior;
};

} // namespace

MixturePrior mixturePrior(const RegressionColumns &columns, const FitRequest &request,
                          const OutcomeScale &scale)
{
    return PriorBuilder(columns, request, scale).build();
}

MixturePrior penaltyPrior(const RegressionColumns &columns, const FitRequest &request, double penalty)
{
    constexpr double flat = 1e4;
    const Schema &schema = request.cases.schema();
    const Guidance guidance = Guidance::of(request.knowledge, schema);
    PriorComponent component{MatrixXd::Zero(columns.matrix.cols(), columns.equations),
                             MatrixXd::Constant(columns.matrix.cols(), columns.equations, flat)};
    const double shift = guidance.directedMean();
    for (int c = 0; c < columns.intercept() && penalty > 0; ++c) {
        const DesignColumn &column = columns.design[c];
        const double spread = std::max(heldSpread, guidance.importances[column.feature] / std::sqrt(penalty));
        component.spreads.row(c).setConstant(spread);
        if (schema.features[column.feature].values.size() == 2 ||
            column.value == guidance.signedValue(column.feature))
            component.means(c, columns.equations == 1 ? 0 : schema.positive) =
                shift * spread * guidance.signs[column.feature];
    }
    return {{std::move(component)}, {{}}};
}

} // namespace hunch
