#pragma once

#include "core/base/result.h"
#include "core/base/text.h"

#include <algorithm>
#include <optional>
#include <span>

namespace hunch {

inline bool isAsciiLetter(char letter)
{
    return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z';
}

inline bool isAmong(std::string_view word, std::initializer_list<std::string_view> words)
{
    return std::ranges::find(words, word) != words.end();
}

/// Empty, "?", "NA", "n/a" and what other programs write for nothing. "none", "N" and "Na" are values.
bool isMissingWord(std::string_view text);

/// What people, spreadsheets and statistics programs put where they have no value: "not collected",
/// "#DIV/0!", "unknown", "." and ".a". Unlike the above it is a guess, and so gets a notice.
bool isPlaceholder(std::string_view text);

/// The user's codes for "missing". A number matches however it is written.
class MissingCodes
{
public:
    explicit MissingCodes(const std::vector<std::string> &codes);

    bool empty() const { return m_words.empty(); }
    bool has(std::string_view text) const;
    bool has(double number) const { return std::ranges::find(m_numbers, number) != m_numbers.end(); }

private:
    std::vector<std::string> m_words;
    std::vector<double> m_numbers;
};

/// A number as people write it: "1,5", "1 200.50", "<0.5", "12%", "$30".
struct WrittenNumber {
    double value = 0;
    /// The decimal mark that this spelling proves, or 0.
    char provenMark = 0;
    /// "1,234" or "1.234", whose value depends on the decimal mark.
    bool ambiguous = false;
    bool hasThousands = false;
    /// A laboratory's "<0.5": the value is the limit.
    bool isBound = false;
    bool hasUnit = false;
};

/// `decimalMark` settles only the ambiguous spellings.
std::optional<WrittenNumber> parseWrittenNumber(std::string_view text, char decimalMark = '.');

/// A date or a time in any usual spelling. Its value is never needed, so 01/02/2024 is not ambiguous.
bool looksLikeDate(std::string_view text);

/// The words of a name in lower case: "patientID_2" gives patient, id and 2.
std::vector<std::string> wordsOfName(std::string_view name);

/// In quotes, and cut short if long, for messages.
std::string quotedCell(std::string_view text);

/// One of `names` by name, or by number from 1. `noun` is for the message: "column", "sheet".
Result<int> findNameOrNumber(const std::vector<std::string> &names, std::string_view wanted,
                             std::string_view noun);

} // namespace hunch
