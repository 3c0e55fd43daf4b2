#pragma once

#include "core/figure/figure.h"
#include "core/figure/table.h"

namespace hunch {

/// Adds the named lines of a kept run's figure. They become dots, so that each learner keeps its colour.
void overlay(Figure &figure, const Figure &kept, const std::string &runName);

/// Adds the rows of a kept run's ranking. It had folds of its own, so its rows are not tested against these.
void overlay(Table &ranking, const Table &kept, const std::string &runName);

} // namespace hunch
