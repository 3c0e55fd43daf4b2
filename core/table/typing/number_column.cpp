#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/table/typing/column_unit.h"
#include "core/table/typing/missing_guess.h"
#include "core/table/written_values.h"

#include <array>
#include <cmath>
#include <limits>
#include <set>

namespace hunch {
namespace {

constexpr std::size_t fewStrayWords = 3;

/// Most cells are a few digits with perhaps a point. Both the digits and the power of ten are then exact, so
/// their quotient is correctly rounded (Clinger 1990), at a third of the cost of the general parser.
std::optional<double> parsePlainNumber(std::string_view cell)
{
    constexpr std::array powersOfTen{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                     1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const bool isNegative = cell.starts_with('-');
    const std::string_view size = cell.substr(isNegative);
    if (size.empty() || size.size() >= powersOfTen.size() || !isAsciiDigit(size[0]))
        return parseNumber(cell);
    std::int64_t digits = 0;
    std::size_t decimals = 0;
    for (std::size_t i = 0; i < size.size(); ++i) {
        if (isAsciiDigit(size[i]))
            digits = digits * 10 + (size[i] - '0');
        else if (size[i] == '.' && decimals == 0)
            decimals = size.size() - i - 1;
        else
            return parseNumber(cell);
    }
    return double(isNegative ? -digits : digits) / powersOfTen[decimals];
}

/// Among numbers these stand for "not collected", "not done" and so on. Among words NC and ND may be states.
bool abbreviatesMissing(std::string_view cell)
{
    std::string letters;
    for (const char letter : cell) {
        if (letter != '.' && letter != '/')
            letters += asciiUpper(letter);
    }
    return isAmong(letters, {"NA", "NC", "ND", "NK", "NM", "NR", "NT", "NP", "NS", "DK", "-", "--", "---",
                             "–", "—", "*", ""});
}

class NumberColumnReader
{
public:
    explicit NumberColumnReader(const ColumnJob &job)
        : m_job(job),
          m_codes(job.missingCodes),
          m_kept(job.keptValues),
          m_readsQuantities(!job.isAsWritten && !(job.feature && job.feature->isCategory()))
    {
        if (m_readsQuantities)
            m_ownUnit = job.feature ? job.feature->unit : unusualUnitOf(job.raw, job.dataset.rowCount);
        m_column.name = job.raw.name;
        m_column.numbers.assign(job.dataset.rowCount, std::numeric_limits<double>::quiet_NaN());
    }

    /// Gives up early on a column that is plainly one of words.
    void read(bool isDeclared)
    {
        RawColumn::Cursor cursor(m_job.raw);
        const bool pointIsDecimal = m_job.decimalMark == '.';
        for (int row = 0; row < m_job.dataset.rowCount; ++row) {
            const std::string_view cell = cursor.next();
            if (cell.empty())
                continue;
            const bool isStored = cell[0] == storedNumberMark;
            const auto plain =
                isStored || pointIsDecimal ? parsePlainNumber(cell.substr(isStored)) : std::nullopt;
            if (plain)
                take(row, *plain, cell.substr(isStored));
            else if (cell != "?")
                takeUnusual(row, cell);
            if (!plain && !isDeclared && hasManyStrays(m_job.dataset.rowCount))
                return;
        }
    }

    bool holdsNumbers() const
    {
        if (m_hasKeptWord || (m_numberCount == 0 && !m_placeholders.empty()) || namesLevels())
            return false;
        const long odd = std::ssize(m_strays) + std::ssize(m_bounds) + std::ssize(m_marked);
        const long present = m_numberCount + std::ssize(m_strays);
        if (odd * 20 <= present)
            return true;
        if (hasManyStrays(present) || m_numberCount == std::ssize(m_bounds))
            return false;
        return looksMeasured();
    }

    Result<TypedColumn> finish()
    {
        if (m_ambiguous)
            return fail("{}: {} in the column {} could have a decimal mark or a thousands separator, and "
                        "nothing in the file tells which. Name the decimal mark (--decimal comma, or point).",
                        m_job.dataset.placeOf(m_ambiguous->row), quotedCell(m_ambiguous->text),
                        quotedCell(m_column.name));
        TypedColumn typed;
        if (!m_withUnit.empty() && !m_job.feature) {
            typed.column = std::move(m_column);
            HUNCH_TRY(const std::vector<int> doubtful, settleUnit(m_job, m_withUnit, typed));
            m_column = std::move(typed.column);
            for (const int row : doubtful)
                m_column.numbers[row] = std::numeric_limits<double>::quiet_NaN();
            m_strays.insert(m_strays.end(), doubtful.begin(), doubtful.end());
            for (std::vector<int> *rows : {&m_bounds, &m_marked})
                std::erase_if(*rows, [&](int row) { return m_column.isMissing(row); });
        }
        typed.column = {.name = m_column.name};
        Notices &notices = typed.notices;
        const std::string name = quotedCell(m_column.name);
        if (!m_placeholders.empty())
            noteTakenAsMissing(m_job, m_placeholders, "", typed);
        if (!m_marked.empty())
            typed.noteReading(fmt::format("In {}, a laboratory's mark is passed over in {}: {} is {}", name,
                                          counted(std::ssize(m_marked), "cell"), cellAndPlace(m_marked[0]),
                                          m_column.text(m_marked[0])));
        if (!m_bounds.empty())
            notices.push_back(fmt::format("In {}, {} with a limit {} read as the limit itself: {} is {}.",
                                          name, counted(std::ssize(m_bounds), "cell"),
                                          m_bounds.size() == 1 ? "is" : "are", cellAndPlace(m_bounds[0]),
                                          m_column.text(m_bounds[0])));
        if (!m_strays.empty())
            typed.note(fmt::format("{} is a column of numbers, so {} of other text {} as missing: {}.", name,
                                   counted(std::ssize(m_strays), "cell"),
                                   m_strays.size() == 1 ? "counts" : "count", listOfStrays()),
                       "Make it a category", [column = m_column.name](ReadOptions &options) {
                           options.kinds[column] = ColumnKind::Category;
                       });
        if (m_dressed)
            notices.push_back(fmt::format("In {}, cells such as {} are read as {}.", name,
                                          quotedCell(m_dressed->text), m_column.text(m_dressed->row)));
        typed.column = std::move(m_column);
        return typed;
    }

private:
    bool hasManyStrays(long among) const
    {
        return m_strayWords.size() > fewStrayWords && std::ssize(m_strays) * 5 > among;
    }

    bool take(int row, double number, std::string_view cell)
    {
        if (!m_codes.empty() && m_codes.has(number)) {
            m_column.spellings.push_back({row, std::string(cell)});
            return false;
        }
        m_column.numbers[row] = number;
        ++m_numberCount;
        return true;
    }

    void takeUnusual(int row, std::string_view cell)
    {
        const std::optional<Quantity> quantity = quantityIn(cell);
        const bool isSpelled =
            quantity && (quantity->number.isBound || !quantity->unit.empty() || !quantity->mark.empty());
        if (!quantity || (isSpelled && m_codes.has(cell)))
            return takeWord(row, cell);
        const WrittenNumber *number = &quantity->number;
        if (!take(row, number->value, cell))
            return;
        if (isSpelled || (m_job.isAsWritten && cell.ends_with('%')))
            m_column.spellings.push_back({row, std::string(cell)});
        if (!quantity->unit.empty())
            m_withUnit.push_back({row, *quantity});
        if (!quantity->mark.empty())
            m_marked.push_back(row);
        if (number->ambiguous && !m_job.decimalMark && !m_ambiguous)
            m_ambiguous = {row, std::string(cell)};
        if ((number->hasThousands || number->hasUnit) && quantity->unit.empty() && !m_dressed)
            m_dressed = {row, std::string(cell)};
        if (number->isBound)
            m_bounds.push_back(row);
    }

    std::optional<Quantity> quantityIn(std::string_view cell) const
    {
        if (m_readsQuantities)
            return parseQuantity(cell, m_job.decimalMark, m_ownUnit);
        const std::optional<WrittenNumber> number = parseWrittenNumber(cell, m_job.decimalMark);
        return number ? std::optional(Quantity{*number}) : std::nullopt;
    }

    void takeWord(int row, std::string_view cell)
    {
        m_column.spellings.push_back({row, std::string(cell)});
        const bool isCode = m_codes.has(cell);
        const bool isKept = !isCode && m_kept.has(cell);
        m_hasKeptWord = m_hasKeptWord || isKept;
        if (isCode || isMissingWord(cell))
            return;
        if (!isKept && !m_job.isAsWritten && !m_strayWords.contains(cell) && isPlaceholder(cell)) {
            m_placeholders.emplace_back(row, cell);
            return;
        }
        m_strays.push_back(row);
        if (m_strayWords.size() <= fewStrayWords)
            m_strayWords.insert(cell);
    }

    /// "10 mg" and "20 mg" name two arms, and "1 week", "1 month" and "1 year" three visits.
    bool namesLevels() const
    {
        constexpr std::size_t mostLevels = 6;
        std::set<std::pair<double, std::string>> levels;
        std::set<std::string> units;
        for (std::size_t i = 0; i < m_withUnit.size() && levels.size() <= mostLevels; ++i) {
            const Quantity &quantity = m_withUnit[i].quantity;
            levels.emplace(quantity.number.value, *units.insert(unitKey(quantity.unit)).first);
        }
        const bool repeat =
            m_withUnit.size() >= 2 * levels.size() && std::ssize(m_withUnit) * 2 > m_numberCount;
        return !m_job.feature && repeat && !units.contains("%") &&
               levels.size() <= (units.size() > 1 ? mostLevels : 2);
    }

    /// Measurements, as against codes such as 1, 2, 3 and "4a".
    bool looksMeasured() const
    {
        constexpr std::size_t mostCodes = 10;
        const std::set<double> distinct = distinctNumbers(m_column.numbers, mostCodes + 1);
        const bool hasFraction =
            std::ranges::any_of(distinct, [](double value) { return value != std::floor(value); });
        const bool mostlyNumbers = m_numberCount > std::ssize(m_strays);
        const bool straysAreBlanks = !m_job.isAsWritten && !m_strays.empty() && m_bounds.empty() &&
                                     m_marked.empty() &&
                                     (std::ranges::all_of(m_strayWords, abbreviatesMissing) ||
                                      (m_strayWords.size() == 1 && hasFraction && distinct.size() >= 6));
        return distinct.size() > mostCodes || (straysAreBlanks && distinct.size() >= (hasFraction ? 2 : 5)) ||
               (mostlyNumbers && (hasFraction || std::ssize(distinct) * 4 >= m_numberCount * 3));
    }

    std::string cellAndPlace(int row) const
    {
        return fmt::format("{} ({})", quotedCell(m_column.written(row)), m_job.dataset.placeOf(row));
    }

    std::string listOfStrays() const
    {
        constexpr int shown = 8;
        std::vector<std::string> cells(m_strays.size());
        for (int i = 0; i < std::min<long>(shown, std::ssize(cells)); ++i)
            cells[i] = cellAndPlace(m_strays[i]);
        return listInWords(cells, shown);
    }

    const ColumnJob &m_job;
    MissingCodes m_codes;
    MissingCodes m_kept;
    bool m_readsQuantities;
    std::string m_ownUnit;
    Column m_column;
    bool m_hasKeptWord = false;
    CellsByRow m_placeholders;
    std::vector<UnitCell> m_withUnit;
    std::vector<int> m_marked;
    long m_numberCount = 0;
    std::vector<int> m_bounds;
    std::vector<int> m_strays;
    std::set<std::string_view> m_strayWords;
    std::optional<Column::Spelling> m_ambiguous;
    /// The first cell with thousands separators or a unit.
    std::optional<Column::Spelling> m_dressed;
};

} // namespace

char provenDecimalMark(const RawColumn &raw, int rowCount)
{
    constexpr int enoughProofs = 20;
    constexpr int mostTries = 2000;
    if (raw.bytes().find('.') == std::string_view::npos && raw.bytes().find(',') == std::string_view::npos)
        return 0;
    int points = 0;
    int commas = 0;
    RawColumn::Cursor cursor(raw);
    for (int row = 0, tries = 0; row < rowCount && tries < mostTries && points + commas < enoughProofs;
         ++row) {
        const std::string_view cell = cursor.next();
        if (cell.find_first_of(".,") == std::string_view::npos)
            continue;
        ++tries;
        const char mark = parseQuantity(cell).value_or(Quantity()).number.provenMark;
        points += mark == '.';
        commas += mark == ',';
    }
    return commas > points ? ',' : points > 0 ? '.' : '\0';
}

Result<std::optional<TypedColumn>> readNumbers(const ColumnJob &job, bool isDeclared)
{
    const std::string_view bytes = job.raw.bytes();
    if (!isDeclared && std::ranges::none_of(bytes, isAsciiDigit))
        return std::nullopt;
    NumberColumnReader reader(job);
    reader.read(isDeclared);
    if (!isDeclared && !reader.holdsNumbers())
        return std::nullopt;
    HUNCH_TRY(TypedColumn typed, reader.finish());
    return typed;
}

} // namespace hunch
