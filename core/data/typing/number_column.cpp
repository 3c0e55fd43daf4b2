#include "core/base/text.h"
#include "core/data/typing/column_typing.h"
#include "core/data/written_values.h"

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

class NumberColumnReader
{
public:
    explicit NumberColumnReader(const ColumnJob &job) : m_job(job), m_codes(job.missingCodes)
    {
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
        const long odd = std::ssize(m_strays) + std::ssize(m_bounds);
        const long present = m_numberCount + std::ssize(m_strays);
        if (odd * 20 <= present)
            return true;
        if (hasManyStrays(present) || m_numberCount == std::ssize(m_bounds))
            return false;
        return looksMeasured();
    }

    std::optional<Error> ambiguity() const
    {
        if (!m_ambiguous)
            return std::nullopt;
        return fail("{}: {} in the column {} could have a decimal mark or a thousands separator, and nothing "
                    "in "
                    "the file tells which. Name the decimal mark (--decimal comma, or point).",
                    m_job.dataset.placeOf(m_ambiguous->row), quotedCell(m_ambiguous->text),
                    quotedCell(m_column.name))
            .value();
    }

    TypedColumn finish()
    {
        Notices notices;
        const std::string name = quotedCell(m_column.name);
        if (!m_bounds.empty())
            notices.push_back(fmt::format("In {}, {} with a limit {} read as the limit itself: {} is {}.",
                                          name, counted(std::ssize(m_bounds), "cell"),
                                          m_bounds.size() == 1 ? "is" : "are", cellAndPlace(m_bounds[0]),
                                          m_column.text(m_bounds[0])));
        if (!m_strays.empty())
            notices.push_back(fmt::format("{} is a column of numbers, so {} of other text {} as missing: {}.",
                                          name, counted(std::ssize(m_strays), "cell"),
                                          m_strays.size() == 1 ? "counts" : "count", listOfStrays()));
        if (m_dressed)
            notices.push_back(fmt::format("In {}, cells such as {} are read as {}.", name,
                                          quotedCell(m_dressed->text), m_column.text(m_dressed->row)));
        return {std::move(m_column), std::move(notices)};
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
        const auto number = parseWrittenNumber(cell, m_job.decimalMark);
        if (!number || (number->isBound && m_codes.has(cell))) {
            m_column.spellings.push_back({row, std::string(cell)});
            if (!isMissingWord(cell) && !m_codes.has(cell)) {
                m_strays.push_back(row);
                if (m_strayWords.size() <= fewStrayWords)
                    m_strayWords.insert(cell);
            }
            return;
        }
        if (!take(row, number->value, cell))
            return;
        if (number->ambiguous && !m_job.decimalMark && !m_ambiguous)
            m_ambiguous = {row, std::string(cell)};
        if ((number->hasThousands || number->hasUnit) && !m_dressed)
            m_dressed = {row, std::string(cell)};
        if (number->isBound) {
            m_bounds.push_back(row);
            m_column.spellings.push_back({row, std::string(cell)});
        }
    }

    /// Measurements, as against codes such as 1, 2, 3 and "4a".
    bool looksMeasured() const
    {
        constexpr std::size_t mostCodes = 10;
        std::set<double> distinct;
        bool hasFraction = false;
        for (const double number : m_column.numbers) {
            if (!std::isnan(number) && distinct.size() <= mostCodes) {
                distinct.insert(number);
                hasFraction = hasFraction || number != std::floor(number);
            }
        }
        const bool mostlyNumbers = m_numberCount > std::ssize(m_strays);
        return distinct.size() > mostCodes ||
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
    Column m_column;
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
        const char mark = parseWrittenNumber(cell).value_or(WrittenNumber()).provenMark;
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
    if (std::optional<Error> ambiguity = reader.ambiguity())
        return Failure(std::move(*ambiguity));
    return reader.finish();
}

} // namespace hunch
