#pragma once

#include "core/base/task.h"
#include "core/cases/encoding.h"
#include "core/learners/neighbours/distance_kernel.h"

namespace hunch {

/// Training cases that a model keeps, to measure how far new cases lie from them. The distance is Euclidean
/// over tempered numbers and one-of-c inputs, each feature stretched by its importance.
class StoredCases
{
public:
    /// Takes a case's row and its squared distance to each stored case. Called from several threads.
    using Visitor = std::function<void(int row, std::span<const float> distances)>;

    static StoredCases of(const Cases &cases, std::span<const double> importances);
    static Result<StoredCases> fromJson(const Json &json, const Schema &schema);
    Json toJson() const;

    int size() const { return int(m_outcomes.size()); }
    const std::vector<int> &outcomes() const { return m_outcomes; }
    /// The squared distance that two unrelated cases have on average, roughly. Above 0.
    double typicalDistance() const;
    /// The same measure of distance, with only these of the stored cases.
    StoredCases subset(std::span<const int> rows) const;

    /// A stop leaves cases unvisited.
    void measure(const Cases &cases, const Visitor &visit, const Task &task = {}) const;

private:
    std::size_t placeOf(int row, int entry) const;
    /// Makes room for the outcomes' cases, and asks for each of their values.
    void fill(const std::function<float(int row, int entry)> &valueOf);
    float coordinate(const Cases &cases, int row, int entry) const;
    void setWeights(std::span<const double> weights);

    Encoding m_encoding;
    /// One for each entry of the encoding.
    std::vector<DistanceTerm> m_terms;
    std::vector<float> m_tiles;
    std::vector<int> m_outcomes;
};

} // namespace hunch
