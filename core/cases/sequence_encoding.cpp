#include "core/cases/sequence_encoding.h"

#include "core/base/lists.h"
#include "core/table/written_values.h"

namespace hunch {
namespace {

using LetterValues = std::array<float, 256>;

LetterValues letterValues(Alphabet alphabet)
{
    const std::string_view letters = lettersOf(alphabet);
    LetterValues values;
    values.fill(blankValue);
    for (char code = 'A'; code <= 'Z'; ++code) {
        std::uint32_t bits = 0;
        for (const char letter : lettersMeantBy(code, alphabet)) {
            if (const std::size_t index = letters.find(letter); index != std::string_view::npos)
                bits |= 1U << index;
        }
        values[code] = std::has_single_bit(bits) ? float(std::countr_zero(bits)) : blankAmong(bits);
    }
    for (char letter = 'a'; letter <= 'z'; ++letter)
        values[letter] = values[asciiUpper(letter)];
    return values;
}

} // namespace

std::vector<Cases::Values> encodeSequences(const Column &column, std::span<const int> rows, Alphabet alphabet,
                                           int length, SequenceEnd alignedEnd)
{
    const LetterValues values = letterValues(alphabet);
    std::vector<Cases::Values> positions(length, Cases::Values(rows.size(), blankValue));
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (column.isMissing(rows[i]))
            continue;
        const std::string &letters = column.values[column.codes[rows[i]]];
        const int size = int(letters.size());
        const int shift = alignedEnd == SequenceEnd::End ? length - size : 0;
        for (int at = std::max(0, -shift); at < size && at + shift < length; ++at)
            positions[at + shift][i] = values[std::uint8_t(letters[at])];
    }
    return positions;
}

std::vector<float> encodeLetters(std::string_view letters, Alphabet alphabet)
{
    const LetterValues values = letterValues(alphabet);
    return transformed(letters, [&](char letter) { return values[std::uint8_t(letter)]; });
}

} // namespace hunch
