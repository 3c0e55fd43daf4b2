#include "core/learners/naive_bayes.h"

#include "core/base/json.h"
#include "core/learning/learner.h"

#include <numeric>

namespace hunch {
namespace {

/// A number further than this many standard deviations from its mean says no more than one at this distance.
constexpr double furthestDeviation = 5;
/// Each class's variance leans on the others' by this many cases.
constexpr double borrowedCases = 3;
constexpr int quadraticTerms = 3;

/// One feature's log likelihood for each class.
struct FeatureEvidence {
    int feature = 0;
    double centre = 0;
    double spread = 1;
    /// A row a value of a category, or a row a power (0, 1, 2) of a standardised number; a column a class.
    std::vector<double> table;
};

int evidenceRows(const Feature &feature)
{
    return feature.isCategory() ? std::max(1, int(feature.values.size())) : quadraticTerms;
}

/// Laplace's rule or, given `believed`, shares moved that far from those of all cases.
FeatureEvidence categoryEvidence(const ClassProfile &profile, std::optional<double> believed)
{
    const std::size_t classes = profile.classCounts.size();
    const auto values = double(profile.valueCounts.size()) / double(classes);
    const double cases = std::reduce(profile.classCounts.begin(), profile.classCounts.end());
    FeatureEvidence evidence;
    for (auto counts = profile.valueCounts.begin(); counts != profile.valueCounts.end();
         counts += long(classes)) {
        const double overall = (std::reduce(counts, counts + long(classes)) + 1) / (cases + values);
        for (std::size_t k = 0; k < classes; ++k) {
            const double count = counts[long(k)];
            const double share =
                believed ? std::lerp(overall, (count + overall) / (profile.classCounts[k] + 1), *believed)
                         : (count + 1) / (profile.classCounts[k] + values);
            evidence.table.push_back(std::log(share));
        }
    }
    return evidence;
}

/// A Gaussian for each class or, given `believed`, Gaussians of one width whose means differ by that share.
FeatureEvidence numberEvidence(const ClassProfile &profile, std::optional<double> believed)
{
    const std::size_t classes = profile.classCounts.size();
    const double cases = std::reduce(profile.classCounts.begin(), profile.classCounts.end());
    const double variance = profile.totalSquares / cases;
    FeatureEvidence evidence{.centre = profile.mean, .table = std::vector<double>(quadraticTerms * classes)};
    if (!(variance > 1e-12 * profile.mean * profile.mean))
        return evidence;
    evidence.spread = std::sqrt(variance);
    const double within =
        (std::reduce(profile.squares.begin(), profile.squares.end()) / variance + 1) / cases;
    for (std::size_t k = 0; k < classes; ++k) {
        const double mean = believed.value_or(1) * (profile.means[k] - profile.mean) / evidence.spread;
        const double own = believed ? within
                                    : (profile.squares[k] / variance + borrowedCases * within) /
                                          (profile.classCounts[k] + borrowedCases);
        evidence.table[k] = -(mean * mean / own + std::log(own)) / 2;
        evidence.table[classes + k] = mean / own;
        evidence.table[2 * classes + k] = -0.5 / own;
    }
    return evidence;
}

/// Above 0 if the feature is higher, or has `signedValue` more often, in the positive class than in all
/// cases.
double observedDirection(const ClassProfile &profile, int positive, int signedValue)
{
    if (profile.valueCounts.empty())
        return profile.means[positive] - profile.mean;
    const int classes = int(profile.classCounts.size());
    const double cases = std::reduce(profile.classCounts.begin(), profile.classCounts.end(), 0.0);
    double excess = 0;
    for (int value = 0; value < std::ssize(profile.valueCounts) / classes; ++value) {
        const auto counts = std::span(profile.valueCounts).subspan(std::size_t(value) * classes, classes);
        excess += (signedValue < 0 ? value : int(value == signedValue)) *
                  (counts[positive] * cases -
                   profile.classCounts[positive] * std::reduce(counts.begin(), counts.end(), 0.0));
    }
    return excess;
}

class NaiveBayesModel : public LogOddsModel
{
public:
    NaiveBayesModel(std::vector<double> prior, std::vector<FeatureEvidence> evidence)
        : m_prior(std::move(prior)), m_evidence(std::move(evidence))
    {
    }

    LogOdds logOdds(const Cases &cases) const override
    {
        LogOdds logOdds = repeatedRows(m_prior, cases.size());
        const int classes = int(logOdds.cols());
        for (const FeatureEvidence &evidence : m_evidence) {
            const std::span<const float> column = cases.column(evidence.feature);
            const bool isCategory = cases.schema().features[evidence.feature].isCategory();
            const std::vector<double> &table = evidence.table;
            for (int i = 0; i < cases.size(); ++i) {
                const double z = std::clamp((column[i] - evidence.centre) / evidence.spread,
                                            -furthestDeviation, furthestDeviation);
                for (int k = 0; k < classes; ++k)
                    logOdds(i, k) += isCategory
                                         ? table[int(column[i]) * classes + k]
                                         : table[k] + z * (table[classes + k] + z * table[2 * classes + k]);
            }
        }
        return logOdds;
    }

    Json save() const override
    {
        Json features = Json::array();
        for (const FeatureEvidence &evidence : m_evidence)
            features.push_back({{"feature", evidence.feature},
                                {"scale", {evidence.centre, evidence.spread}},
                                {"table", evidence.table}});
        return {{"prior", m_prior}, {"features", std::move(features)}};
    }

private:
    std::vector<double> m_prior;
    std::vector<FeatureEvidence> m_evidence;
};

Result<LogOddsPointer> fitNaiveBayes(const Cases &cases, const NaiveBayesOptions &options, bool selective)
{
    const Guidance &guidance = options.guidance;
    const std::vector<FeatureSignal> signals =
        selective ? featureSignals(cases, guidance.importances) : std::vector<FeatureSignal>();
    std::vector<FeatureEvidence> all;
    for (const int feature : guidance.features()) {
        HUNCH_CHECK(options.task.proceed());
        const ClassProfile profile = ClassProfile::of(cases, feature);
        if (guidance.signs[feature] *
                observedDirection(profile, cases.schema().positive, guidance.signedValue(feature)) <
            0)
            continue;
        const auto believed = selective ? std::optional(signals[feature].believed) : std::nullopt;
        all.push_back(profile.valueCounts.empty() ? numberEvidence(profile, believed)
                                                  : categoryEvidence(profile, believed));
        all.back().feature = feature;
        asRow(all.back().table) *= guidance.importances[feature];
    }
    return std::make_shared<NaiveBayesModel>(logClassShares(cases), std::move(all));
}

} // namespace

Candidates naiveBayesCandidates(const NaiveBayesOptions &options)
{
    const auto fit = [options](const Cases &training, int candidate, Seed) {
        return fitNaiveBayes(training, options, options.selective.value_or(candidate == 0));
    };
    Candidates candidates = independentCandidates(options.selective ? 1 : 2, fit);
    // Features that repeat each other are counted twice, so the evidence is overstated.
    if (options.calibrated)
        candidates.slope = {0.6, 0.4};
    return candidates;
}

Result<LogOddsPointer> loadNaiveBayes(const Json &json, const Schema &schema)
{
    return loadTuned(json, schema, [](const Json &own, const Schema &schema) -> Result<LogOddsPointer> {
        std::vector<double> prior = numbersFromJson(own.at("prior"), schema.classCount());
        std::vector<FeatureEvidence> all;
        for (const Json &entry : own.at("features")) {
            const int feature = entry.at("feature");
            const auto scale = numbersFromJson(entry.at("scale"), 2);
            if (feature < 0 || feature >= schema.featureCount() || !(scale[1] > 0))
                return fail("The file is damaged: its tables do not fit its features.");
            const std::size_t size = evidenceRows(schema.features[feature]) * prior.size();
            all.push_back({feature, scale[0], scale[1], numbersFromJson(entry.at("table"), size)});
        }
        return std::make_shared<NaiveBayesModel>(std::move(prior), std::move(all));
    });
}

Learner naiveBayesLearner()
{
    const auto fit = [](const FitRequest &request) -> Result<PredictorPointer> {
        NaiveBayesOptions options{.guidance = Guidance::of(request.knowledge, request.cases.schema()),
                                  .calibrated = request.settings.flag("calibrate"),
                                  .task = request.task};
        if (!request.settings.isAutomatic("evidence"))
            options.selective = request.settings.text("evidence") == "selective";
        return tuneAndFit(naiveBayesCandidates(options), request.cases, request.seed);
    };
    return {.id = "naive-bayes",
            .title = "Naive Bayes",
            .help = "Adds up the evidence of each feature as if they were unrelated. Quick, and steady with "
                    "few cases. Important features count for more.",
            .method = "Naive Bayes with Laplace's rule for categories and Gaussians for numbers. Unless set "
                      "otherwise, inner cross-validation decided whether to shrink each feature's class "
                      "differences by empirical Bayes, and fitted Platt scaling. Where stated, importances "
                      "weighted the evidence, and features that ran against their direction were left out.",
            .references = {"John GH, Langley P (1995). Estimating continuous distributions in Bayesian "
                           "classifiers. Uncertainty in Artificial Intelligence 11, 338-345."},
            .hue = Hue::Yellow,
            .uses = {"importances", "directions"},
            .parameters = {Parameter::choice(
                               "evidence", "Evidence", {"auto", "full", "selective"},
                               "\"full\" believes every difference between the classes. \"selective\" "
                               "discounts those that chance could explain, which suits many features."),
                           Parameter::flag("calibrate", "Calibrate", true,
                                           "Tones down the probabilities, which are too sure when features "
                                           "are related, by what held-out training cases show.")
                               .forExperts()},
            .fit = fit,
            .load = loadNaiveBayes};
}

} // namespace hunch
