#include "core/table/typing/kind_guess.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/table/limits.h"
#include "core/table/sequence.h"
#include "core/table/written_values.h"

#include <cmath>

namespace hunch {
namespace {

bool namesCase(std::string_view word)
{
    return isAmong(word, {"patient", "pat",        "pt",       "subject",   "subj",    "participant",
                          "person",  "sample",     "specimen", "case",      "record",  "animal",
                          "donor",   "individual", "customer", "passenger", "student", "user",
                          "study",   "row",        "instance", "encounter"});
}

bool namesIndividual(std::string_view name)
{
    return isAmong(foldCase(name),
                   {"subject", "subj", "person", "animal", "individual", "donor", "sample", "specimen"});
}

bool namesRemarks(std::string_view name)
{
    const std::vector<std::string> words = wordsOfName(name);
    return isAmong(foldCase(name), {"note", "description"}) ||
           (!words.empty() && isAmong(words.back(), {"notes", "comment", "comments", "remark", "remarks"}));
}

bool namesDate(std::string_view name)
{
    return std::ranges::any_of(wordsOfName(name), [](const std::string &word) {
        return isAmong(word, {"date", "dob", "datum", "timestamp", "birthdate"});
    });
}

/// 20240301, or a spreadsheet's count of days from 1927 on.
bool couldBeDate(double number)
{
    if (std::isnan(number) || (number >= 10'000 && number <= 80'000))
        return true;
    const auto digits = long(std::clamp(number, 0.0, 1e9));
    return digits >= 1800'01'01 && digits <= 2200'12'31 && digits / 100 % 100 <= 12 && digits % 100 <= 31;
}

/// Nothing if any number has a fraction or a sign, which settles most columns at their first cell.
std::vector<double> wholeNumbersOf(const Column &column)
{
    std::vector<double> numbers;
    for (const double number : column.numbers) {
        if (std::isnan(number))
            continue;
        if (number < 0 || number != std::floor(number))
            return {};
        numbers.push_back(number);
    }
    return numbers;
}

/// Numbers that run through the rows, which measurements do not do by chance.
bool areSerialNumbers(const std::vector<double> &numbers, bool isFirst)
{
    const auto count = double(numbers.size());
    const auto [least, most] = std::ranges::minmax(numbers);
    const double span = most - least + 1;
    const bool ascend = std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end();
    if (isFirst && ascend && count >= 20 && (least >= 1000 || span <= 1.5 * count))
        return true;
    if (span != count || count < 20 || least > 1)
        return false;
    std::vector<bool> seen(numbers.size());
    for (const double number : numbers)
        seen[std::size_t(number - least)] = true;
    return std::ranges::count(seen, false) == 0;
}

double distinctShare(const std::vector<double> &numbers)
{
    return double(distinctNumbers(numbers).size()) / double(numbers.size());
}

template <typename Predicate>
double shareOfValues(const Column &column, Predicate predicate)
{
    const auto sample = std::span(column.values).first(std::min<std::size_t>(column.values.size(), 200));
    return double(std::ranges::count_if(sample, predicate)) / double(sample.size());
}

bool holdsSequences(const Column &column, double distinct)
{
    const auto hasLength = [&](std::size_t least) {
        return shareOfValues(column, [&](const std::string &value) { return value.size() >= least; }) >= 0.8;
    };
    const std::string name = foldCase(column.name);
    const bool isNamedSo = name.find("seq") != std::string::npos || isAmong(name, {"dna", "rna", "peptide"});
    const std::optional<Alphabet> alphabet =
        hasLength(isNamedSo ? 3 : 7) ? alphabetOf(column.values) : std::nullopt;
    if (!alphabet || isNamedSo || alphabet == Alphabet::Dna)
        return alphabet.has_value();
    // Many words are spelled with the letters of amino acids, but seldom in capitals throughout a column.
    const auto isCapitals = [](const std::string &value) {
        return std::ranges::equal(value, value, {}, asciiUpper);
    };
    return hasLength(20) ||
           (distinct > 0.5 && column.values.size() >= 4 && shareOfValues(column, isCapitals) == 1);
}

} // namespace

IdName idNameOf(std::string_view name)
{
    const std::vector<std::string> words = wordsOfName(name);
    if (words.empty())
        return IdName::Perhaps;
    const std::string &last = words.back();
    const auto isIdWord = [](std::string_view word) {
        return isAmong(word, {"id", "identifier", "uuid", "guid"});
    };
    const auto isNumberWord = [](std::string_view word) {
        return isAmong(word, {"no", "nr", "num", "nbr", "number", "code", "name"});
    };
    const bool ofCase = namesCase(words[0]);
    if (words.size() == 1) {
        const bool isJoined =
            last.ends_with("id") && namesCase(std::string_view(last).substr(0, last.size() - 2));
        if (isJoined || isIdWord(last) ||
            isAmong(last, {"mrn", "pid", "ptid", "usubjid", "patient", "participant"}))
            return IdName::OfCase;
        // PT is also a clotting time.
        const bool perhaps = (ofCase && last != "pt") || isNumberWord(last) || last.ends_with("nummer") ||
                             (last.size() > 4 && last.ends_with("nr")) ||
                             isAmong(last, {"index", "rownames", "accession", "barcode", "surname"});
        return perhaps ? IdName::Perhaps : IdName::No;
    }
    if (isIdWord(last) || (ofCase && isNumberWord(last) && words[0] != "study"))
        return ofCase ? IdName::OfCase : IdName::OfSomething;
    // ID1 and ID2 are genes.
    if (isIdWord(words[0]) && !isAsciiDigit(words[1][0]))
        return isNumberWord(words[1]) || namesCase(words[1]) ? IdName::OfCase : IdName::OfSomething;
    return words[0] == "unnamed" || isAmong(last, {"name", "no", "nr", "nummer"}) ? IdName::Perhaps
                                                                                  : IdName::No;
}

ColumnKind guessKindOfNumbers(const Column &column, bool isFirst, bool isNamed)
{
    if (namesDate(column.name) && std::ranges::all_of(column.numbers, couldBeDate))
        return ColumnKind::Date;
    const std::vector<double> numbers = wholeNumbersOf(column);
    if (numbers.empty())
        return ColumnKind::Number;

    const IdName name = idNameOf(column.name);
    // A column "patient" of 0 and 1 says whether someone is one.
    const bool isYesOrNo = std::ranges::max(numbers) <= 1 && std::ranges::min(numbers) == 0;
    if ((name >= IdName::OfSomething && !isYesOrNo) || areSerialNumbers(numbers, isFirst))
        return ColumnKind::Id;
    const bool isLongAndFirst = !isNamed && isFirst && std::ranges::min(numbers) >= 1000 &&
                                std::ranges::max(numbers) >= 100'000 && numbers.size() >= 10;
    if (isLongAndFirst && distinctShare(numbers) >= 0.85)
        return ColumnKind::Id;
    const bool namesOne = name == IdName::Perhaps && !isYesOrNo;
    const bool mayRepeat = namesIndividual(column.name) && std::ranges::max(numbers) >= 5;
    return namesOne && (mayRepeat || distinctShare(numbers) == 1) ? ColumnKind::Id : ColumnKind::Number;
}

ColumnKind guessKindOfWords(const Column &column)
{
    if (column.values.empty())
        return ColumnKind::Category;
    const int present = column.rowCount() - column.missingCount();
    const int count = int(column.values.size());
    const double distinct = double(count) / present;
    const IdName name = idNameOf(column.name);
    if (name >= IdName::OfSomething && (count > 2 || present <= 4))
        return ColumnKind::Id;
    if (shareOfValues(column, looksLikeDate) >= (namesDate(column.name) ? 0.5 : 0.8))
        return ColumnKind::Date;
    if (holdsSequences(column, distinct))
        return ColumnKind::Sequence;
    const auto hasSpaces = [&](long least) {
        return shareOfValues(
            column, [&](const std::string &value) { return std::ranges::count(value, ' ') >= least; });
    };
    if (name == IdName::Perhaps && (distinct > 0.8 || (count >= 10 && namesIndividual(column.name))))
        return ColumnKind::Id;
    if ((distinct > 0.5 && hasSpaces(3) >= 0.5 && present >= 3) || namesRemarks(column.name))
        return ColumnKind::Text;
    if (count > tableLimits::categoryValues || (distinct > 0.5 && count > 30) ||
        (distinct >= 0.9 && count >= 10))
        return hasSpaces(1) >= 0.5 ? ColumnKind::Text : ColumnKind::Id;
    return ColumnKind::Category;
}

} // namespace hunch
