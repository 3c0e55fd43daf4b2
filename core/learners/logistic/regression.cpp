#include "core/learners/logistic/regression.h"

#include "core/numerics/float_rows.h"
#include "core/numerics/minimise.h"
#include "core/numerics/products.h"

namespace hunch {
namespace {

using FourFloats = Eigen::Map<Eigen::Array4f>;
using FourConstFloats = Eigen::Map<const Eigen::Array4f>;

constexpr double interceptSpread = 3;
/// Cases whose inputs stay in the cache between the forward and the backward pass.
constexpr int regressionBlock = 256;

/// Multiplies blocks of cases by one set of coefficients. With several equations, rows are padded to whole
/// vectors, so that a category adds its row in one step.
class LinearPass
{
public:
    LinearPass(const Inputs &inputs, const Coefficients &coefficients)
        : m_inputs(inputs),
          m_equations(int(coefficients.cols())),
          m_stride(m_equations == 1 ? 1 : (m_equations + 3) / 4 * 4),
          m_weights(FloatMatrix::Zero(coefficients.rows(), m_stride))
    {
        m_weights.leftCols(m_equations) = coefficients.cast<float>();
    }

    /// Cases × padded equations.
    FloatMatrix forward(int first, int count) const
    {
        FloatMatrix sums(count, m_stride);
        if (m_stride == 1)
            dotRows(numbers(first, count), valueSpan(m_weights).first(m_inputs.numberCount), valueSpan(sums));
        else
            addProduct(sums.setZero(), numberRows(first, count), m_weights.topRows(m_inputs.numberCount));
        for (int e = 0; e < m_stride; ++e)
            sums.col(e).array() += m_weights(Eigen::last, e);
        for (int i = 0; i < count && m_inputs.categoryCount > 0; ++i) {
            if (m_stride == 1) {
                sums(i, 0) += activeSum(first + i, 0.0F, [&](int input) { return m_weights.data()[input]; });
                continue;
            }
            for (int e = 0; e < m_stride; e += 4) {
                FourFloats(&sums(i, e)) += activeSum<Eigen::Array4f>(first + i, {0, 0, 0, 0}, [&](int input) {
                    return FourConstFloats(m_weights.data() + input * m_stride + e);
                });
            }
        }
        return sums;
    }

    /// Adds each case's inputs times its errors, which have the shape of forward()'s result.
    void backward(int first, const FloatMatrix &errors, Matrix &gradient) const
    {
        FloatMatrix sums = FloatMatrix::Zero(m_weights.rows(), m_stride);
        const int count = int(errors.rows());
        if (m_stride == 1)
            addRows(numbers(first, count), valueSpan(errors), valueSpan(sums).first(m_inputs.numberCount));
        else
            addProduct(sums.topRows(m_inputs.numberCount), numberRows(first, count).transpose(), errors);
        for (int i = 0; i < count && m_inputs.categoryCount > 0; ++i)
            addToActive(first + i, &errors(i, 0), sums.data());
        sums.bottomRows(1) = errors.colwise().sum();
        gradient += sums.leftCols(m_equations).cast<double>();
    }

private:
    std::span<const float> numbers(std::size_t first, std::size_t count) const
    {
        return std::span(m_inputs.numbers)
            .subspan(first * m_inputs.numberCount, count * m_inputs.numberCount);
    }

    Eigen::Map<const FloatMatrix> numberRows(int first, int count) const
    {
        return {numbers(first, count).data(), count, m_inputs.numberCount};
    }

    std::span<const std::int32_t> active(std::size_t row) const
    {
        return std::span(m_inputs.active).subspan(row * m_inputs.categoryCount, m_inputs.categoryCount);
    }

    /// In two chains of additions, which the processor runs side by side.
    template <typename Value, typename Lookup>
    Value activeSum(int row, const Value &zero, Lookup weightOf) const
    {
        const std::span<const std::int32_t> inputs = active(row);
        Value even = zero;
        Value odd = zero;
        for (std::size_t c = 1; c < inputs.size(); c += 2) {
            even += weightOf(inputs[c - 1]);
            odd += weightOf(inputs[c]);
        }
        if (inputs.size() % 2)
            even += weightOf(inputs.back());
        return even + odd;
    }

    void addToActive(int row, const float *errors, float *sums) const
    {
        const int stride = m_stride;
        if (stride == 1) {
            const float error = *errors;
            for (const int input : active(row))
                sums[input] += error;
            return;
        }
        for (int e = 0; e < stride; e += 4) {
            const Eigen::Array4f error = FourConstFloats(errors + e);
            for (const int input : active(row))
                FourFloats(sums + input * stride + e) += error;
        }
    }

    const Inputs &m_inputs;
    int m_equations;
    int m_stride;
    FloatMatrix m_weights;
};

/// Vectors multiply a few zeros sooner than an index is followed, as long as they stay in the cache.
bool isQuickerDense(const Inputs &inputs)
{
    return inputs.categoryCount > 0 && inputs.width - inputs.numberCount <= 5 * inputs.categoryCount &&
           double(inputs.caseCount) * inputs.width <= 1e6;
}

} // namespace

LogOdds linearLogOdds(const Inputs &inputs, const Coefficients &coefficients, int classes)
{
    const LinearPass pass(inputs, coefficients);
    LogOdds logOdds = LogOdds::Zero(inputs.caseCount, classes);
    for (int first = 0; first < inputs.caseCount; first += regressionBlock) {
        const int count = std::min(regressionBlock, inputs.caseCount - first);
        logOdds.middleRows(first, count).rightCols(coefficients.cols()) =
            pass.forward(first, count).leftCols(coefficients.cols()).cast<double>();
    }
    return logOdds;
}

LogisticRegression::LogisticRegression(Inputs inputs, std::span<const int> outcomes, const LogOdds &start)
    : m_inputs(std::move(inputs)),
      m_start(start.cols() == 2 ? Eigen::MatrixXd(start.col(1) - start.col(0)) : Eigen::MatrixXd(start)),
      m_means(RowVector::Zero(m_inputs.width)),
      m_variances(m_means),
      m_latest(Matrix::Zero(m_inputs.width + 1, m_start.cols()))
{
    for (auto value = m_inputs.numbers.begin(); value != m_inputs.numbers.end();) {
        for (int input = 0; input < m_inputs.numberCount; ++input, ++value) {
            m_means[input] += *value;
            m_variances[input] += double(*value) * *value;
        }
    }
    for (const int input : m_inputs.active)
        m_variances[input] = ++m_means[input];
    const double cases = std::max(1, m_inputs.caseCount);
    m_means /= cases;
    m_variances = (m_variances / cases - m_means.cwiseAbs2()).cwiseMax(0);
    for (auto rest = outcomes; !rest.empty();) {
        const auto block = rest.first(std::min<std::size_t>(regressionBlock, rest.size()));
        m_blocks.emplace_back(std::vector(block.begin(), block.end()), int(start.cols()));
        rest = rest.subspan(block.size());
    }
    if (m_start.cols() == 1 && isQuickerDense(m_inputs))
        m_inputs = {m_inputs.caseCount, m_inputs.width, m_inputs.width, 0, m_inputs.dense()};
}

Coefficients LogisticRegression::uncentred(Coefficients coefficients) const
{
    coefficients.bottomRows(1) -= m_means * coefficients.topRows(m_inputs.width);
    return coefficients;
}

double LogisticRegression::loss(const Coefficients &coefficients, Matrix &gradient) const
{
    const LinearPass pass(m_inputs, uncentred(coefficients));
    const int equations = int(coefficients.cols());
    double total = 0;
    for (int first = 0; first < m_inputs.caseCount; first += regressionBlock) {
        FloatMatrix sums = pass.forward(first, std::min(regressionBlock, m_inputs.caseCount - first));
        Eigen::MatrixXd residuals;
        total -= m_blocks[first / regressionBlock].logLikelihood(
            m_start.middleRows(first, sums.rows()) + sums.leftCols(equations).cast<double>(), residuals);
        // Errors too small for a float would become subnormal, which is a hundred times slower.
        sums.leftCols(equations) = (1e-20 - residuals.array()).cast<float>();
        pass.backward(first, sums, gradient);
    }
    gradient.topRows(m_inputs.width) -= m_means.transpose().lazyProduct(gradient.bottomRows(1));
    return total;
}

Result<Coefficients> LogisticRegression::fit(const CoefficientPrior &prior, double tolerance,
                                             const Task &task)
{
    // The optimiser works in units of a rough standard error, which evens out the curvature.
    constexpr double typicalVariance = 0.1;
    const std::span<double> weights = valueSpan(m_latest);
    std::vector<double> means = valuesOf(prior.means);
    means.resize(weights.size());
    std::vector<double> precisions;
    std::vector<double> units;
    std::vector<double> start;
    for (int input = 0; input <= m_inputs.width; ++input) {
        const bool isIntercept = input == m_inputs.width;
        const double spread = isIntercept ? interceptSpread : prior.spreads[input];
        const double information =
            typicalVariance * m_inputs.caseCount * (isIntercept ? 1 : m_variances[input]);
        for (const double weight : m_latest.row(input)) {
            precisions.push_back(1 / (spread * spread));
            units.push_back(1 / std::sqrt(information + precisions.back()));
            start.push_back(weight / units.back());
        }
    }
    const Objective cost = [&](std::span<const double> point, std::span<double> slope) {
        std::ranges::transform(point, units, weights.begin(), std::multiplies());
        Matrix gradient = Matrix::Zero(m_latest.rows(), m_latest.cols());
        double value = loss(m_latest, gradient);
        for (std::size_t w = 0; w < weights.size(); ++w) {
            const double pull = precisions[w] * (weights[w] - means[w]);
            value += pull * (weights[w] - means[w]) / 2;
            slope[w] = units[w] * (gradient.data()[w] + pull);
        }
        return value;
    };
    const Minimum minimum = minimise(
        cost, std::move(start),
        {.gradientTolerance = tolerance, .valueTolerance = 1e-8, .probeDistance = 1e-2, .task = task});
    HUNCH_CHECK(task.proceed());
    std::ranges::transform(minimum.point, units, weights.begin(), std::multiplies());
    return uncentred(m_latest);
}

} // namespace hunch
