#pragma once

#include "core/table/data_source.h"

namespace hunch {

/// The values from low to high, if all lie on one usual scale: none to severe, I to IV, never to always, 1st
/// to 3rd, bands of numbers. Otherwise empty. Plain numbers are no scale, since they may be codes.
std::vector<std::string> recognisedOrder(const std::vector<std::string> &values);

/// The column as a category in this order. Fails unless the order lists each of its values, once.
Result<Column> inStatedOrder(const Dataset &dataset, const std::string &column,
                             const std::vector<std::string> &order);

/// Gives each column the order that the user stated, or else its file's, or else a recognised one. A stated
/// order that does not fit gives a notice, so that a project whose data has grown still opens.
void orderColumns(Dataset &dataset, const ReadOptions &options);

/// Adds values that no row has, each in its place. An order that has no place for one is given up.
Column withUnseenValues(Column category, const std::vector<std::string> &unseen);

} // namespace hunch
