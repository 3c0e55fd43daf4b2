#include "core/learners/logistic/logistic.h"

#include "core/base/json.h"
#include "core/learners/logistic/regression.h"

namespace hunch {
namespace {

/// The candidates: how far the prior expects the log-odds of cases to spread. Stated so, one list serves
/// any number of features.
constexpr std::array logOddsSpreads{0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0};

class LogisticModel : public LogOddsModel
{
public:
    LogisticModel(Encoding encoding, Coefficients coefficients, double penalty)
        : m_encoding(std::move(encoding)), m_coefficients(std::move(coefficients)), m_penalty(penalty)
    {
    }

    LogOdds logOdds(const Cases &cases) const override
    {
        return linearLogOdds(m_encoding.encode(cases), m_coefficients, cases.classCount());
    }

    Json save() const override
    {
        return {{"penalty", m_penalty},
                {"inputs", m_encoding.toJson()},
                {"coefficients", valuesOf(m_coefficients)}};
    }

    FitDetails details(const Schema &schema) const override
    {
        FitDetails details{.figures = {{"penalty", m_penalty}},
                           .learnedImportance = std::vector<double>(schema.featureCount())};
        for (const Encoding::Entry &entry : m_encoding.entries())
            details.learnedImportance[entry.feature] =
                m_coefficients.middleRows(entry.firstInput, entry.inputCount).norm() /
                std::sqrt(entry.inputCount);
        // Only the logistic regression of format 1 has inputs in their own units.
        if (m_encoding.scaling() == Scaling::Tempered)
            return details;
        if (schema.classCount() == 2)
            addEquation(details.equation, schema, schema.positive, 0, schema.positive == 1 ? 1 : -1);
        for (int k = 0; k < schema.classCount() && schema.classCount() != 2; ++k)
            addEquation(details.equation, schema, k, k, 1);
        return details;
    }

private:
    /// The intercept comes first. A category's values are stated against its first.
    void addEquation(std::vector<FitDetails::Term> &terms, const Schema &schema, int outcomeClass, int column,
                     double sign) const
    {
        const std::vector<std::string> names = m_encoding.inputNames(schema);
        const auto weight = [&](int input) { return sign * m_coefficients(input, column); };
        const std::size_t intercept = terms.size();
        terms.push_back({"Intercept", outcomeClass, weight(m_encoding.width())});
        // The trend of an ordered category is told as part of its values' terms.
        std::map<int, double> trends;
        for (const Encoding::Entry &entry : m_encoding.entries()) {
            const double first = weight(entry.firstInput);
            terms[intercept].coefficient += entry.isCategory ? first : -first * entry.centre / entry.spread;
            if (!entry.isCategory && schema.features[entry.feature].isCategory())
                trends[entry.feature] = first / entry.spread;
            else if (!entry.isCategory)
                terms.push_back({names[entry.firstInput], outcomeClass, first / entry.spread});
            for (int input = entry.firstInput + 1; input < entry.firstInput + entry.inputCount; ++input)
                terms.push_back({names[input], outcomeClass,
                                 weight(input) - first + trends[entry.feature] * (input - entry.firstInput)});
        }
    }

    Encoding m_encoding;
    Coefficients m_coefficients;
    double m_penalty;
};

/// One set of training cases, ready to be fitted under any of the candidates.
class LogisticPath
{
public:
    LogisticPath(const LogisticOptions &options, const Cases &training)
        : m_options(options),
          m_encoding(Encoding::fit(training, options.guidance.features(), Scaling::Tempered,
                                   OrderAs::RankAndValues)),
          m_start(options.start ? options.start(training) : nullptr),
          m_regression(m_encoding.encode(training), training.outcomes(), startFor(training)),
          m_unitPrior(unitPrior(training))
    {
    }

    const Encoding &encoding() const { return m_encoding; }

    LogOdds startFor(const Cases &cases) const
    {
        return m_start ? m_start->logOdds(cases) : LogOdds::Zero(cases.size(), cases.classCount());
    }

    /// The prior spread of a coefficient at importance 1.
    double scaleOf(int candidate) const
    {
        const double variance = asRow(m_unitPrior.spreads).cwiseAbs2().dot(m_regression.inputVariances());
        return logOddsSpreads[candidate] / (variance > 1e-9 ? std::sqrt(variance) : 1);
    }

    Result<Coefficients> fit(int candidate, double tolerance)
    {
        const double scale = scaleOf(candidate);
        CoefficientPrior prior = m_unitPrior;
        asRow(prior.spreads) *= scale;
        prior.means *= scale * m_options.guidance.directedMean();
        return m_regression.fit(prior, tolerance, m_options.task);
    }

private:
    CoefficientPrior unitPrior(const Cases &training) const
    {
        std::vector<double> spreads = m_options.guidance.importances;
        if (m_options.selective) {
            const std::vector<FeatureSignal> signals = featureSignals(training, spreads);
            std::ranges::transform(signals, spreads.begin(),
                                   [](const FeatureSignal &signal) { return std::sqrt(signal.strength); });
        }
        const Schema &schema = training.schema();
        const bool oneEquation = schema.classCount() == 2;
        CoefficientPrior prior{.means = Matrix::Zero(m_encoding.width(), equationCount(schema.classCount()))};
        for (const Encoding::Entry &entry : m_encoding.entries()) {
            // Beside the trend of an ordered category, each value may stray from it a little.
            const bool strays = entry.isCategory && schema.features[entry.feature].isRanked() &&
                                m_options.guidance.signedValue(entry.feature) < 0;
            const double spread = std::max(spreads[entry.feature] * (strays ? 0.5 : 1), 1e-6);
            prior.spreads.insert(prior.spreads.end(), entry.inputCount, spread);
            const int sign = m_options.guidance.signs[entry.feature];
            if (const int input = m_options.guidance.signedInput(entry); input >= 0)
                prior.means(input, oneEquation ? 0 : schema.positive) =
                    spread * (oneEquation && schema.positive == 0 ? -sign : sign);
        }
        return prior;
    }

    const LogisticOptions &m_options;
    Encoding m_encoding;
    LogOddsPointer m_start;
    LogisticRegression m_regression;
    CoefficientPrior m_unitPrior;
};

} // namespace

Candidates logisticCandidates(const LogisticOptions &options)
{
    const auto tryEach = [options](const Cases &training, const Cases &test, Seed,
                                   const Candidates::Collector &collect) -> Result<> {
        LogisticPath path(options, training);
        const Inputs inputs = path.encoding().encode(test);
        const LogOdds start = path.startFor(test);
        for (int candidate = 0;; ++candidate) {
            HUNCH_TRY(const Coefficients coefficients, path.fit(candidate, 0.02));
            if (!collect(linearLogOdds(inputs, coefficients, test.classCount()) + start))
                return {};
        }
    };
    const auto fit = [options](const Cases &training, int candidate, Seed) -> Result<LogOddsPointer> {
        LogisticPath path(options, training);
        HUNCH_TRY(Coefficients coefficients, path.fit(candidate, 1e-3));
        return std::make_shared<LogisticModel>(path.encoding(), std::move(coefficients),
                                               std::pow(path.scaleOf(candidate), -2));
    };
    return {.count = int(logOddsSpreads.size()),
            .expected = {options.start ? 2.0 : 3.0, 1.5},
            .tryEach = tryEach,
            .fit = fit};
}

Result<LogOddsPointer> loadLogistic(const Json &json, const Schema &schema)
{
    HUNCH_TRY(Encoding encoding, Encoding::fromJson(json.at("inputs"), schema));
    Coefficients coefficients =
        matrixFromJson(json.at("coefficients"), encoding.width() + 1, equationCount(schema.classCount()));
    return std::make_shared<LogisticModel>(std::move(encoding), std::move(coefficients), json.at("penalty"));
}

} // namespace hunch
