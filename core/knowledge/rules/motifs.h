#pragma once

#include "core/knowledge/rules/rule_syntax.h"

namespace hunch {

/// The features that are the positions of one sequence column.
struct SequenceFeatures {
    int first = 0;
    int last = 0;

    int length() const { return last - first + 1; }
};

/// Of the named column, or of the first sequence for an empty name.
std::optional<SequenceFeatures> findSequence(const Schema &schema, const std::string &column);

/// Says that `what` lies outside, and what to do about it.
Failure outsideSequence(const Schema &schema, SequenceFeatures sequence, std::string_view what);

/// The position so many letters further on. There is no position 0.
int movedPosition(int position, int letters);

/// A name such as "p-37", "p+3" or "p3", taken apart.
struct PositionName {
    std::string prefix;
    int position = 1;

    std::string renamed(int to) const { return fmt::format("{}{:+}", prefix, to); }
};

std::optional<PositionName> splitPositionName(std::string_view name);

/// A flag for each value of a position: whether the letter, which may be ambiguous, stands for it.
Result<std::vector<bool>> valuesOfLetter(const Feature &position, char letter);

/// A Motif condition if it floats, or else a Group with a Value condition for each letter.
Result<Condition> bindMotif(const MotifSyntax &motif, const Schema &schema);

/// Where one part of a floating motif can start, counted from the start of the sequence.
struct StartRange {
    int earliest = 0;
    int latest = 0;
};

/// By part, for a Motif condition: only starts that leave room for the parts after it.
std::vector<StartRange> motifStarts(const Condition &motif);

} // namespace hunch
