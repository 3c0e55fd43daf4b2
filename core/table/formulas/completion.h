#pragma once

#include "core/table/formulas/tokens.h"

#include <functional>

namespace hunch {

struct Dataset;

struct Completions {
    /// What has been typed of the name or value, and is to be replaced.
    std::string typed;
    /// In quotation marks where they need them.
    std::vector<std::string> choices;
    /// The cursor follows a sign such as =, so these are a column's values.
    bool areValues = false;
};

struct NextNames {
    std::vector<std::string> names;
    bool areValues = false;
};

/// Of the names that may follow the finished tokens of `text`, those that begin as its last word does.
Completions completeName(std::string_view text, Dialect dialect,
                         const std::function<NextNames(const std::vector<RuleToken> &)> &namesAfter);

enum class FormulaLines { Statements, OneFormula };

/// At the end of `text`: a column, an earlier line's name or a function; or a category's value after its
/// sign.
Completions completeFormula(std::string_view text, FormulaLines lines, const Dataset &table);

} // namespace hunch
