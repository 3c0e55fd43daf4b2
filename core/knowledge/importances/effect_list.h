#pragma once

#include "core/knowledge/importances/importances.h"
#include "core/table/dataset.h"
#include "core/table/table_writer.h"

namespace hunch {

// The part of a list of importances that holds effects.

/// Any may be absent.
struct EffectColumns {
    const Column *against = nullptr;
    const Column *ratio = nullptr;
    const Column *difference = nullptr;
    const Column *per = nullptr;
    const Column *low = nullptr;
    const Column *high = nullptr;
    const Column *share = nullptr;

    static EffectColumns of(const Dataset &table);
    bool holdSizes() const { return ratio || difference || share; }
    /// Nothing for a row without a size. A paper's "reference" is a size of no effect, held against itself.
    Result<std::optional<StatedEffect>> effectIn(int row, const std::string &value) const;
    Result<std::optional<double>> shareIn(int row) const;
};

/// A number as typed into a list or a field; nothing for an empty text.
Result<std::optional<double>> optionalNumber(std::string_view text);

/// "0.2" or "20%".
Result<std::optional<double>> typedShare(std::string_view text);

/// Without a paper's reference row, which the others are then held against.
std::vector<StatedEffect> withReferenceRowTaken(std::vector<StatedEffect> effects);

inline constexpr std::array effectHeadings{"against", "ratio", "difference", "per", "low", "high", "share"};

/// Under those headings.
std::vector<OutputCell> effectCells(const std::optional<StatedEffect> &effect,
                                    std::optional<double> share = {});

} // namespace hunch
