#pragma once

#include <span>

// Each replaces every number by its function, on the widest vectors of the processor, to a few units in the
// last place. A number's result does not depend on its place in the span.

namespace hunch {

/// Of positive, finite numbers.
void takeLogarithms(std::span<double> numbers);
/// Of numbers up to 700.
void takeExponentials(std::span<double> numbers);
void takeInverseSinhs(std::span<float> numbers);
/// Replaces each angle by its cosine, and gives its sine. Good to six digits for angles up to thousands.
void takeCosinesAndSines(std::span<float> angles, std::span<float> sines);

} // namespace hunch
