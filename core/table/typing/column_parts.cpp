#include "core/table/typing/column_parts.h"

#include "core/base/text.h"
#include "core/table/typing/quantity.h"

#include <array>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace hunch {
namespace {

bool saysNothing(std::string_view cell)
{
    return isMissingWord(cell) || isPlaceholder(cell);
}

/// The second number keeps its unit. Dates such as 03/21 and 3/2021 are no pairs.
std::optional<std::array<std::string_view, 2>> pairIn(std::string_view cell)
{
    const std::size_t stroke = cell.find('/');
    if (stroke == std::string_view::npos || !isAsciiDigit(cell[0]))
        return std::nullopt;
    const std::array pair{trimmed(cell.substr(0, stroke)), trimmed(cell.substr(stroke + 1))};
    const auto isHalf = [](std::string_view half) {
        const std::optional<Quantity> quantity = parseQuantity(half);
        return quantity && quantity->number.value < 1000 &&
               !(half.size() > 1 && half[0] == '0' && isAsciiDigit(half[1]));
    };
    return std::ranges::all_of(pair, isHalf) ? std::optional(pair) : std::nullopt;
}

/// The two numbers of each of the first cells, if nearly all of them are pairs.
std::vector<std::array<double, 2>> firstPairs(const RawColumn &raw, int rowCount)
{
    std::vector<std::array<double, 2>> pairs;
    long others = 0;
    RawColumn::Cursor cursor(raw);
    for (int row = 0; row < rowCount && pairs.size() < 1000 && others <= 100; ++row) {
        const std::string_view cell = cursor.next();
        if (const auto pair = pairIn(cell))
            pairs.push_back({parseQuantity((*pair)[0]).value_or(Quantity()).number.value,
                             parseQuantity((*pair)[1]).value_or(Quantity()).number.value});
        else
            others += !saysNothing(cell) && std::ranges::any_of(cell, isAsciiDigit) ? 2 : !saysNothing(cell);
    }
    return others * 4 <= std::ssize(pairs) ? pairs : decltype(pairs)();
}

bool arePressures(const std::vector<std::array<double, 2>> &pairs)
{
    const long plausible = std::ranges::count_if(pairs, [](const auto &pair) {
        return pair[0] >= 50 && pair[0] <= 300 && pair[1] >= 20 && pair[1] + 10 <= pair[0];
    });
    return pairs.size() > 1 && plausible * 10 >= std::ssize(pairs) * 9;
}

/// Genotypes (0/1), acuities (6/9, 6/12) and marks out of ten have few values on one side.
bool holdsPairs(const RawColumn &raw, int rowCount)
{
    const std::vector<std::array<double, 2>> pairs = firstPairs(raw, rowCount);
    std::set<double> firsts;
    std::set<double> seconds;
    for (const auto &[first, second] : pairs) {
        firsts.insert(first);
        seconds.insert(second);
    }
    return arePressures(pairs) || (firsts.size() >= 5 && seconds.size() >= 5 &&
                                   foldCase(raw.name).find("date") == std::string::npos);
}

bool isAnswerCode(std::string_view answer)
{
    return answer.size() <= 2 && std::ranges::all_of(answer, isAsciiDigit) &&
           (answer.size() == 1 || answer[0] != '0');
}

/// How the answers of a column combine.
class AnswerLists
{
public:
    explicit AnswerLists(char separator) : m_separator(separator) {}

    /// False as soon as the column is plainly something else.
    bool read(const RawColumn &raw, int rowCount)
    {
        std::unordered_set<std::string_view> seen;
        RawColumn::Cursor cursor(raw);
        for (int row = 0; row < rowCount; ++row) {
            const std::string_view cell = withoutNumberMark(cursor.next());
            if (seen.insert(cell).second && !saysNothing(cell) && !add(cell))
                return false;
        }
        return true;
    }

    /// Answers are known by turning up in other company, which the halves of "Yes, daily" do not.
    bool areAnswers(std::optional<char> decimalMark) const
    {
        long combined = 0;
        long recurring = 0;
        long alsoAlone = 0;
        for (const auto &[key, answer] : m_answers) {
            combined += answer.lists > 0;
            recurring += answer.lists + int(answer.standsAlone) > 1;
            alsoAlone += answer.lists > 0 && answer.standsAlone;
        }
        const bool combineFreely = m_lengths.size() > 1 && m_lists >= std::ssize(m_answers) * 3 / 2;
        if (m_lists < 2 || recurring * 2 <= combined || (alsoAlone < 2 && !combineFreely))
            return false;
        // "1,2" may be a decimal, but decimals do not all ascend, nor do their digits stand alone too.
        const bool couldBeDecimals = m_separator == ',' && m_areCodes && *m_lengths.rbegin() == 2;
        return !couldBeDecimals || (decimalMark != ',' && (m_ascend || decimalMark == '.') &&
                                    m_lastAnswers.size() > 1 && alsoAlone * 4 >= combined * 3);
    }

    std::vector<ColumnPart> parts(const std::string &column) const
    {
        std::vector<ColumnPart> parts;
        parts.reserve(m_answers.size());
        for (const auto &[key, answer] : m_answers)
            parts.push_back({column, m_separator, answer.text});
        return parts;
    }

private:
    struct Answer {
        std::string text;
        /// The different lists that it is in.
        int lists = 0;
        bool standsAlone = false;
    };

    bool add(std::string_view cell)
    {
        constexpr std::size_t mostAnswers = 50;
        constexpr std::size_t longestAnswer = 80;
        const std::vector<std::string> texts = splitList(cell, m_separator);
        std::set<std::string> keys;
        for (const std::string &text : texts) {
            const bool isCode = isAnswerCode(text);
            const bool hasOpenBracket = std::ranges::count(text, '(') != std::ranges::count(text, ')');
            const std::string key = foldCase(text);
            if (text.size() > longestAnswer || hasOpenBracket || !keys.insert(key).second ||
                (!isCode && m_separator == ',' && parseQuantity(text)))
                return false;
            m_areCodes = m_areCodes && (isCode || texts.size() == 1);
            Answer &answer = m_answers[key];
            // The same spelling, whatever the order of the rows.
            answer.text = std::max(answer.text, text);
            answer.lists += texts.size() > 1;
            answer.standsAlone = answer.standsAlone || texts.size() == 1;
        }
        m_lengths.insert(texts.size());
        if (texts.size() > 1) {
            ++m_lists;
            m_ascend = m_ascend && texts[0] != "0" && parseNumber(texts[0]) < parseNumber(texts[1]);
            m_lastAnswers.insert(texts.back());
        }
        return m_answers.size() <= mostAnswers;
    }

    char m_separator;
    std::map<std::string, Answer> m_answers;
    std::set<std::size_t> m_lengths;
    std::set<std::string> m_lastAnswers;
    long m_lists = 0;
    bool m_areCodes = true;
    bool m_ascend = true;
};

} // namespace

std::vector<ColumnPart> guessParts(const RawColumn &raw, int rowCount, std::optional<char> decimalMark)
{
    const auto has = [&](char separator) { return raw.bytes().find(separator) != std::string_view::npos; };
    if (has('/') && holdsPairs(raw, rowCount))
        return {{.column = raw.name}, {.column = raw.name, .isSecond = true}};
    for (const char separator : {';', '|', ','}) {
        AnswerLists lists(separator);
        if (has(separator) && lists.read(raw, rowCount) && lists.areAnswers(decimalMark))
            return lists.parts(raw.name);
    }
    return {};
}

RawColumn columnOfPart(const RawColumn &raw, int rowCount, const ColumnPart &part,
                       const std::vector<std::string> &missingCodes)
{
    RawColumn column;
    const bool isAnswer = !part.answer.empty();
    const std::string half = isAnswer ? part.answer
                             : arePressures(firstPairs(raw, rowCount))
                                 ? (part.isSecond ? "diastolic" : "systolic")
                                 : (part.isSecond ? "2" : "1");
    column.name = raw.name + "_" + half;
    column.kind = isAnswer ? ColumnKind::Category : ColumnKind::Number;
    const MissingCodes codes(missingCodes);
    std::unordered_map<std::string_view, std::string> partOf;
    RawColumn::Cursor cursor(raw);
    for (int row = 0; row < rowCount; ++row) {
        const std::string_view cell = withoutNumberMark(cursor.next());
        const auto [entry, isNew] = partOf.try_emplace(cell);
        if (isNew && !codes.has(cell))
            entry->second = partOfCell(cell, part);
        column.append(entry->second);
    }
    return column;
}

std::string partOfCell(std::string_view cell, const ColumnPart &part)
{
    if (saysNothing(cell))
        return {};
    if (!part.answer.empty()) {
        const std::vector<std::string> answers = splitList(foldCase(cell), part.separator);
        return std::ranges::find(answers, foldCase(part.answer)) != answers.end() ? "yes" : "no";
    }
    const auto pair = pairIn(cell);
    // A lone number must not pass for both halves.
    if (!pair)
        return parseQuantity(cell) ? std::string(cell) + "/" : std::string(cell);
    const Quantity second = parseQuantity((*pair)[1]).value_or(Quantity());
    const bool sharesUnit = !part.isSecond && !second.unit.empty() && isAsciiDigit((*pair)[0].back());
    return sharesUnit ? fmt::format("{} {}", (*pair)[0], second.unit) : std::string((*pair)[part.isSecond]);
}

} // namespace hunch
