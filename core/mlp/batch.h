#pragma once

#include "core/mlp/shape.h"

namespace hunch {

/// Floats that start on a cache line.
class AlignedFloats
{
public:
    explicit AlignedFloats(std::size_t count = 0) : m_lines((count + 15) / 16) {}

    float *data() { return reinterpret_cast<float *>(m_lines.data()); }
    const float *data() const { return reinterpret_cast<const float *>(m_lines.data()); }

private:
    struct alignas(64) Line {
        float values[16];
    };

    std::vector<Line> m_lines;
};

/// Cases laid out for the batch kernel, which runs them side by side. They lie in chunks that fit the
/// first-level cache. A chunk has a row for each input, a row of ones for the biases, and a row for each
/// class with the weight that each case gives to it. Everything but the ones starts at 0.
class Batch
{
public:
    /// A chunk's cases are padded to a multiple of this, with cases of no weight.
    static constexpr int caseMultiple = 32;

    Batch() = default;
    Batch(int cases, int inputs, int classes);

    int size() const { return m_cases; }
    int inputCount() const { return m_inputs; }
    int classCount() const { return m_classes; }

    float &input(int row, int input) { return m_values.data()[place(row, input)]; }
    float input(int row, int input) const { return m_values.data()[place(row, input)]; }
    /// 1 for a real case's class; or the class's probability, times whatever the case counts for.
    float &target(int row, int outcome) { return input(row, m_inputs + 1 + outcome); }
    float target(int row, int outcome) const { return input(row, m_inputs + 1 + outcome); }

    /// These cases and then the other's, which may have fewer inputs.
    Batch followedBy(const Batch &other) const;
    Batch subset(std::span<const int> rows) const;

    int chunkCount() const { return (m_cases + m_chunkCases - 1) / m_chunkCases; }
    int chunkCases() const { return m_chunkCases; }
    /// From one row of a chunk to the next. Never a power of two, which would make rows share cache sets.
    int stride() const { return m_chunkCases + 16; }
    const float *chunk(int index) const { return m_values.data() + place(index * m_chunkCases, 0); }

    /// Calls `write(row, cell)` for every case, where cell[k * stride()] is its input `firstInput + k`.
    /// Far quicker than input() for whole columns.
    template <typename Write>
    void fillInputs(int firstInput, Write write)
    {
        for (int first = 0; first < m_cases; first += m_chunkCases) {
            float *cells = &input(first, firstInput);
            for (int row = first; row < m_cases && row < first + m_chunkCases; ++row)
                write(row, cells + (row - first));
        }
    }
    template <typename Write>
    void fillTargets(int firstOutcome, Write write)
    {
        fillInputs(m_inputs + 1 + firstOutcome, write);
    }

private:
    std::size_t place(int row, int line) const
    {
        return (std::size_t(row / m_chunkCases) * (m_inputs + 1 + m_classes) + line) * stride() +
               row % m_chunkCases;
    }
    void copyCase(int to, const Batch &source, int from);

    int m_cases = 0;
    int m_inputs = 0;
    int m_classes = 0;
    int m_chunkCases = caseMultiple;
    AlignedFloats m_values;
};

} // namespace hunch
