#include "core/bayesnet/formats/writing.h"

#include "core/base/text.h"
#include "core/table/written_values.h"

#include <fmt/format.h>
#include <unicode/translit.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <regex>
#include <unordered_set>

namespace hunch {

namespace {

bool isIdentifierLetter(char letter)
{
    return isAsciiLetter(letter) || isAsciiDigit(letter) || letter == '_';
}

std::string inLatinLetters(const std::string &text)
{
    if (std::ranges::all_of(text, [](char letter) { return std::int8_t(letter) >= 0; }))
        return text;
    UErrorCode status = U_ZERO_ERROR;
    thread_local const std::unique_ptr<icu::Transliterator> latin(
        icu::Transliterator::createInstance("Any-Latin; Latin-ASCII", UTRANS_FORWARD, status));
    icu::UnicodeString letters = icu::UnicodeString::fromUTF8(text);
    if (latin)
        latin->transliterate(letters);
    std::string result;
    letters.toUTF8String(result);
    return result;
}

/// Signs become words, so that "<40", "40-60" and "60+" stay apart and can be read.
std::string identifierLike(const std::string &name)
{
    if (!name.empty() && isAsciiLetter(name.front()) && std::ranges::all_of(name, isIdentifierLetter))
        return name;
    static const std::vector<std::pair<std::regex, const char *>> inWords{
        {std::regex("^([0-9.]+) *\\+$"), "from $1"},
        {std::regex("^[[(]?(-?[0-9.]+) *(-|to|,|;|–) *(-?[0-9])"), "from $1 to $3"},
        {std::regex("<=|≤"), " up to "},
        {std::regex(">=|≥"), " from "},
        {std::regex("<"), " below "},
        {std::regex(">"), " above "},
        {std::regex("\\+"), " plus "},
        {std::regex("(^| )-|-$"), " minus "},
        {std::regex("%"), " percent "}};
    constexpr std::size_t longestName = 200;
    std::string text = name.substr(0, longestName);
    for (const auto &[sign, words] : inWords)
        text = std::regex_replace(text, sign, words);
    text = inLatinLetters(text);
    std::ranges::replace_if(text, std::not_fn(isIdentifierLetter), ',');
    text = joinList(splitList(text), "_");
    return !text.empty() && isAsciiLetter(text.front()) ? text : "x" + text;
}

} // namespace

std::string exactNumbers(std::span<const double> numbers, std::string_view separator)
{
    return fmt::format("{}", fmt::join(numbers, separator));
}

std::vector<std::string> asIdentifiers(const std::vector<std::string> &names,
                                       const std::vector<std::string> &reserved, std::size_t longest)
{
    std::unordered_set<std::string> taken(names.begin(), names.end());
    taken.insert(reserved.begin(), reserved.end());
    std::vector<std::string> identifiers;
    int suffix = 1;
    for (const std::string &name : names) {
        const std::string stem = identifierLike(name).substr(0, longest);
        std::string identifier = stem;
        if (stem != name || std::ranges::find(reserved, name) != reserved.end()) {
            while (!taken.insert(identifier).second) {
                const std::string ending = fmt::format("_{}", ++suffix);
                identifier = stem.substr(0, longest - ending.size()) + ending;
            }
        }
        identifiers.push_back(std::move(identifier));
    }
    return identifiers;
}

std::string inAscii(const std::string &text)
{
    static const std::regex atLeast("≥");
    static const std::regex atMost("≤");
    std::string plain =
        inLatinLetters(std::regex_replace(std::regex_replace(text, atLeast, ">="), atMost, "<="));
    std::erase_if(plain, [](char byte) { return (std::uint8_t(byte) & 0xC0) == 0x80; });
    std::ranges::replace_if(plain, [](char byte) { return std::int8_t(byte) < 0; }, '?');
    return plain;
}

void noteRespelling(const std::vector<std::string> &names, const std::vector<std::string> &identifiers,
                    std::string_view format, Notices &notices)
{
    const auto [name, identifier] = std::ranges::mismatch(names, identifiers);
    if (name != names.end())
        notices.push_back(fmt::format("{} allows only plain identifiers, so other programs will show \"{}\" "
                                      "as {}, and others likewise. Hunch reads the real names back.",
                                      format, *name, *identifier));
}

std::string remarkOnCases(const Node &node)
{
    if (node.asStated)
        return node.boundsFromCases ? "Table and cut points changed after seeing the cases."
                                    : "Table changed after seeing the cases.";
    return node.boundsFromCases ? "Cut points from the cases." : "";
}

std::string positionProperty(const NodePosition &position)
{
    return fmt::format("position = ({:.0f}, {:.0f})", position.x, position.y);
}

std::string nestedList(std::span<const double> numbers, std::span<const int> sizes,
                       const std::string &separator)
{
    if (sizes.size() <= 1)
        return "(" + exactNumbers(numbers, separator + " ") + ")";
    const std::size_t part = numbers.size() / sizes.front();
    std::string text = "(";
    for (std::size_t first = 0; first < numbers.size(); first += part)
        text += (first ? separator + "\n        " : "") +
                nestedList(numbers.subspan(first, part), sizes.subspan(1), separator);
    return text + ")";
}

} // namespace hunch
