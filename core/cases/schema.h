#pragma once

#include "core/cases/outcomes/outcome.h"
#include "core/table/feature.h"

#include <map>
#include <memory>
#include <string_view>

namespace hunch {

/// The new value for each old one. An empty one is a blank.
using Recoding = std::map<std::string, std::string>;

struct DerivedColumn {
    std::string name;
    std::string formula;
    /// The columns that the formula names.
    std::vector<std::string> reads;

    bool operator==(const DerivedColumn &) const = default;
};

/// How columns come from those of a file, so that a model can make them for new cases.
struct Lineage {
    std::map<std::string, Recoding> recodings;
    /// Each reads only those before it.
    std::vector<DerivedColumn> derived;
    /// The columns that the formulas read, as they were then. A few new cases tell neither kinds nor values.
    std::vector<Feature> operands;

    bool empty() const { return recodings.empty() && derived.empty(); }
    bool operator==(const Lineage &) const = default;
};

/// What cases consist of. Models store it, so it holds nothing about a single case.
struct Schema {
    std::vector<Feature> features;
    std::string outcome;
    /// As the file spells them. Every kind of outcome has classes, for splits to be stratified by and for
    /// knowledge to speak of: "low" and "high" of a number, or whether the event was seen.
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
    Lineage lineage;
    /// The table's numbers had decimal commas.
    bool decimalComma = false;
    Outcome kind;
    /// The codes for "missing" of the outcome and its times, by column, where those hold numbers.
    std::map<std::string, std::vector<std::string>> outcomeCodes;

    int featureCount() const { return int(features.size()); }
    int classCount() const { return int(classes.size()); }
    std::vector<std::string> featureNames() const;
    /// The exact name, or else the only one that differs in letter case alone.
    std::optional<int> findFeature(std::string_view name) const;
    std::shared_ptr<const ModelColumns> modelColumns() const;
    bool operator==(const Schema &) const = default;
};

} // namespace hunch
