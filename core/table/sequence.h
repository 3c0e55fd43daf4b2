#pragma once

#include "core/table/data_source.h"
#include "core/table/feature.h"

#include <span>

namespace hunch {

/// "ACGT", or the twenty amino acids.
std::string_view lettersOf(Alphabet alphabet);

/// What an upper-case IUPAC letter stands for: "AG" for R in DNA. Any other letter stands for itself.
std::string lettersMeantBy(char letter, Alphabet alphabet);

/// The alphabet that nearly all the letters of these sequences fit, if one does.
std::optional<Alphabet> alphabetOf(std::span<const std::string> sequences);

/// True of a single cell that can only be a sequence.
bool looksLikeLongSequence(std::string_view text);

/// The position of the letter at `offset`, passing over 0.
int positionAt(int firstPosition, int offset);

/// "p-3", "p+1".
std::string positionName(int position);

/// The shortest and the longest sequence of a column.
std::pair<int, int> lengthRange(const Column &column);

bool hasUnequalLengths(const Column &column);

/// Columns of one letter each as one sequence, with "-" for a missing letter.
Result<Column> joinLetters(const Dataset &dataset, std::span<const int> columns);

/// The longest run of one-letter columns that could be a sequence.
std::optional<LetterRun> suggestLetterRun(const Dataset &dataset);

} // namespace hunch
