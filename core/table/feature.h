#pragma once

#include "core/table/cell_reading.h"

#include <optional>
#include <string>
#include <vector>

namespace hunch {

enum class FeatureKind { Number, Category };

enum class Alphabet { Dna, Protein };

/// The end at which sequences of unequal lengths line up.
enum class SequenceEnd { Start, End };

/// Where in a sequence a feature's letter stands. There is no position 0.
struct SequencePlace {
    std::string column;
    int position = 1;
    Alphabet alphabet = Alphabet::Dna;

    bool operator==(const SequencePlace &) const = default;
};

/// One input: a column, or one position of a sequence ("p-3", "p+1"). The positions of a sequence are
/// neighbouring features, in order, with upper-case values (A, C, G, T for DNA).
struct Feature {
    std::string name;
    FeatureKind kind = FeatureKind::Number;
    /// A category's values; cases hold an index into them.
    std::vector<std::string> values;
    std::optional<SequencePlace> place;
    /// The codes for "missing", which hold for new cases too.
    std::vector<std::string> missingCodes;
    /// A category whose blanks are meaningful: its last value stands for them.
    bool blankIsValue = false;
    /// Set on the no/yes companion of a number whose blanks are meaningful, to that number's name. No table
    /// or form has a column for a companion.
    std::string blanksOf;
    /// For people; either may be empty.
    std::string label;
    std::string unit;
    Rescaling rescaling = Rescaling::None;
    /// Cells such as "62 kg" and "90+" were no numbers in training.
    bool isAsWritten = false;
    /// New cases may give this input, or the column that it is a part of.
    std::optional<ColumnPart> partOf;
    /// The value that stands for all those too rare to be named, and so for any unknown one; or -1.
    int pooledValue = -1;
    /// A category whose values, but for a blank, run from low to high.
    bool ordered = false;

    /// Whether learners may take a value's index for a number.
    bool isRanked() const { return ordered && !blankIsValue && values.size() > 2; }
    bool isCategory() const { return kind == FeatureKind::Category; }
    bool operator==(const Feature &) const = default;
};

/// "Birth weight (g)": the label, or else the name, with the unit. For a Feature or a Column.
template <typename Labelled>
std::string titleOf(const Labelled &column)
{
    const std::string &words = column.label.empty() ? column.name : column.label;
    const std::string unit = "(" + column.unit + ")";
    return column.unit.empty() || words.find(unit) != std::string::npos ? words : words + " " + unit;
}

/// "bwt: Birth weight (g)", where the name is needed too.
template <typename Labelled>
std::string nameAndTitleOf(const Labelled &column)
{
    return (column.label.empty() || column.label == column.name ? "" : column.name + ": ") + titleOf(column);
}

/// What a model knows of its columns, so that new cases are read as its own were.
struct ModelColumns {
    std::vector<Feature> features;
    std::string outcome;
    std::vector<std::string> classes;
    bool decimalComma = false;
};

} // namespace hunch
