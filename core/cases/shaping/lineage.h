#pragma once

#include "core/cases/schema.h"
#include "core/table/dataset.h"

#include <set>

namespace hunch {

/// The outcome's, and those of any follow-up.
std::set<std::string> outcomeColumnsOf(const Schema &schema);

/// Null for a column of the file.
const DerivedColumn *findDerived(const Lineage &lineage, const std::string &name);

/// What a model keeps of a column that a formula reads.
Feature operandOf(const Column &column);
/// A formula's result, without what it took over from an operand.
Column derivedColumn(const std::string &name, Column result);

/// These columns and all that their formulas read, directly or through others.
std::set<std::string> withSources(const Lineage &lineage, std::set<std::string> columns);

/// The columns that the outcome is derived from, and those derived from it or from them. None is an input.
std::set<std::string> tiedToOutcome(const Dataset &table, const std::string &outcome);
/// Says why, if the column is one of those.
Result<> checkNotTiedToOutcome(const Dataset &table, const std::string &outcome, const std::string &column);

/// Gives the features their columns' labels and units, and the schema as much lineage as it needs.
void inheritShaping(Schema &schema, const Dataset &table, Notices &notices);

/// The columns of a file that a model needs for its derived inputs alone.
std::vector<Feature> furtherSources(const Schema &schema);

} // namespace hunch
