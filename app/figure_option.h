#pragma once

#include "app/command.h"
#include "core/report/figure.h"

namespace hunch {

/// --figure FILE with its size and style, after a command's own options.
std::vector<Option> withFigureOptions(std::vector<Option> own);

/// Refuses a bad --figure before the work starts.
Result<> checkFigureOptions(const Invocation &call);

/// Writes the figure if --figure was given. It needs no display.
Result<> writeFigureIfAsked(const Invocation &call, const Figure &figure);

} // namespace hunch
