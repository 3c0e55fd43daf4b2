#pragma once

#include "core/cases/cases.h"
#include "core/table/sequence.h"

namespace hunch {

/// A column of floats for each of `length` positions, with a value for each of `rows`. Letter case does not
/// matter, U is T in DNA, and IUPAC's ambiguity letters are blanks among the letters that they stand for.
/// Gaps, and positions that a short sequence does not reach, are blanks.
std::vector<Cases::Values> encodeSequences(const Column &column, std::span<const int> rows, Alphabet alphabet,
                                           int length, SequenceEnd alignedEnd);

/// Likewise, the value of each letter of one sequence.
std::vector<float> encodeLetters(std::string_view letters, Alphabet alphabet);

} // namespace hunch
