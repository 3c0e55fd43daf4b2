#include "core/table/typing/column_unit.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <cmath>
#include <map>
#include <set>

namespace hunch {
namespace {

bool namesDuration(std::string_view name)
{
    return std::ranges::any_of(wordsOfName(name), [](const std::string &word) {
        return isAmong(word, {"duration", "dur", "elapsed", "length", "latency", "delay", "wait", "waiting",
                              "stay", "spent", "interval", "dauer"});
    });
}

/// The numbers that have no unit beside them, sorted.
std::vector<double> bareNumbers(const Column &column, const std::vector<UnitCell> &cells)
{
    std::vector<double> numbers = column.numbers;
    for (const UnitCell &cell : cells)
        numbers[cell.row] = std::nan("");
    return sortedKnown(numbers);
}

double medianOf(const std::vector<UnitCell> &cells)
{
    return upperMedian(transformed(cells, [](const UnitCell &cell) { return cell.quantity.number.value; }));
}

/// Minutes for times within a day, and otherwise the commonest unit.
std::string unitOfDurations(const std::map<std::string, std::vector<const UnitCell *>> &byUnit)
{
    const auto secondsOf = [](const auto &entry) { return secondsIn(entry.first); };
    if (secondsOf(*std::ranges::max_element(byUnit, {}, secondsOf)) <= 3600)
        return "min";
    const auto commonest =
        std::ranges::max_element(byUnit, {}, [](const auto &entry) { return entry.second.size(); });
    return std::string(commonest->second[0]->quantity.unit);
}

bool fitsBareNumbers(const std::vector<UnitCell> &cells, const std::vector<double> &bare)
{
    const std::string key = unitKey(cells[0].quantity.unit);
    const double median = medianOf(cells);
    return cells.size() >= bare.size() || key == "%" || (cells[0].quantity.hasSeveralParts && key == "w") ||
           (mayGoUnsaid(key) && median >= bare.front() * 0.9 && median <= bare.back() * 1.1);
}

} // namespace

std::string unusualUnitOf(const RawColumn &raw, int rowCount)
{
    constexpr int enoughCells = 40;
    std::map<std::string_view, std::set<std::string_view>> numbersBefore;
    std::map<std::string_view, int> uses;
    int present = 0;
    RawColumn::Cursor cursor(raw);
    for (int row = 0; row < rowCount && present < enoughCells; ++row) {
        const std::string_view cell = withoutNumberMark(cursor.next());
        if (cell.empty() || !isAsciiDigit(cell[0]))
            continue;
        ++present;
        const std::size_t end = cell.find_first_not_of("0123456789.,");
        if (end == std::string_view::npos)
            continue;
        if (cell[end] == ':' && (namesDuration(raw.name) || !unitInName(raw.name, "min").empty()))
            return "min";
        const std::string_view word = trimmed(cell.substr(end));
        if (word != "L" && isVolume(word))
            return std::string(word);
        if (word == "L" || (cell[end] == ' ' && word.size() > 1 && word.size() <= 16 &&
                            word.find(' ') == std::string_view::npos && !isAsciiDigit(word[0]))) {
            ++uses[word];
            numbersBefore[word].insert(cell.substr(0, end));
        }
    }
    for (const auto &[word, count] : uses) {
        const bool isMonth = looksLikeDate(fmt::format("1 {} 2000", word));
        if (count * 5 >= present * 4 && numbersBefore[word].size() >= 5 && !isMonth)
            return std::string(word);
    }
    return {};
}

Result<std::vector<int>> settleUnit(const ColumnJob &job, const std::vector<UnitCell> &cells,
                                    TypedColumn &typed)
{
    Column &column = typed.column;
    std::map<std::string, std::vector<const UnitCell *>> byUnit;
    for (const UnitCell &cell : cells)
        byUnit[unitKey(cell.quantity.unit)].push_back(&cell);
    const std::vector<double> bare = bareNumbers(column, cells);
    const std::string named = bare.empty() ? "" : unitInName(column.name, cells[0].quantity.unit);
    const bool areTimes =
        std::ranges::all_of(byUnit, [](const auto &entry) { return secondsIn(entry.first) > 0; });
    const bool differ = byUnit.size() > 1 || (!named.empty() && unitKey(named) != byUnit.begin()->first);
    const auto cellAndPlace = [&](const UnitCell *cell) {
        return fmt::format("{} ({})", quotedCell(column.written(cell->row)), job.dataset.placeOf(cell->row));
    };
    if (differ && !areTimes)
        return fail("The column {} mixes units: {} and {}. Convert its cells to one unit, or have the column "
                    "taken as written (--as-written {}).",
                    quotedCell(column.name), cellAndPlace(byUnit.begin()->second[0]),
                    byUnit.size() > 1 ? cellAndPlace(byUnit.rbegin()->second[0])
                                      : "the " + named + " of its name",
                    quotedCell(column.name));
    if (named.empty() && !bare.empty() &&
        (differ ? bare.size() > cells.size() : !fitsBareNumbers(cells, bare))) {
        return transformed(cells, &UnitCell::row);
    }
    column.unit = cells[0].quantity.unit;
    if (differ ||
        std::ranges::any_of(cells, [](const UnitCell &cell) { return cell.quantity.hasSeveralParts; })) {
        column.rescaling = Rescaling::Durations;
        column.unit = named.empty() ? unitOfDurations(byUnit) : named;
    } else if (column.unit == "%" && !bare.empty() && bare.front() >= 0 && bare.back() <= 1 &&
               medianOf(cells) >= 5 &&
               std::ranges::count_if(bare, [](double number) { return number > 0 && number < 1; }) > 1) {
        column.rescaling = Rescaling::FractionsToPercent;
        for (double &number : column.numbers)
            number = valueInUnit({{number}}, column.unit, column.rescaling).value_or(number);
    }
    for (const UnitCell &cell : cells)
        column.numbers[cell.row] =
            valueInUnit(cell.quantity, column.unit, column.rescaling).value_or(std::nan(""));
    const auto several = std::ranges::find_if(cells, [&](const UnitCell &cell) {
        return cell.quantity.hasSeveralParts || cell.quantity.number.value != column.numbers[cell.row];
    });
    const int row = several == cells.end() ? cells[0].row : several->row;
    typed.noteReading(fmt::format("{} is read as numbers in {}: {} is {:g}{}", quotedCell(column.name),
                                  column.unit, quotedCell(column.written(row)), column.numbers[row],
                                  column.rescaling == Rescaling::FractionsToPercent
                                      ? ", and fractions without the sign are multiplied by 100"
                                      : ""));
    return std::vector<int>();
}

} // namespace hunch
