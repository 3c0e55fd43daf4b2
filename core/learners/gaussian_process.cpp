#include "core/learners/gaussian_process.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/cases/small_groups.h"
#include "core/learners/guidance.h"
#include "core/learners/regression/design.h"
#include "core/learners/scoring/targets.h"
#include "core/learners/trees/random_forest.h"
#include "core/numerics/elementwise.h"
#include "core/numerics/products.h"

namespace hunch {
namespace {

/// Each gives a cosine and a sine. An exact kernel ranks about half a point better.
constexpr int waveCount = 1024;
constexpr int mostWaveInputs = 320;
/// An exact fit takes the cube of its cases, so more are dealt into blocks whose fits are averaged (Zhang,
/// Duchi and Wainwright 2015).
constexpr int mostCasesInBlock = 400;
constexpr int mostBlocks = 12;
/// The variance of the noise against that of the signal: for clean, usual and faint patterns.
constexpr std::array noiseRatios{0.02, 0.2, 1.5};

/// A sum of random waves (Rahimi and Recht 2007), so that the model is their weights and holds no case.
class WaveModel : public Scorer
{
public:
    /// `stretches` give the design's columns a total variance of 1.
    WaveModel(Design design, std::vector<double> stretches, int seed)
        : m_design(std::move(design)),
          m_stretches(std::move(stretches)),
          m_seed(seed),
          m_frequencies(waveCount, m_design.size())
    {
        // From waves that are nearly straight across the cases to those that tell neighbours apart, each with
        // a variance in proportion to its length. Their kernel is close to exp(-distance).
        const Eigen::ArrayXf rates =
            Eigen::ArrayXf::LinSpaced(waveCount, std::log(0.4F), std::log(15.0F)).exp();
        m_heights = (rates.inverse() / rates.inverse().sum()).sqrt().replicate(2, 1);
        Random random(Seed().child("waves", seed));
        for (int wave = 0; wave < waveCount; ++wave) {
            for (int c = 0; c < m_frequencies.cols(); ++c)
                m_frequencies(wave, c) = float(random.normal() * m_stretches[c]) * rates[wave];
        }
    }

    /// Columns × cases.
    FloatMatrix inputsOf(const Cases &cases) const
    {
        return designMatrix(m_design, cases).transpose().cwiseMax(-1e3).cwiseMin(1e3).cast<float>();
    }

    /// Cosines, then sines × cases.
    FloatMatrix wavesAt(const FloatMatrix &inputs) const
    {
        FloatMatrix waves = unitWavesAt(inputs);
        waves.array().colwise() *= m_heights;
        return waves;
    }

    Matrix sumsAt(const FloatMatrix &inputs) const
    {
        constexpr Eigen::Index cachedCases = 32;
        const FloatMatrix factors = (weights.array().colwise() * m_heights).transpose();
        Matrix sums(inputs.cols(), weights.cols());
        parallelFor(int((inputs.cols() + cachedCases - 1) / cachedCases), [&](int part) {
            const Eigen::Index first = part * cachedCases;
            const Eigen::Index count = std::min(cachedCases, inputs.cols() - first);
            // Whole vectors are quicker than the few cases that are left.
            FloatMatrix some = FloatMatrix::Zero(inputs.rows(), cachedCases);
            some.leftCols(count) = inputs.middleCols(first, count);
            sums.middleRows(first, count) =
                productOf(factors, unitWavesAt(some)).leftCols(count).transpose().cast<double>();
        });
        return sums;
    }

    CaseScores scores(const Cases &cases, bool) const override { return {sumsAt(inputsOf(cases))}; }

    Json save() const override
    {
        return {{"columns", toJson(m_design)},
                {"stretches", m_stretches},
                {"seed", m_seed},
                {"noise", noise},
                {"weights", valuesOf(weights.cast<double>())}};
    }

    FitDetails details(const Schema &schema) const override
    {
        FitDetails details{.figures = {{"noise", noise}},
                           .learnedImportance = std::vector<double>(schema.featureCount())};
        for (std::size_t c = 0; c < m_design.size(); ++c)
            details.learnedImportance[m_design[c].feature] = m_stretches[c];
        return details;
    }

    /// Cosines, then sines × scores.
    FloatMatrix weights;
    double noise = 0;

private:
    FloatMatrix unitWavesAt(const FloatMatrix &inputs) const
    {
        FloatMatrix waves(2 * waveCount, inputs.cols());
        addProduct(waves.topRows(waveCount).setZero(), m_frequencies, inputs);
        const std::span<float> all = valueSpan(waves);
        takeCosinesAndSines(all.first(all.size() / 2), all.last(all.size() / 2));
        return waves;
    }

    Design m_design;
    std::vector<double> m_stretches;
    int m_seed;
    FloatMatrix m_frequencies;
    Eigen::ArrayXf m_heights;
};

std::shared_ptr<WaveModel> unfittedWaves(const FitRequest &request, std::span<const double> gains)
{
    // A forest of few cases follows chance, so it has half the say at this many.
    constexpr double casesToFollowGains = 400;
    const Cases &cases = request.cases;
    const Guidance guidance = Guidance::of(request.knowledge, cases.schema());
    const double say = cases.size() / (cases.size() + casesToFollowGains);
    const RowVector stated = asRow(guidance.importances).cwiseAbs2();
    const RowVector shares =
        say * asRow(gains) / (asRow(gains).sum() + 1e-300) + (1 - say) * stated / (stated.sum() + 1e-300);
    std::vector<int> features = guidance.features();
    std::ranges::stable_sort(features, std::greater(), [&](int f) { return shares[f]; });
    features.resize(std::min<std::size_t>(features.size(), mostWaveInputs));
    Design design = fitDesign(cases, features, DesignForm::Robust);
    std::erase_if(design, [](const DesignColumn &column) { return column.bends || column.refines; });
    design.resize(std::min<std::size_t>(design.size(), mostWaveInputs));

    std::vector<double> stretches =
        transformed(design, [&](const DesignColumn &column) { return std::sqrt(shares[column.feature]); });
    const RowVector variances = centred(designMatrix(design, cases)).colwise().squaredNorm() / cases.size();
    if (const double total = variances.dot(asRow(stretches).cwiseAbs2()); total > 1e-12)
        asRow(stretches) /= std::sqrt(total);
    return std::make_shared<WaveModel>(std::move(design), std::move(stretches),
                                       Random(request.seed).below(1'000'000));
}

/// Cases that are fitted together, unit after unit.
struct CaseBlock {
    std::vector<int> rows;
    std::vector<int> unitSizes;
};

std::vector<CaseBlock> blocksOf(const Cases &cases, Seed seed)
{
    std::vector<std::vector<int>> units = unitsToHoldOut(cases);
    Random random(seed);
    random.shuffle(units);
    std::vector<CaseBlock> blocks(
        std::min({(cases.size() - 1) / mostCasesInBlock + 1, mostBlocks, int(units.size())}));
    for (std::size_t u = 0; u < units.size(); ++u) {
        CaseBlock &block = blocks[u % blocks.size()];
        // Every block has room for several groups, however large they are.
        const int taken =
            std::min({int(units[u].size()), mostCasesInBlock / 4, mostCasesInBlock - int(block.rows.size())});
        if (taken == 0)
            continue;
        random.shuffle(units[u]);
        block.rows.insert(block.rows.end(), units[u].begin(), units[u].begin() + taken);
        block.unitSizes.push_back(taken);
    }
    return blocks;
}

struct BlockFit {
    FloatMatrix weights;
    /// What leaving out each case's unit takes from its fitted scores.
    Matrix influence;
    double noise = 0;
};

/// Under the noise with the least leave-one-out error, which has a closed form (Rasmussen and Williams
/// 2006, 5.4.2).
BlockFit fitBlock(const FloatMatrix &waves, const Matrix &targets, std::span<const int> unitSizes,
                  std::span<const double> noises)
{
    FloatMatrix kernel = FloatMatrix::Zero(waves.cols(), waves.cols());
    addCrossProduct(kernel, waves);
    BlockFit best{.influence = 0 * targets};
    Matrix bestDuals = 0 * targets;
    double leastError = std::numeric_limits<double>::infinity();
    for (const double noise : noises) {
        Matrix covariance = kernel.cast<double>();
        covariance.diagonal().array() += noise;
        const auto factor = Cholesky::of(covariance);
        if (!factor)
            continue;
        // The inverse is this one's cross product.
        const Matrix root = inverseOfLower(factor->lower);
        const Matrix duals = productOf(productOf(root, targets).transpose(), root).transpose();
        Matrix errors = duals.array().colwise() / root.colwise().squaredNorm().transpose().array();
        for (int first = 0; const int size : unitSizes) {
            if (const auto own =
                    size > 1 ? Cholesky::of(crossProduct(root.middleCols(first, size))) : std::nullopt)
                errors.middleRows(first, size) = own->inverse() * duals.middleRows(first, size);
            first += size;
        }
        if (errors.squaredNorm() >= leastError)
            break;
        leastError = errors.squaredNorm();
        best = {.influence = errors - noise * duals, .noise = noise};
        bestDuals = duals;
    }
    best.weights = productOf(waves, FloatMatrix(bestDuals.cast<float>()));
    return best;
}

Result<ScorerPointer> loadWaves(const Json &json, const Schema &schema)
{
    HUNCH_TRY(Design design, designFromJson(json.at("columns"), schema));
    std::vector<double> stretches = numbersFromJson(json.at("stretches"), design.size());
    auto model = std::make_shared<WaveModel>(std::move(design), std::move(stretches), json.at("seed"));
    model->weights = matrixFromJson(json.at("weights"), 2 * waveCount, scoreWidth(schema)).cast<float>();
    model->noise = json.at("noise");
    return model;
}

} // namespace

Result<ScorerFit> fitGaussianProcess(const FitRequest &request, std::span<const double> gains)
{
    const Cases &cases = request.cases;
    const WorkingTargets working = WorkingTargets::of(cases);
    Matrix targets = Matrix::Zero(cases.size(), working.width);
    for (int i = 0; i < cases.size(); ++i)
        targets(i, working.columns[i]) = working.values[i];
    targets = centred(targets);
    const std::shared_ptr<WaveModel> model = unfittedWaves(request, gains);
    // The weights are sums of the cases' waves, from which a patient's exact numbers could be worked out.
    const FloatMatrix inputs = model->inputsOf(withNumbersAveraged(cases));
    const std::vector<CaseBlock> blocks = blocksOf(cases, request.seed.child("blocks"));

    // The first block chooses the noise for all, starting from the most.
    std::vector<double> noises(noiseRatios.rbegin(), noiseRatios.rend());
    model->weights = FloatMatrix::Zero(2L * waveCount, working.width);
    Matrix influence = 0 * targets;
    for (const CaseBlock &block : blocks) {
        HUNCH_CHECK(request.task.proceed());
        const BlockFit fit = fitBlock(model->wavesAt(inputs(Eigen::all, block.rows)),
                                      targets(block.rows, Eigen::all), block.unitSizes, noises);
        model->weights += fit.weights / float(blocks.size());
        influence(block.rows, Eigen::all) = fit.influence / double(blocks.size());
        model->noise = fit.noise;
        noises = {fit.noise};
    }
    // Near even shares, a class's log-odds move about twice as far as its probability, and more among many.
    const double slope = working.width == 1 ? 1 : 1.75 * std::sqrt(working.width);
    return rescaled({model, model->sumsAt(inputs) - influence}, cases,
                    {{slope, working.width == 1 ? 0.4 : slope}, working.origin, working.unit});
}

Result<ScorerPointer> loadGaussianProcess(const Json &json, const Schema &schema)
{
    return loadRescaled(json, schema, loadWaves);
}

Learner gaussianProcessLearner()
{
    const auto fit = [](const FitRequest &request) -> Result<PredictorPointer> {
        HUNCH_TRY(const ScorerFit forest, fitRandomForest(request));
        HUNCH_TRY(
            const ScorerFit process,
            fitGaussianProcess(request, forest.scorer->details(request.cases.schema()).learnedImportance));
        return linkedPredictor(process, request.cases);
    };
    return {
        .id = "gaussian-process",
        .title = "Gaussian process",
        .help =
            "A smooth surface through the cases, on which similar cases get similar answers. Strong where "
            "measurements act together. Important features count for more in what is similar.",
        .method = "The posterior mean of a Gaussian process on 2,048 random Fourier features, fitted by "
                  "least squares to the "
                  "classes, the number or the martingale residuals. Inputs were scaled by a random forest's "
                  "importances and by any that were stated. Leave-one-out answers chose the noise and "
                  "calibrated it.",
        .references =
            {"Rasmussen CE, Williams CKI (2006). Gaussian Processes for Machine Learning. MIT Press.",
             "Rahimi A, Recht B (2007). Random features for large-scale kernel machines. Advances in Neural "
             "Information Processing Systems 20, 1177-1184."},
        .hue = Hue::Sky,
        .uses = {"importances"},
        .outcomes = {"classes", "number", "survival"},
        .fit = fit,
        .load = [](const Json &json, const Schema &schema) {
            return loadLinked(json, schema, loadGaussianProcess);
        }};
}

} // namespace hunch
