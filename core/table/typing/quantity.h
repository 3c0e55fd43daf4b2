#pragma once

#include "core/table/cell_reading.h"
#include "core/table/written_values.h"

namespace hunch {

/// A number with what stands beside it: "62 kg", "2.4 H", "90+", "1 h 30 min".
struct Quantity {
    WrittenNumber number;
    /// As written; for a duration of several parts, the unit that its value is in.
    std::string_view unit;
    /// A laboratory's mark for high or low.
    std::string_view mark;
    bool hasSeveralParts = false;
};

/// `ownUnit` is the column's, if known. It counts as a unit whatever the word, tells litres from the mark L,
/// and if it is minutes makes 1:30 a duration.
std::optional<Quantity> parseQuantity(std::string_view text, char decimalMark = '.',
                                      std::string_view ownUnit = {});

/// Equal for the spellings of one unit: "yrs" and "Years", "µmol/l" and "umol/L".
std::string unitKey(std::string_view unit);

/// 0 unless it is a unit of time.
double secondsIn(std::string_view unit);

bool isVolume(std::string_view unit);

/// Whether a unit that is written in a few cells may be that of the bare numbers too. People write "6 months"
/// just because the other ages are in years.
bool mayGoUnsaid(std::string_view unit);

/// The last word of a name such as "weight_kg", if it is a unit that measures the same thing as `unit`.
std::string unitInName(std::string_view name, std::string_view unit);

/// Nothing if the quantity is in another unit. A number without a unit is taken to be in this one.
std::optional<double> valueInUnit(const Quantity &quantity, std::string_view unit, Rescaling rescaling);

} // namespace hunch
