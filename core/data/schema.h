#pragma once

#include "core/data/cell_reading.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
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
    std::string unit;
    Rescaling rescaling = Rescaling::None;
    /// Cells such as "62 kg" and "90+" were no numbers in training.
    bool isAsWritten = false;
    /// New cases may give this input, or the column that it is a part of.
    std::optional<ColumnPart> partOf;
    /// The value that stands for all those too rare to be named, and so for any unknown one; or -1.
    int pooledValue = -1;

    bool isCategory() const { return kind == FeatureKind::Category; }
    bool operator==(const Feature &) const = default;
};

/// What cases consist of. Models store it, so it holds nothing about a single case.
struct Schema {
    std::vector<Feature> features;
    std::string outcome;
    /// As the file spells them.
    std::vector<std::string> classes;
    /// The user's word for each class, or the class itself.
    std::vector<std::string> classLabels;
    int positive = 0;
    std::optional<SequenceEnd> alignedEnd;
    /// By sequence, the one-letter columns that it was made from.
    std::map<std::string, std::vector<std::string>> letterColumns;
    /// The width of a table that had no header, and 0 for one that had.
    int unnamedColumns = 0;
    /// What is learned from these cases must tell nothing of a few. It bears on training alone, so is not
    /// saved.
    bool hidesSmallGroups = false;

    int featureCount() const { return int(features.size()); }
    int classCount() const { return int(classes.size()); }
    std::vector<std::string> featureNames() const;
    /// The exact name, or else the only one that differs in letter case alone.
    std::optional<int> findFeature(std::string_view name) const;
    bool operator==(const Schema &) const = default;
};

} // namespace hunch
