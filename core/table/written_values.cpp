#include "core/table/written_values.h"

#include "core/base/text.h"

#include <array>
#include <cmath>

namespace hunch {
namespace {

using Spellings = std::initializer_list<std::string_view>;

bool dropPrefix(std::string_view &text, Spellings prefixes)
{
    for (const std::string_view prefix : prefixes) {
        if (text.starts_with(prefix)) {
            text.remove_prefix(prefix.size());
            return true;
        }
    }
    return false;
}

bool dropSuffix(std::string_view &text, Spellings suffixes)
{
    for (const std::string_view suffix : suffixes) {
        if (text.ends_with(suffix)) {
            text.remove_suffix(suffix.size());
            return true;
        }
    }
    return false;
}

const Spellings numberSpaces{" ", "\u00a0", "\u202f", "\u2009"};
const Spellings currencySigns{"$", "€", "£", "¥"};

/// The runs of digits of a number without its sign and exponent, and the marks between them. Spaces and
/// apostrophes, which only ever separate thousands, are all given as a space.
struct DigitRuns {
    std::array<std::string_view, 8> runs;
    std::array<char, 8> marksAfter{};
    int count = 0;
};

DigitRuns takeDigitRuns(std::string_view &text)
{
    DigitRuns found;
    while (found.count < std::ssize(found.runs)) {
        const std::size_t length = std::ranges::find_if_not(text, isAsciiDigit) - text.begin();
        found.runs[found.count] = text.substr(0, length);
        text.remove_prefix(length);
        char &mark = found.marksAfter[found.count++];
        if (dropPrefix(text, {"."}))
            mark = '.';
        else if (dropPrefix(text, {","}))
            mark = ',';
        else if (dropPrefix(text, numberSpaces) || dropPrefix(text, {"'", "’"}))
            mark = ' ';
        else
            return found;
    }
    return {};
}

bool areThousands(const DigitRuns &digits, int runCount)
{
    const std::string_view first = digits.runs[0];
    if (first.empty() || first.size() > 3 || first[0] == '0')
        return false;
    for (int i = 1; i < runCount; ++i) {
        if (digits.runs[i].size() != 3 || digits.marksAfter[i - 1] != digits.marksAfter[0])
            return false;
    }
    return true;
}

std::optional<double> parseUnsigned(std::string_view text, char decimalMark, WrittenNumber &number)
{
    const DigitRuns digits = takeDigitRuns(text);
    if (digits.count == 0 || !(text.empty() || asciiUpper(text[0]) == 'E'))
        return std::nullopt;
    const char lastMark = digits.count > 1 ? digits.marksAfter[digits.count - 2] : '\0';
    const bool allThousands = lastMark && text.empty() && areThousands(digits, digits.count);
    number.ambiguous = allThousands && digits.count == 2 && lastMark != ' ';
    const bool hasFraction = lastMark && (number.ambiguous ? lastMark == decimalMark : !allThousands);
    const int wholeRuns = digits.count - int(hasFraction);
    number.hasThousands = wholeRuns > 1;
    if (hasFraction && lastMark == ' ')
        return std::nullopt;
    if (hasFraction && wholeRuns > 1 &&
        (!areThousands(digits, wholeRuns) || digits.marksAfter[0] == lastMark))
        return std::nullopt;
    if (!number.ambiguous && lastMark && lastMark != ' ')
        number.provenMark = hasFraction == (lastMark == '.') ? '.' : ',';

    std::string plain;
    for (int i = 0; i < digits.count; ++i)
        plain.append(i == wholeRuns ? "." : "").append(digits.runs[i]);
    return parseNumber(plain.append(text));
}

bool isMonthName(std::string_view word)
{
    constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                      "may",       "june",     "july",     "august",
                                                      "september", "october",  "november", "december"};
    return word.size() >= 3 &&
           std::ranges::any_of(months, [&](std::string_view month) { return month.starts_with(word); });
}

/// One or two digits become a 2, four a 4, and a month's name an M: "7 Jan 2024" gives "2 M 4".
std::string shapeOfDate(std::string_view text)
{
    std::string shape;
    while (!text.empty()) {
        std::size_t length = 1;
        if (isAsciiDigit(text[0])) {
            length = std::ranges::find_if_not(text, isAsciiDigit) - text.begin();
            shape += length <= 2 ? '2' : length == 4 ? '4' : 'n';
        } else if (isAsciiLetter(text[0])) {
            length = std::ranges::find_if_not(text, isAsciiLetter) - text.begin();
            const std::string word = foldCase(text.substr(0, length));
            if (!isAmong(word, {"st", "nd", "rd", "th"}))
                shape += isMonthName(word) ? 'M' : word == "t" ? ' ' : 'w';
        } else {
            shape += text[0];
        }
        text.remove_prefix(length);
    }
    return shape;
}

} // namespace

bool isMissingWord(std::string_view text)
{
    return text.size() <= 4 && isAmong(text, {"", "?", "NA", "na", "N/A", "n/a", "N/a", "n.a.", "N.A.", "NaN",
                                              "nan", "NAN", "NULL", "null", "#N/A", "<NA>", "\\N"});
}

bool isPlaceholder(std::string_view text)
{
    constexpr std::size_t longest = 32;
    if (text.empty() || text.size() > longest || isAsciiDigit(text[0]))
        return false;
    if (text[0] == '.')
        return text.size() == 1 ||
               (text.size() == 2 && (isAsciiLetter(text[1]) || text[1] == '_' || text[1] == '.'));
    if (text[0] == '#')
        return isAmong(text, {"#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A!", "#SPILL!",
                              "#CALC!", "#ERROR!", "#GETTING_DATA", "#NV", "#WERT!", "#ZAHL!", "#BEZUG!",
                              "#VALEUR!"});
    if (text.starts_with("Err:") || text.find_first_not_of('?') == std::string_view::npos)
        return text[0] == '?' || parseNumber(text.substr(4));
    std::string letters;
    for (const char letter : text) {
        if (isAsciiDigit(letter))
            return false;
        if (isAsciiLetter(letter) || letter == '/')
            letters += asciiUpper(letter);
    }
    std::string_view rest = letters;
    dropPrefix(rest, {"DATA"});
    // "Not detected", "not present" and "not seen" are findings.
    if (dropPrefix(rest, {"UNKNOWN/NOT", "MISSINGNOT", "NOT"}))
        return isAmong(rest,
                       {"COLLECTED", "AVAILABLE", "APPLICABLE", "KNOWN", "RECORDED",  "REPORTED", "PROVIDED",
                        "STATED",    "SPECIFIED", "DOCUMENTED", "DONE",  "PERFORMED", "TESTED",   "MEASURED",
                        "ASSESSED",  "EVALUATED", "DETERMINED", "ASKED", "ANSWERED",  "OBTAINED"});
    return isAmong(rest, {"UNKNOWN",
                          "UNK",
                          "UNKOWN",
                          "MISSING",
                          "MISSINGDATA",
                          "MISSINGVALUE",
                          "UNKNOWN/MISSING",
                          "MISSING/UNKNOWN",
                          "UNAVAILABLE",
                          "UNRECORDED",
                          "NODATA",
                          "NOINFORMATION",
                          "NOINFO",
                          "NOANSWER",
                          "DONTKNOW",
                          "DONOTKNOW",
                          "PREFERNOTTOSAY",
                          "PREFERNOTTOANSWER",
                          "N/A",
                          "N/K",
                          "UNBEKANNT",
                          "KEINEANGABE",
                          "INCONNU",
                          "DESCONOCIDO",
                          "DESCONHECIDO",
                          "SCONOSCIUTO",
                          "ONBEKEND"}) ||
           isAmong(text, {"未知", "不详", "不明"});
}

MissingCodes::MissingCodes(const std::vector<std::string> &codes)
{
    for (const std::string &code : codes) {
        m_words.push_back(foldCase(trimmed(code)));
        if (const auto number = parseWrittenNumber(code); number && !number->isBound)
            m_numbers.push_back(number->value);
    }
}

bool MissingCodes::has(std::string_view text) const
{
    if (empty())
        return false;
    const std::optional<double> number = parseNumber(text);
    return number ? has(*number) : std::ranges::find(m_words, foldCase(text)) != m_words.end();
}

std::optional<WrittenNumber> parseWrittenNumber(std::string_view text, char decimalMark)
{
    text = trimmed(text);
    if (text.empty() || isAsciiLetter(text[0]))
        return std::nullopt;
    // East Asian keyboards type digits and signs at full width.
    if (text.starts_with('\xef')) {
        const std::string narrow = foldCase(text);
        return narrow.starts_with('\xef') ? std::nullopt : parseWrittenNumber(narrow, decimalMark);
    }
    WrittenNumber number;
    bool negative = false;
    if (!isAsciiDigit(text[0])) {
        number.isBound = dropPrefix(text, {"<=", ">=", "<", ">", "≤", "≥"});
        dropPrefix(text, numberSpaces);
        number.hasUnit = dropPrefix(text, currencySigns);
        negative = !dropPrefix(text, {"+"}) && dropPrefix(text, {"-", "−", "–"});
        number.hasUnit = number.hasUnit || dropPrefix(text, currencySigns);
        dropPrefix(text, numberSpaces);
    }
    if (!text.empty() && !isAsciiDigit(text.back()) &&
        (dropSuffix(text, {"%"}) || dropSuffix(text, currencySigns))) {
        number.hasUnit = true;
        dropSuffix(text, numberSpaces);
    }
    const std::optional<double> size = parseUnsigned(text, decimalMark, number);
    if (!size)
        return std::nullopt;
    number.value = negative ? -*size : *size;
    return number;
}

bool looksLikeDate(std::string_view text)
{
    constexpr std::size_t longestDate = 40;
    if (text.size() < 4 || text.size() > longestDate || std::ranges::none_of(text, isAsciiDigit))
        return false;
    const std::string shape = shapeOfDate(text);
    std::string_view rest = shape;
    const bool hasDay =
        dropPrefix(rest, {"4-2-2", "4/2/2",  "4.2.2", "2-2-4",  "2/2/4", "2.2.4",    "2. 2. 4", "2/2/2",
                          "2.2.2", "2-2-2",  "2 M 4", "2. M 4", "2-M-4", "2-M-2",    "2/M/4",   "2M4",
                          "2 M 2", "M 2, 4", "M 2 4", "4-M-2",  "M 4",   "4年2月2日"});
    if (hasDay && rest.empty())
        return true;
    return (!hasDay || dropPrefix(rest, {", ", " "})) && rest.starts_with("2:2");
}

std::vector<std::string> wordsOfName(std::string_view name)
{
    const auto isLower = [](char letter) { return letter != asciiUpper(letter); };
    std::string spaced;
    char before = ' ';
    for (const char letter : name) {
        const bool inWord = isAsciiLetter(letter) || isAsciiDigit(letter) || (letter & 0x80);
        if ((isLower(before) && isAsciiLetter(letter) && !isLower(letter)) ||
            isAsciiDigit(before) != isAsciiDigit(letter))
            spaced += ' ';
        spaced += inWord ? letter : ' ';
        before = letter;
    }
    return splitList(foldCase(spaced), ' ');
}

std::string quotedCell(std::string_view text)
{
    std::size_t end = std::min<std::size_t>(text.size(), 40);
    while (end > 0 && end < text.size() && (text[end] & 0xc0) == 0x80)
        --end;
    return fmt::format("\"{}{}\"", text.substr(0, end), end < text.size() ? "…" : "");
}

Result<int> findNameOrNumber(const std::vector<std::string> &names, std::string_view wanted,
                             std::string_view noun)
{
    if (const std::optional<int> named = findName(names, wanted))
        return *named;
    if (const std::optional<long> number = parseWholeNumber(wanted, 1, std::ssize(names)))
        return int(*number) - 1;
    return fail("There is no {} {}.{} Give a name ({}) or a number from 1 to {}.", noun, quotedCell(wanted),
                parseNumber(wanted) ? "" : didYouMean(wanted, names), listInWords(names, 6), names.size());
}

} // namespace hunch
