#pragma once

#include "core/base/fingerprint.h"
#include "core/base/result.h"

#include <cstdint>
#include <optional>

namespace hunch {

enum class ColumnKind { Number, Category, Sequence, Id, Date, Text };

/// "number", "category", …
std::string_view kindName(ColumnKind kind);

/// A number column fills `numbers` (NaN is missing). Every other kind fills `codes`, which index `values`
/// (-1 is missing).
struct Column {
    std::string name;
    ColumnKind kind = ColumnKind::Number;
    std::vector<double> numbers;
    std::vector<std::int32_t> codes;
    std::vector<std::string> values;

    bool isMissing(int row) const;
    /// Empty when missing.
    std::string text(int row) const;
};

/// A table as read from its files. Shared as const and never changed.
struct Dataset {
    int rowCount = 0;
    std::vector<Column> columns;
    /// What the reader guessed, merged or skipped.
    Notices notices;
    /// Of the files' bytes.
    Fingerprint hash;

    std::vector<std::string> columnNames() const;
    /// By name, or by number from 1.
    Result<int> findColumn(std::string_view nameOrNumber) const;
};

} // namespace hunch
