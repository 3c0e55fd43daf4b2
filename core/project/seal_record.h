#pragma once

#include "core/table/dataset.h"

namespace hunch {

/// Which rows are sealed, in a form that only the table itself can read.
///
/// Hashes of ids or rows would not do, since trying all likely values undoes them. So the sketch of the rows
/// is encrypted, and its key is kept under many locks. Each opens to a run of whole rows that is too long to
/// guess, so the table opens one of them for as long as any such run is intact.
struct SealRecord {
    struct SketchedColumn {
        std::string name;
        /// Finds it again under another name.
        int index = 0;

        bool operator==(const SketchedColumn &) const = default;
    };

    /// The locks that are made of some of the columns.
    struct Locks {
        int runLength = 1;
        std::string hex;

        bool operator==(const Locks &) const = default;
    };

    std::vector<SketchedColumn> columns;
    std::vector<Locks> locks;
    /// Hexadecimal. Empty until the cases are drawn.
    std::string rows;
    /// Whether the draw, if it is still to come, parts copied rows.
    bool drawIgnoresCopies = false;

    bool operator==(const SealRecord &) const = default;
};

enum class RowState { Open, Sealed, New };

SealRecord recordSeal(const Dataset &dataset, const std::vector<bool> &sealedRows);

/// By row. Nothing if the table has too little in common with the one that was recorded.
std::optional<std::vector<RowState>> recallSeal(const SealRecord &record, const Dataset &dataset);

} // namespace hunch
