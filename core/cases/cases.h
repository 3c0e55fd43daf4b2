#pragma once

#include "core/base/fingerprint.h"
#include "core/cases/schema.h"

#include <bit>
#include <cmath>
#include <memory>
#include <span>

namespace hunch {

// A blank is a NaN. An ambiguity letter, such as R for "A or G", is a blank whose spare bits list the values
// that it may stand for, so that code with no use for them sees a plain blank.

inline constexpr std::uint32_t quietNanBits = 0x7fc00000;
inline constexpr float blankValue = std::bit_cast<float>(quietNanBits);

inline bool isBlank(float value)
{
    return std::isnan(value);
}

/// Bit i allows the category's value i, up to 22 values.
inline float blankAmong(std::uint32_t valueBits)
{
    return std::bit_cast<float>(quietNanBits | valueBits);
}

inline bool blankAllows(float blank, int value)
{
    const std::uint32_t valueBits = std::bit_cast<std::uint32_t>(blank) & 0x003fffffU;
    return valueBits == 0 || (value < 22 && (valueBits >> value & 1U));
}

/// Cases to learn from or to score: a column of floats a feature (a number, or the index of a category's
/// value) and an outcome. Immutable, and cheap to copy.
class Cases
{
public:
    using Values = std::vector<float>;

    struct Rows {
        /// The class of each case, or -1 where it is not known.
        std::vector<int> outcomes;
        /// Cases with the same number stay together in every split. Empty when each stands alone.
        std::vector<int> groups;
        /// Each case's row of the Dataset. Left empty, they are 0, 1, 2, …
        std::vector<int> sourceRows;
        /// The outcome's number or time for each case, where its kind has one.
        std::vector<double> values;
    };

    Cases();
    Cases(std::shared_ptr<const Schema> schema, std::vector<Values> columns, Rows rows);

    const Schema &schema() const { return *m_schema; }
    const std::shared_ptr<const Schema> &sharedSchema() const { return m_schema; }
    int size() const { return int(m_rows->outcomes.size()); }
    int featureCount() const { return m_schema->featureCount(); }
    int classCount() const { return m_schema->classCount(); }

    std::span<const float> column(int feature) const { return *(*m_columns)[feature]; }
    float value(int row, int feature) const { return column(feature)[row]; }
    const Rows &rows() const { return *m_rows; }
    const std::vector<int> &outcomes() const { return m_rows->outcomes; }
    const std::vector<int> &groups() const { return m_rows->groups; }
    const std::vector<int> &sourceRows() const { return m_rows->sourceRows; }
    std::vector<int> classCounts() const;

    Cases subset(std::span<const int> rows) const;
    /// The same inputs, with other outcomes.
    Cases withRows(Rows rows) const;
    /// Numbered from 0, without gaps.
    Cases withGroups(std::vector<int> groups) const;
    /// The schema must fit the same columns.
    Cases withSchema(Schema schema) const;
    /// The same cases with these columns replaced, by feature.
    Cases withColumns(std::vector<std::pair<int, Values>> replacements) const;
    /// Likewise, but asGiven() still has the blanks.
    Cases withBlanksFilled(std::vector<std::pair<int, Values>> replacements) const;
    /// The cases before their blanks were filled, for learners that sum over what is missing.
    Cases asGiven() const;
    /// As if the filled values had been given, so that not even a rule can take a blank for evidence.
    Cases withBlanksForgotten() const;
    /// The same cases with more features after theirs, such as the scores of rules.
    Cases withFeatures(const std::vector<Feature> &features, std::vector<Values> columns) const;

    Fingerprint fingerprint() const;

private:
    using Columns = std::vector<std::shared_ptr<const Values>>;

    std::shared_ptr<const Schema> m_schema;
    std::shared_ptr<const Columns> m_columns;
    std::shared_ptr<const Columns> m_given;
    std::shared_ptr<const Rows> m_rows;
};

} // namespace hunch
