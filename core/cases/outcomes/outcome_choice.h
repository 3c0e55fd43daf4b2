#pragma once

#include "core/cases/outcomes/classes/classes.h"
#include "core/cases/roles.h"

namespace hunch {

// Choosing what is predicted, in the window and on the command line alike.

/// "number" for a measurement, and "classes" for words and for numbers that are codes.
std::string suggestedKind(const Column &outcome);

/// With the kind that suits the column. Another event keeps the follow-up of the last.
Roles withOutcomeColumn(const Dataset &dataset, Roles roles, const std::string &outcome);

/// Forgets what belongs to the kind before.
Roles withKind(Roles roles, const std::string &kind);

/// Makes the outcome a time to an event. Dates are counted from the first earlier ones, but not from birth.
Roles withFollowUp(const Dataset &dataset, Roles roles, const std::string &time);

/// The column that looks like the follow-up time of the outcome, or the dates of the last contact.
/// Empty if there is none, or the outcome is no event.
std::string suggestedFollowUp(const Dataset &dataset, const Roles &roles);

/// What there is to choose the positive class or the event from, and the one that the roles mean.
struct OutcomeValues {
    /// None for a number.
    Classes classes;
    PositiveClass positive;
};

Result<OutcomeValues> outcomeValuesOf(const Dataset &dataset, const Roles &roles);

} // namespace hunch
