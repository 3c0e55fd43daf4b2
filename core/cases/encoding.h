#pragma once

#include "core/base/json_fwd.h"
#include "core/base/result.h"
#include "core/cases/cases.h"

namespace hunch {

/// Cases as inputs, row by row. One-of-c inputs stay sparse: a category gives the index of its one input
/// that is 1.
struct Inputs {
    int caseCount = 0;
    /// All inputs: the numbers first, then each category's values.
    int width = 0;
    int numberCount = 0;
    int categoryCount = 0;
    /// caseCount × numberCount.
    std::vector<float> numbers;
    /// caseCount × categoryCount, each in numberCount … width - 1.
    std::vector<std::int32_t> active;

    /// caseCount × width.
    std::vector<float> dense() const;
};

enum class Scaling {
    /// As given, for learners that only compare values.
    None,
    /// Mean 0 and standard deviation 1 over the training cases.
    Standard,
    /// Like Standard, with far values drawn in by asinh, so that one extreme laboratory value cannot
    /// dominate a weight or a distance.
    Tempered
};

/// The inputs of an ordered category: its rank as a number, one for each value, or both.
enum class OrderAs { Rank, Values, RankAndValues };

/// Turns cases without blanks into inputs, with the scaling of the cases that it was fitted to.
class Encoding
{
public:
    struct Entry {
        int feature = 0;
        int firstInput = 0;
        int inputCount = 1;
        bool isCategory = false;
        float centre = 0;
        float spread = 1;

        float standardised(float value) const { return (value - centre) / spread; }
    };

    /// `features` lists those to encode.
    static Encoding fit(const Cases &cases, std::span<const int> features, Scaling scaling,
                        OrderAs order = OrderAs::Rank);
    static Encoding fit(const Cases &cases, Scaling scaling, OrderAs order = OrderAs::Rank);
    static Result<Encoding> fromJson(const Json &json, const Schema &schema);
    Json toJson() const;

    Inputs encode(const Cases &cases) const;
    int width() const
    {
        return m_entries.empty() ? 0 : m_entries.back().firstInput + m_entries.back().inputCount;
    }
    /// In the order of their inputs.
    const std::vector<Entry> &entries() const { return m_entries; }
    Scaling scaling() const { return m_scaling; }
    /// A number as its input.
    float scaled(const Entry &entry, float value) const;
    std::vector<int> featureOfInput() const;
    /// "Age", "p-3 = A".
    std::vector<std::string> inputNames(const Schema &schema) const;

private:
    void append(const Schema &schema, int feature, bool isCategory, float centre, float spread);

    Scaling m_scaling = Scaling::None;
    std::vector<Entry> m_entries;
};

} // namespace hunch
