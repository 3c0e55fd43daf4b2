#include "core/mlp/batch.h"

#include <algorithm>

namespace hunch {

Batch::Batch(int cases, int inputs, int classes) : m_cases(cases), m_inputs(inputs), m_classes(classes)
{
    // Longer chunks leave the cache; shorter ones spend more on summing across lanes.
    constexpr int longestChunk = 352;
    const int chunks = std::max(1, (cases + longestChunk - 1) / longestChunk);
    m_chunkCases = std::max(1, (cases + chunks * caseMultiple - 1) / (chunks * caseMultiple)) * caseMultiple;
    m_values = AlignedFloats(place(chunkCount() * m_chunkCases, 0));
    fillInputs(inputs, [](int, float *one) { *one = 1; });
}

void Batch::copyCase(int to, const Batch &source, int from)
{
    for (int i = 0; i < source.m_inputs; ++i)
        input(to, i) = source.input(from, i);
    for (int outcome = 0; outcome < m_classes; ++outcome)
        target(to, outcome) = source.target(from, outcome);
}

Batch Batch::followedBy(const Batch &other) const
{
    Batch both(m_cases + other.m_cases, m_inputs, m_classes);
    for (int row = 0; row < m_cases; ++row)
        both.copyCase(row, *this, row);
    for (int row = 0; row < other.m_cases; ++row)
        both.copyCase(m_cases + row, other, row);
    return both;
}

Batch Batch::subset(std::span<const int> rows) const
{
    Batch part(int(rows.size()), m_inputs, m_classes);
    for (int row = 0; row < part.m_cases; ++row)
        part.copyCase(row, *this, rows[row]);
    return part;
}

} // namespace hunch
