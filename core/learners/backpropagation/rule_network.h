#pragma once

#include "core/cases/encoding.h"
#include "core/knowledge/rules/rule_set.h"

namespace hunch {

/// Rules as a network of logistic units (Towell and Shavlik 1994), before any learning.
struct RuleNetwork {
    /// A condition that is worked out before the network runs, and so is never changed by learning.
    struct Derived {
        Condition condition;
        /// Matched exactly, being a definition; otherwise by its soft score.
        bool exact = false;
    };

    struct Link {
        enum class From { Derived, Input, Unit };

        From from = From::Input;
        int index = 0;
        float weight = 0;
    };

    struct Unit {
        std::string name;
        /// "all of 6", "any of 4".
        std::string meaning;
        std::vector<Link> links;
        float bias = 0;
        /// One more than the highest unit that it uses; 0 if it uses none.
        int level = 0;
        /// Whether it may learn from any input, besides those that its rule names.
        bool seesInputs = false;
    };

    std::vector<Derived> derived;
    /// Each comes after those that it uses.
    std::vector<Unit> units;
    /// By class, the unit whose summed input is its log-odds; -1 for the one default class, which has 0.
    std::vector<int> unitOfClass;
};

/// Of the rules that lead to a class. The encoding holds every feature.
RuleNetwork networkOfRules(const RuleSet &rules, const Encoding &encoding, const Schema &schema);

} // namespace hunch
