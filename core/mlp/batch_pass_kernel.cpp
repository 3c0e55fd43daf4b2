#include "core/mlp/batch_pass.h"

#include <algorithm>

// Vectors without a fixed size cannot be kept in arrays.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/mlp/batch_pass_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "core/mlp/activation-inl.h"
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace hunch::HWY_NAMESPACE {

// A lane is a case. Every product works on a block of rows at once, held in registers, so that each vector
// that is loaded serves several multiplications.

using Floats = hn::CappedTag<float, Batch::caseMultiple / 2>;
using Vector = hn::Vec<Floats>;
constexpr Floats floats;
constexpr int lanes = int(hn::MaxLanes(floats));
constexpr bool manyRegisters = lanes == 16;

/// The extent of the rows of one chunk.
struct Extent {
    int cases = 0;
    int stride = 0;
};

/// What becomes of a weighted sum.
enum class Finish { Keep, Tanh, TimesSlopeOfTanh };

/// Sums of `count` rows, each sum with its own weights.
struct Sums {
    const float *rows = nullptr;
    int count = 0;
    const float *weights = nullptr;
    int stepForRow = 0;
    int stepForSum = 0;
};

template <Finish How>
HWY_INLINE void storeSum(Vector sum, float *place)
{
    if constexpr (How == Finish::Tanh)
        sum = vectorTanh(floats, sum);
    if constexpr (How == Finish::TimesSlopeOfTanh) {
        const Vector unit = hn::Load(floats, place);
        sum = hn::NegMulAdd(hn::Mul(unit, unit), sum, sum);
    }
    hn::Store(sum, floats, place);
}

template <Finish How, int Block>
HWY_INLINE void sumBlock(Sums sums, Extent extent, float *results)
{
    for (int at = 0; at < extent.cases; at += 2 * lanes) {
        Vector first[Block];
        Vector second[Block];
#pragma GCC unroll 8
        for (int i = 0; i < Block; ++i)
            first[i] = second[i] = hn::Zero(floats);
        const float *row = sums.rows + at;
        const float *weights = sums.weights;
        for (int left = sums.count; left > 0; --left, row += extent.stride, weights += sums.stepForRow) {
            const Vector firstCases = hn::Load(floats, row);
            const Vector secondCases = hn::Load(floats, row + lanes);
#pragma GCC unroll 8
            for (int i = 0; i < Block; ++i) {
                const Vector weight = hn::Set(floats, weights[i * sums.stepForSum]);
                first[i] = hn::MulAdd(weight, firstCases, first[i]);
                second[i] = hn::MulAdd(weight, secondCases, second[i]);
            }
        }
#pragma GCC unroll 8
        for (int i = 0; i < Block; ++i) {
            storeSum<How>(first[i], results + i * extent.stride + at);
            storeSum<How>(second[i], results + i * extent.stride + at + lanes);
        }
    }
}

/// Writes `count` rows of results, in the largest blocks that fit.
template <Finish How, int Block = 4>
HWY_INLINE void sumRows(Sums sums, int count, Extent extent, float *results)
{
    for (; count >= Block; count -= Block) {
        sumBlock<How, Block>(sums, extent, results);
        sums.weights += Block * sums.stepForSum;
        results += Block * extent.stride;
    }
    if constexpr (Block > 1)
        sumRows<How, Block / 2>(sums, count, extent, results);
}

/// Adds the dot products of some rows of inputs and some rows of derivatives to their weights' gradient.
template <int Inputs, int Units>
HWY_INLINE void addGradientBlock(const float *inputs, const float *slopes, Extent extent, float *gradient,
                                 int gradientStride)
{
    Vector sums[Inputs * Units];
#pragma GCC unroll 32
    for (Vector &sum : sums)
        sum = hn::Zero(floats);
    for (int at = 0; at < extent.cases; at += lanes) {
#pragma GCC unroll 8
        for (int i = 0; i < Inputs; ++i) {
            const Vector input = hn::Load(floats, inputs + i * extent.stride + at);
#pragma GCC unroll 8
            for (int u = 0; u < Units; ++u) {
                const Vector slope = hn::Load(floats, slopes + u * extent.stride + at);
                sums[i * Units + u] = hn::MulAdd(input, slope, sums[i * Units + u]);
            }
        }
    }
#pragma GCC unroll 32
    for (int k = 0; k < Inputs * Units; ++k)
        gradient[k / Units * gradientStride + k % Units] += hn::GetLane(hn::SumOfLanes(floats, sums[k]));
}

template <int Units = 4>
HWY_INLINE void addGradient(const MlpLayer &layer, const float *inputs, const float *slopes, Extent extent,
                            float *gradient, int unit = 0)
{
    constexpr int block = manyRegisters || Units < 4 ? 4 : 2;
    for (; unit + Units <= layer.units; unit += Units) {
        const float *unitSlopes = slopes + unit * extent.stride;
        int input = 0;
        for (; input + block <= layer.inputs + 1; input += block) {
            addGradientBlock<block, Units>(inputs + input * extent.stride, unitSlopes, extent,
                                           gradient + layer.weight(input, unit), layer.units);
        }
        for (; input <= layer.inputs; ++input) {
            addGradientBlock<1, Units>(inputs + input * extent.stride, unitSlopes, extent,
                                       gradient + layer.weight(input, unit), layer.units);
        }
    }
    if constexpr (Units > 1)
        addGradient<Units / 2>(layer, inputs, slopes, extent, gradient, unit);
}

/// Leaves the logits in the last layer's rows.
void forward(BatchPass::Work &work, const float *inputs, const float *weights, Extent extent)
{
    for (std::size_t index = 0; index < work.units.size(); ++index) {
        const MlpLayer &layer = work.shape.layers()[index];
        const Sums sums{inputs, layer.inputs + 1, weights + layer.offset, layer.units, 1};
        float *units = work.units[index].data();
        if (index + 1 < work.units.size())
            sumRows<Finish::Tanh>(sums, layer.units, extent, units);
        else
            sumRows<Finish::Keep>(sums, layer.units, extent, units);
        inputs = units;
    }
}

void backward(BatchPass::Work &work, const float *chunk, const float *weights, Extent extent, float *gradient)
{
    for (std::size_t index = work.units.size(); index-- > 0;) {
        const MlpLayer &layer = work.shape.layers()[index];
        const float *slopes = work.units[index].data();
        addGradient(layer, index > 0 ? work.units[index - 1].data() : chunk, slopes, extent, gradient);
        if (index > 0) {
            sumRows<Finish::TimesSlopeOfTanh>({slopes, layer.units, weights + layer.offset, 1, layer.units},
                                              layer.inputs, extent, work.units[index - 1].data());
        }
    }
}

struct Normaliser {
    Vector largest;
    Vector sum;
    /// The last class's term of the sum.
    Vector last;
};

/// Replaces one vector of each row of logits by its exponential, scaled so that none is above 1.
HWY_INLINE Normaliser exponentiate(float *logits, int outputs, int stride)
{
    Vector largest = hn::Zero(floats);
    for (int k = 0; k < outputs; ++k)
        largest = hn::Max(largest, hn::Load(floats, logits + k * stride));
    const Vector last = vectorExp(floats, hn::Neg(largest));
    Vector sum = last;
    for (int k = 0; k < outputs; ++k) {
        const Vector power = vectorExp(floats, hn::Sub(hn::Load(floats, logits + k * stride), largest));
        hn::Store(power, floats, logits + k * stride);
        sum = hn::Add(sum, power);
    }
    return {largest, sum, last};
}

/// Gives the chunk's loss, and replaces each logit by the loss's derivative by it.
double crossEntropy(float *logits, const float *targets, int outputs, Extent extent)
{
    Vector total = hn::Zero(floats);
    for (int at = 0; at < extent.cases; at += lanes) {
        Vector weight = hn::Load(floats, targets + outputs * extent.stride + at);
        Vector wanted = hn::Zero(floats);
        for (int place = at; place < outputs * extent.stride; place += extent.stride) {
            const Vector target = hn::Load(floats, targets + place);
            weight = hn::Add(weight, target);
            wanted = hn::MulAdd(target, hn::Load(floats, logits + place), wanted);
        }
        const Normaliser normaliser = exponentiate(logits + at, outputs, extent.stride);
        const Vector logSum = hn::Add(normaliser.largest, hn::Log(floats, normaliser.sum));
        total = hn::Add(total, hn::MulSub(weight, logSum, wanted));
        const Vector scale = hn::Div(weight, normaliser.sum);
        for (int place = at; place < outputs * extent.stride; place += extent.stride) {
            hn::Store(hn::MulSub(scale, hn::Load(floats, logits + place), hn::Load(floats, targets + place)),
                      floats, logits + place);
        }
    }
    return hn::GetLane(hn::SumOfLanes(floats, total));
}

int casesInChunk(const Batch &batch, int chunk)
{
    return std::min(batch.chunkCases(), batch.size() - chunk * batch.chunkCases());
}

Extent extentOfChunk(const Batch &batch, int chunk)
{
    return {(casesInChunk(batch, chunk) + 2 * lanes - 1) / (2 * lanes) * 2 * lanes, batch.stride()};
}

double lossAndGradientKernel(BatchPass::Work &work, const float *weights, float *gradient)
{
    const Batch &batch = *work.batch;
    double loss = 0;
    for (int chunk = 0; chunk < batch.chunkCount(); ++chunk) {
        const Extent extent = extentOfChunk(batch, chunk);
        const float *inputs = batch.chunk(chunk);
        forward(work, inputs, weights, extent);
        loss += crossEntropy(work.units.back().data(), inputs + (batch.inputCount() + 1) * extent.stride,
                             work.shape.outputCount(), extent);
        backward(work, inputs, weights, extent, gradient);
    }
    return loss;
}

void probabilitiesKernel(BatchPass::Work &work, const float *weights)
{
    const Batch &batch = *work.batch;
    const int outputs = work.shape.outputCount();
    float *rows = work.units.back().data();
    for (int chunk = 0; chunk < batch.chunkCount(); ++chunk) {
        const Extent extent = extentOfChunk(batch, chunk);
        forward(work, batch.chunk(chunk), weights, extent);
        for (int at = 0; at < extent.cases; at += lanes) {
            const Normaliser normaliser = exponentiate(rows + at, outputs, extent.stride);
            // Nothing follows the last layer, so its spare row is free for the last class.
            hn::Store(normaliser.last, floats, rows + outputs * extent.stride + at);
            for (int place = at; place < (outputs + 1) * extent.stride; place += extent.stride)
                hn::Store(hn::Div(hn::Load(floats, rows + place), normaliser.sum), floats, rows + place);
        }
        for (int k = 0; k <= outputs; ++k) {
            std::copy_n(rows + k * extent.stride, casesInChunk(batch, chunk),
                        &work.probabilities[std::size_t(k) * batch.size() + chunk * batch.chunkCases()]);
        }
    }
}

} // namespace hunch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hunch {

HWY_EXPORT(lossAndGradientKernel);
HWY_EXPORT(probabilitiesKernel);

BatchPass::BatchPass(MlpShape shape, const Batch &batch) : m_work{.shape = std::move(shape), .batch = &batch}
{
    for (const MlpLayer &layer : m_work.shape.layers()) {
        AlignedFloats &rows = m_work.units.emplace_back(std::size_t(layer.units + 1) * batch.stride());
        std::fill_n(rows.data() + layer.units * batch.stride(), batch.stride(), 1.0F);
    }
}

double BatchPass::lossAndGradient(std::span<const float> weights, std::span<float> gradient)
{
    std::ranges::fill(gradient, 0.0F);
    return HWY_DYNAMIC_DISPATCH(lossAndGradientKernel)(m_work, weights.data(), gradient.data());
}

std::span<const float> BatchPass::probabilities(std::span<const float> weights)
{
    m_work.probabilities.resize(std::size_t(m_work.batch->classCount()) * m_work.batch->size());
    HWY_DYNAMIC_DISPATCH(probabilitiesKernel)(m_work, weights.data());
    return m_work.probabilities;
}

} // namespace hunch
#endif
