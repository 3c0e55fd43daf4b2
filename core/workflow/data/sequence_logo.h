#pragma once

#include "core/cases/cases.h"
#include "core/figure/figure.h"

namespace hunch {

/// The sequence columns that are inputs.
std::vector<std::string> sequenceColumnsOf(const Schema &schema);

/// A logo for each class, on one scale (Schneider and Stephens 1990): a stack's height is the information at
/// its position, less what a small sample shows by chance, and each letter has its share of that.
std::vector<Figure> sequenceLogos(const Cases &cases, const std::string &column);

} // namespace hunch
