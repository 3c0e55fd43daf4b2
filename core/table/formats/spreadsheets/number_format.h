#pragma once

#include <string>
#include <string_view>

namespace hunch {

/// The unit in which a sheet shows a number. A clock time may turn out to be a duration.
enum class ShownUnit { None, Percent, Clock, Hours, Minutes, Seconds };

/// What a cell's format says about its number.
struct NumberFormat {
    bool isDate = false;
    ShownUnit unit = ShownUnit::None;
};

/// Of a code such as "0.0%" or "[h]:mm", which xlsx and xls share.
NumberFormat formatOfCode(std::string_view code);
NumberFormat builtInFormat(int id);

double secondsIn(ShownUnit unit);
std::string serialAsDate(double serial, bool countsFrom1904);

/// A cell for a number that the sheet stores as one, in the 15 digits that a spreadsheet shows.
/// A percentage is taken as it shows, 12 for 12%, as it would be in a CSV file of the sheet.
std::string storedNumberCell(std::string_view stored, bool isPercentage = false);
std::string storedNumberCell(double number);

/// "#DIV/0!" and its like, in any language, but not "#N/A", which is a word for "missing" anyway.
bool isFormulaError(std::string_view cell);

} // namespace hunch
