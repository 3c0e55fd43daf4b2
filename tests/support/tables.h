#pragma once

#include "core/base/text.h"
#include "core/cases/roles.h"
#include "core/table/data_source.h"
#include "tests/support/results.h"

#include <algorithm>

namespace hunch::test {

using Texts = std::vector<std::string>;

inline Dataset tableOf(const std::string &bytes, const ReadOptions &options = {})
{
    return valueOf(readDatasetBytes(bytes, options, "cases.csv"));
}

/// The options that a click beside this notice gives.
inline ReadOptions overruled(const Dataset &table, std::string_view words)
{
    ReadOptions options;
    for (const Overruling &overruling : table.overrulings) {
        EXPECT_EQ(std::ranges::count(table.notices, overruling.notice), 1);
        if (overruling.notice.find(words) != std::string::npos)
            overruling.apply(options);
    }
    return options;
}

/// Missing cells are empty.
inline Texts cellsOf(const Column &column)
{
    Texts cells;
    for (int row = 0; row < column.rowCount(); ++row)
        cells.push_back(column.text(row));
    return cells;
}

/// Every name, kind and cell, a column a line, so that two readings can be compared at a glance.
inline std::string spelledOut(const Dataset &dataset)
{
    std::string text;
    for (const Column &column : dataset.columns)
        text +=
            fmt::format("{} {}: {}\n", column.name, kindName(column.kind), joinList(cellsOf(column), "|"));
    return text;
}

/// A table whose first column has this name and these cells.
inline Dataset tableWithColumn(const std::string &name, const Texts &cells, const ReadOptions &options = {})
{
    std::string text = name + "\tother\n";
    for (const std::string &cell : cells)
        text += cell + "\t0\n";
    ReadOptions tabbed = options;
    tabbed.separator = '\t';
    return tableOf(text, tabbed);
}

inline std::string noticesOf(const Dataset &dataset)
{
    return joinList(dataset.notices, "\n");
}

} // namespace hunch::test
