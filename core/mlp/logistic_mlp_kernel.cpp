#include "core/mlp/logistic_mlp.h"

#include <utility>

// Vectors without a fixed size cannot be kept in arrays.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/mlp/logistic_mlp_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "core/mlp/activation-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hunch::HWY_NAMESPACE {
namespace {

using Layer = LogisticMlp::Layer;

/// The kernel writes through these only for learn(), whose layers are not const.
float *floatsOf(const AlignedFloats &floats)
{
    return const_cast<float *>(floats.data());
}

struct CaseInputs {
    const float *numbers;
    const std::int32_t *active;
};

CaseInputs inputsOf(const Inputs &inputs, std::size_t index)
{
    return {inputs.numbers.data() + index * inputs.numberCount,
            inputs.active.data() + index * inputs.categoryCount};
}

void prefetchBytes(const void *start, std::size_t bytes)
{
    // The processor follows a longer row by itself.
    for (std::size_t offset = 0; offset < HWY_MIN(bytes + 63, std::size_t(512)); offset += 64)
        hwy::Prefetch(static_cast<const char *>(start) + offset);
}

/// Works on `Width` vectors of hidden units at a time. Unless it is `General`, those are the whole of the
/// only hidden layer, and a step keeps them in registers.
template <int MostLanes, int Width, bool General>
class Perceptron
{
    using Floats = hn::CappedTag<float, MostLanes>;
    using Vector = hn::Vec<Floats>;
    static constexpr Floats d{};
    static constexpr int lanes = int(hn::MaxLanes(d));

public:
    Perceptron(std::span<const Layer> layers, const Inputs &inputs)
        : m_layers(layers),
          m_inputs(inputs),
          m_rows(floatsOf(layers[0].rows)),
          m_biases(floatsOf(layers[0].biases)),
          m_outputs(viewOf(layers.back())),
          m_stride(layers[0].stride),
          m_numbers(inputs.numberCount),
          m_categories(inputs.categoryCount),
          m_middle(2 * (layers.size() - 2)),
          m_outputDeltas(m_outputs.units)
    {
        for (int v = 0; v < vectorsOf(m_stride); ++v)
            m_present.v[v] =
                hn::IfThenElseZero(hn::FirstN(d, HWY_MAX(0, layers[0].units - v * lanes)), hn::Set(d, 1));
    }

    /// The way from a case's sums to its deltas is a chain of short steps that each wait for the last. The
    /// long loops over the first layer fill those waits: the update for the case before, and the sums of the
    /// next. Those sums then lack only this case's update, which adds its deltas times the overlap of the two
    /// cases' inputs. So the result is that of plain backpropagation.
    HWY_INLINE void learn(const TrainingSet &training, std::span<const int> order)
    {
        CaseInputs current = inputsOf(m_inputs, order[0]);
        CaseInputs previous = current;
        Units first;
        Units sums;
        Units deltas;
        sumInputs(current, sums);
        forVectors(m_stride, [&](int v) { deltas.v[v] = hn::Zero(d); });
        for (std::size_t step = 0; step < order.size(); ++step) {
            const CaseInputs next = inputsOf(m_inputs, order[HWY_MIN(step + 1, order.size() - 1)]);
            const CaseInputs later = inputsOf(m_inputs, order[HWY_MIN(step + 3, order.size() - 1)]);
            prefetchBytes(later.numbers, m_numbers * sizeof(float));
            prefetchBytes(later.active, m_categories * sizeof(std::int32_t));

            const Units &last = activate(sums, first);
            const Vector shared = overlap(current, next, training);
            findOutputDeltas(last, training, order[step]);
            sumInputs<true>(next, sums, {previous, &deltas, training.inputRates.data(), training.rate});
            learnLaterLayers(first, last, training.rate, deltas);
            forVectors(m_stride, [&](int v) { sums.v[v] = hn::MulAdd(shared, deltas.v[v], sums.v[v]); });
            previous = std::exchange(current, next);
        }
        sumInputs<true>(current, sums, {previous, &deltas, training.inputRates.data(), training.rate});
    }

    HWY_INLINE void writeLogits(float *logits)
    {
        for (int i = 0; i < m_inputs.caseCount; ++i) {
            Units first;
            sumInputs(inputsOf(m_inputs, i), first);
            const Units &last = activate(first, first);
            for (int unit = 0; unit < m_outputs.units; ++unit)
                *logits++ = hn::GetLane(sumOfUnit(m_outputs, unit, last));
        }
    }

private:
    /// A value for each unit of a hidden layer.
    struct alignas(64) Units {
        Vector v[General ? mostUnitsInLayer / lanes : Width];
    };
    struct LayerView {
        float *rows;
        float *biases;
        int stride;
        int units;
    };

    static LayerView viewOf(const Layer &layer)
    {
        return {floatsOf(layer.rows), floatsOf(layer.biases), layer.stride, layer.units};
    }
    static int vectorsOf(int stride) { return General ? stride / lanes : Width; }

    template <typename Body>
    static HWY_INLINE void forWidth(Body &&body)
    {
        HWY_UNROLL(4)
        for (int v = 0; v < Width; ++v)
            body(v);
    }

    template <typename Body>
    static HWY_INLINE void forVectors(int stride, Body &&body)
    {
        for (int first = 0; first < vectorsOf(stride); first += Width)
            forWidth([&](int v) { body(first + v); });
    }

    /// What one case changes in the first layer.
    struct Update {
        CaseInputs inputs;
        const Units *deltas;
        const float *inputRates;
        float biasRate;
    };

    /// A case that is already learned would move no weight by as much as a float's rounding at 1.
    static HWY_INLINE bool isNoticeable(const Update &update, int first)
    {
        Vector largest = hn::Zero(d);
        forWidth([&](int v) { largest = hn::Max(largest, hn::Abs(update.deltas->v[first + v])); });
        return !hn::AllTrue(d, hn::Lt(hn::Mul(largest, hn::Set(d, update.biasRate)), hn::Set(d, 0x1p-24F)));
    }

    /// When `Updating`, the weights get the update just before they are summed.
    template <bool Updating = false>
    HWY_INLINE void sumInputs(CaseInputs inputs, Units &sums, const Update &update = {})
    {
        for (int first = 0; first < vectorsOf(m_stride); first += Width) {
            float *rows = m_rows + first * lanes;
            const auto change = [&](float *row, float step) {
                forWidth([&](int v) {
                    const Vector changed = hn::MulAdd(hn::Set(d, step), update.deltas->v[first + v],
                                                      hn::Load(d, row + v * lanes));
                    hn::Store(changed, d, row + v * lanes);
                });
            };
            if constexpr (Updating) {
                change(m_biases + first * lanes, update.biasRate);
                // A loop of its own: a sum from a row that may just have been changed would have to wait.
                const std::ptrdiff_t categories = isNoticeable(update, first) ? m_categories : 0;
                HWY_UNROLL(4)
                for (std::ptrdiff_t i = 0; i < categories; ++i)
                    change(rows + update.inputs.active[i] * stride(), update.inputRates[m_numbers + i]);
            }
            // Two running sums, so that an addition seldom waits for the one before.
            Vector even[Width];
            Vector odd[Width];
            forWidth([&](int v) {
                even[v] = hn::Load(d, m_biases + (first + v) * lanes);
                odd[v] = hn::Zero(d);
            });
            alternate(m_numbers, even, odd, [&](std::ptrdiff_t i, Vector *sum) {
                const Vector number = hn::Set(d, inputs.numbers[i]);
                float *row = rows + i * stride();
                if constexpr (Updating)
                    change(row, update.inputRates[i] * update.inputs.numbers[i]);
                forWidth([&](int v) { sum[v] = hn::MulAdd(number, hn::Load(d, row + v * lanes), sum[v]); });
            });
            alternate(m_categories, even, odd, [&](std::ptrdiff_t i, Vector *sum) {
                const float *row = rows + inputs.active[i] * stride();
                forWidth([&](int v) { sum[v] = hn::Add(sum[v], hn::Load(d, row + v * lanes)); });
            });
            forWidth([&](int v) { sums.v[first + v] = hn::Add(even[v], odd[v]); });
        }
    }

    template <typename Body>
    static HWY_INLINE void alternate(int count, Vector *even, Vector *odd, Body &&body)
    {
        std::ptrdiff_t i = 0;
        for (; i + 4 <= count; i += 4) {
            body(i, even);
            body(i + 1, odd);
            body(i + 2, even);
            body(i + 3, odd);
        }
        for (; i < count; ++i)
            body(i, even);
    }

    /// The sum over the inputs, the bias's too, of its rate times its value in both cases. In every lane.
    HWY_INLINE Vector overlap(CaseInputs a, CaseInputs b, const TrainingSet &training) const
    {
        const hn::RebindToSigned<Floats> integers;
        Vector sum = hn::Zero(d);
        float rest = training.rate;
        const float *rates = training.inputRates.data();
        overVectors(m_numbers, sum, [&](int i) {
            return hn::Mul(hn::LoadU(d, rates + i),
                           hn::Mul(hn::LoadU(d, a.numbers + i), hn::LoadU(d, b.numbers + i)));
        });
        for (int i = 0; m_numbers < lanes && i < m_numbers; ++i)
            rest += rates[i] * a.numbers[i] * b.numbers[i];
        rates += m_numbers;
        overVectors(m_categories, sum, [&](int i) {
            const auto same = hn::Eq(hn::LoadU(integers, a.active + i), hn::LoadU(integers, b.active + i));
            return hn::IfThenElseZero(hn::RebindMask(d, same), hn::LoadU(d, rates + i));
        });
        for (int i = 0; m_categories < lanes && i < m_categories; ++i)
            rest += rates[i] * float(a.active[i] == b.active[i]);
        return hn::Add(hn::SumOfLanes(d, sum), hn::Set(d, rest));
    }

    /// Adds terms(i) for i = 0, lanes, … up to `count`, if that fills a vector. The last one steps back so
    /// as not to read past the end, and leaves out what it reads twice.
    template <typename Terms>
    static HWY_INLINE void overVectors(int count, Vector &sum, Terms &&terms)
    {
        if (count < lanes)
            return;
        int i = 0;
        for (; i + lanes < count; i += lanes)
            sum = hn::Add(sum, terms(i));
        sum = hn::Add(sum, hn::IfThenZeroElse(hn::FirstN(d, i + lanes - count), terms(count - lanes)));
    }

    /// In every lane.
    static HWY_INLINE Vector sumOfUnit(const LayerView &layer, int unit, const Units &below)
    {
        const float *row = layer.rows + unit * layer.stride;
        Vector sum = hn::Set(d, layer.biases[unit] * (1.0F / lanes));
        forVectors(layer.stride,
                   [&](int v) { sum = hn::MulAdd(hn::Load(d, row + v * lanes), below.v[v], sum); });
        return hn::SumOfLanes(d, sum);
    }

    /// Passes a unit's delta down to the errors of the layer below, then changes its weights.
    static HWY_INLINE void learnUnit(const LayerView &layer, int unit, Vector delta, float rate,
                                     const Units &below, Units &errors)
    {
        float *row = layer.rows + unit * layer.stride;
        const Vector step = hn::Mul(delta, hn::Set(d, rate));
        forVectors(layer.stride, [&](int v) {
            const Vector weights = hn::Load(d, row + v * lanes);
            errors.v[v] = hn::MulAdd(delta, weights, errors.v[v]);
            hn::Store(hn::MulAdd(step, below.v[v], weights), d, row + v * lanes);
        });
        layer.biases[unit] += hn::GetLane(step);
    }

    static HWY_INLINE Vector slopeAt(Vector activation)
    {
        return hn::NegMulAdd(activation, activation, activation);
    }
    static float *floatsIn(Units &units) { return reinterpret_cast<float *>(units.v); }

    /// From the first layer's sums to its activations, and gives those of the last hidden layer. The lanes
    /// past the last unit are 0, so their weights stay 0.
    HWY_INLINE const Units &activate(const Units &sums, Units &first)
    {
        forVectors(m_stride, [&](int v) {
            first.v[v] = hn::Div(m_present.v[v], hn::Add(hn::Set(d, 1), vectorExp(d, hn::Neg(sums.v[v]))));
        });
        const Units *below = &first;
        if constexpr (General) {
            for (std::size_t l = 1; l + 1 < m_layers.size(); ++l) {
                const LayerView layer = viewOf(m_layers[l]);
                for (int unit = 0; unit < layer.units; ++unit)
                    floatsIn(activations(l))[unit] =
                        hn::GetLane(vectorLogistic(d, sumOfUnit(layer, unit, *below)));
                below = &activations(l);
            }
        }
        return *below;
    }

    HWY_INLINE void findOutputDeltas(const Units &last, const TrainingSet &training, int index)
    {
        const OutputError error = training.error;
        const bool isGraded = !training.grades.empty();
        const int target = isGraded ? 0 : training.outcomes[index] - int(m_outputs.units == 1);
        const float wanted = isGraded ? training.grades[index] : 1;
        for (int unit = 0; unit < m_outputs.units; ++unit) {
            const Vector output = vectorLogistic(d, sumOfUnit(m_outputs, unit, last));
            const Vector miss = hn::Sub(hn::Set(d, wanted * float(unit == target)), output);
            m_outputDeltas[unit] =
                hn::GetLane(error == OutputError::Squared ? hn::Mul(miss, slopeAt(output)) : miss);
        }
    }

    /// From the outputs' deltas down to those of the first layer.
    HWY_INLINE void learnLaterLayers(const Units &first, const Units &last, float rate, Units &deltas)
    {
        const std::size_t top = General ? m_layers.size() - 2 : 0;
        Units &lastErrors = top > 0 ? errors(top) : deltas;
        forVectors(m_outputs.stride, [&](int v) { lastErrors.v[v] = hn::Zero(d); });
        for (int unit = 0; unit < m_outputs.units; ++unit)
            learnUnit(m_outputs, unit, hn::Set(d, m_outputDeltas[unit]), rate, last, lastErrors);
        for (std::size_t l = top; l > 0; --l) {
            const LayerView layer = viewOf(m_layers[l]);
            Units &errorsBelow = l > 1 ? errors(l - 1) : deltas;
            forVectors(layer.stride, [&](int v) { errorsBelow.v[v] = hn::Zero(d); });
            for (int unit = 0; unit < layer.units; ++unit) {
                const Vector delta = hn::Mul(hn::Set(d, floatsIn(errors(l))[unit]),
                                             slopeAt(hn::Set(d, floatsIn(activations(l))[unit])));
                learnUnit(layer, unit, delta, rate, l > 1 ? activations(l - 1) : first, errorsBelow);
            }
        }
        forVectors(m_stride, [&](int v) { deltas.v[v] = hn::Mul(deltas.v[v], slopeAt(first.v[v])); });
    }

    /// Of the hidden layers after the first, which is layer 0.
    Units &activations(std::size_t layer) { return m_middle[2 * layer - 2]; }
    Units &errors(std::size_t layer) { return m_middle[2 * layer - 1]; }
    /// Known at compile time where it can be, which makes a row's address a shift.
    std::ptrdiff_t stride() const { return General ? m_stride : LogisticMlp::loneLayerStride(Width * lanes); }

    std::span<const Layer> m_layers;
    const Inputs &m_inputs;
    float *m_rows;
    float *m_biases;
    LayerView m_outputs;
    int m_stride;
    int m_numbers;
    int m_categories;
    /// 1 for each unit of the first layer, then 0.
    Units m_present;
    std::vector<Units> m_middle;
    std::vector<float> m_outputDeltas;
};

template <int MostLanes, int Width, bool General, typename Work>
HWY_NOINLINE HWY_FLATTEN void runPerceptron(std::span<const Layer> layers, const Inputs &inputs, Work &work)
{
    Perceptron<MostLanes, Width, General> perceptron(layers, inputs);
    work(perceptron);
}

template <typename Work>
void withPerceptron(std::span<const Layer> layers, const Inputs &inputs, Work work)
{
    constexpr int lanes = int(hn::MaxLanes(hn::CappedTag<float, 16>()));
    const int units = layers.size() == 2 ? layers[0].units : 0;
    // Three narrow vectors take less of the first-level cache than two wide ones.
    if (lanes >= 8 && units > 16 && units <= 24)
        return runPerceptron<8, 3, false>(layers, inputs, work);
    switch ((units + lanes - 1) / lanes) {
    case 1:
        return runPerceptron<16, 1, false>(layers, inputs, work);
    case 2:
        return runPerceptron<16, 2, false>(layers, inputs, work);
    case 3:
        return runPerceptron<16, 3, false>(layers, inputs, work);
    default:
        return runPerceptron<16, 2, true>(layers, inputs, work);
    }
}

} // namespace

void learnInOrder(std::span<const Layer> layers, const TrainingSet &training, std::span<const int> order)
{
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3
    // The deltas of saturated units underflow, which some processors take a hundred times longer over.
    const unsigned mode = _mm_getcsr();
    _mm_setcsr(mode | _MM_FLUSH_ZERO_ON);
#endif
    withPerceptron(layers, training.inputs, [&](auto &perceptron) { perceptron.learn(training, order); });
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3
    _mm_setcsr(mode);
#endif
}

void computeLogits(std::span<const Layer> layers, const Inputs &inputs, float *logits)
{
    withPerceptron(layers, inputs, [&](auto &perceptron) { perceptron.writeLogits(logits); });
}

} // namespace hunch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hunch {

HWY_EXPORT(learnInOrder);
HWY_EXPORT(computeLogits);

void LogisticMlp::learn(const TrainingSet &training, std::span<const int> order)
{
    if (!order.empty())
        HWY_DYNAMIC_DISPATCH(learnInOrder)(m_layers, training, order);
}

std::vector<float> LogisticMlp::logits(const Inputs &inputs) const
{
    std::vector<float> logits(std::size_t(inputs.caseCount) * m_shape.outputCount());
    HWY_DYNAMIC_DISPATCH(computeLogits)(m_layers, inputs, logits.data());
    return logits;
}

} // namespace hunch
#endif
