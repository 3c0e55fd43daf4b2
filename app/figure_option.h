#pragma once

#include "app/command.h"
#include "core/figure/figure.h"

namespace hunch {

struct PrintStyle;

/// --figure FILE with its size and style, after a command's own options.
std::vector<Option> withFigureOptions(std::vector<Option> own);

/// Refuses a bad --figure before the work starts.
Result<> checkFigureOptions(const Invocation &call);

/// Writes the figure if --figure was given. It needs no display.
Result<> writeFigureIfAsked(const Invocation &call, const Figure &figure);

/// The options for size and style alone, and what they ask for.
std::vector<Option> withPrintOptions(std::vector<Option> own);
Result<PrintStyle> printStyleOf(const Invocation &call);

/// Runs work that draws. Qt starts for it with no display.
Result<> drawWithoutDisplay(const std::function<Result<>()> &work);

} // namespace hunch
