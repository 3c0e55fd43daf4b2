#include "core/table/sequence.h"

#include "core/table/written_values.h"

namespace hunch {
namespace {

bool holdsSingleLetters(const Column &column)
{
    return column.kind == ColumnKind::Category && !column.values.empty() &&
           std::ranges::all_of(column.values, [](const std::string &value) {
               return value.size() == 1 && (isAsciiLetter(value[0]) || value[0] == '-');
           });
}

} // namespace

std::string_view lettersOf(Alphabet alphabet)
{
    return alphabet == Alphabet::Dna ? "ACGT" : "ACDEFGHIKLMNPQRSTVWY";
}

std::string lettersMeantBy(char letter, Alphabet alphabet)
{
    // Each entry is a letter, then those that it stands for.
    static const std::vector<std::string_view> dnaCodes{"UT",  "RAG",  "YCT",  "SCG",  "WAT", "KGT",
                                                        "MAC", "BCGT", "DAGT", "HACT", "VACG"};
    static const std::vector<std::string_view> proteinCodes{"BDN", "ZEQ", "JIL"};
    for (const std::string_view code : alphabet == Alphabet::Dna ? dnaCodes : proteinCodes) {
        if (code[0] == letter)
            return std::string(code.substr(1));
    }
    return {letter};
}

std::optional<Alphabet> alphabetOf(std::span<const std::string> sequences)
{
    std::array<long, 256> counts{};
    long total = 0;
    for (const std::string &sequence : sequences) {
        total += std::ssize(sequence);
        for (const char letter : sequence)
            ++counts[std::uint8_t(asciiUpper(letter))];
    }
    const auto countOf = [&](std::string_view letters) {
        long count = 0;
        for (const char letter : letters)
            count += counts[letter];
        return double(count);
    };
    const double letters = double(total) - countOf("-.*");
    if (letters > 0 && countOf("ACGTUN") >= 0.85 * letters && countOf("ACGTUNRYSWKMBDHVX") >= 0.995 * letters)
        return Alphabet::Dna;
    if (letters > 0 && countOf(lettersOf(Alphabet::Protein)) + countOf("X") >= 0.98 * letters)
        return Alphabet::Protein;
    return std::nullopt;
}

bool looksLikeLongSequence(std::string_view text)
{
    if (text.size() < 8 || !std::ranges::all_of(text, isAsciiLetter))
        return false;
    const std::optional<Alphabet> alphabet = alphabetOf(std::array{std::string(text)});
    return alphabet == Alphabet::Dna || (alphabet && text.size() >= 20);
}

int positionAt(int firstPosition, int offset)
{
    const int position = firstPosition + offset;
    return firstPosition <= 0 && position >= 0 ? position + 1 : position;
}

std::string positionName(int position)
{
    return fmt::format("p{:+}", position);
}

std::pair<int, int> lengthRange(const Column &column)
{
    if (column.values.empty())
        return {0, 0};
    const auto [shortest, longest] = std::ranges::minmax_element(column.values, {}, &std::string::size);
    return {int(shortest->size()), int(longest->size())};
}

bool hasUnequalLengths(const Column &column)
{
    return column.kind == ColumnKind::Sequence && lengthRange(column).first != lengthRange(column).second;
}

Result<Column> joinLetters(const Dataset &dataset, std::span<const int> columns)
{
    Column sequence{.kind = ColumnKind::Sequence, .values = std::vector<std::string>(dataset.rowCount)};
    for (const int index : columns) {
        const Column &column = dataset.columns[index];
        sequence.joinedFrom.push_back(column.name);
        for (int row = 0; row < dataset.rowCount; ++row) {
            const std::string letter = column.isMissing(row) ? "-" : column.text(row);
            if (letter.size() != 1 || !(isAsciiLetter(letter[0]) || letter[0] == '-'))
                return fail("{}: the column {} cannot be part of a sequence, since {} is not one letter.",
                            dataset.placeOf(row), quotedCell(column.name), quotedCell(letter));
            sequence.values[row] += letter;
        }
    }
    for (int row = 0; row < dataset.rowCount; ++row)
        sequence.codes.push_back(row);
    return sequence;
}

std::optional<LetterRun> suggestLetterRun(const Dataset &dataset)
{
    // Columns of t and f, or y and n, would pass for a protein.
    const auto couldBeLetter = [](const Column &column) {
        return holdsSingleLetters(column) &&
               (column.values.size() > 2 || alphabetOf(column.values) == Alphabet::Dna);
    };
    std::optional<LetterRun> best;
    long bestLength = 7;
    for (auto from = dataset.columns.begin(); from != dataset.columns.end();) {
        const auto to = std::find_if_not(from, dataset.columns.end(), couldBeLetter);
        std::vector<std::string> letters;
        for (const Column &column : std::span(from, to)) {
            for (const int code : std::span(column.codes).first(std::min(dataset.rowCount, 100)))
                letters.push_back(code < 0 ? "-" : column.values[code]);
        }
        if (to - from > bestLength && alphabetOf(letters)) {
            bestLength = to - from;
            best = LetterRun{from->name, std::prev(to)->name};
        }
        from = std::find_if(to, dataset.columns.end(), couldBeLetter);
    }
    return best;
}

} // namespace hunch
