#pragma once

#include "core/cases/outcomes/classes/classes.h"
#include "core/cases/roles.h"

namespace hunch {

// From a table's columns to times and events.

/// Each row's `time`, less its `start` if there is one; in days, for dates. NaN where either is missing.
Result<std::vector<double>> followUpTimes(const Column &time, const Column *start);

/// Whether a column of dates may be where follow-up starts or ends. That of birth is none.
bool mayBoundFollowUp(const Column &column);

/// Whether its name says that it holds the last contact, whatever happened after.
bool namesLastContact(const Column &column);

/// Sheets often keep the date of the event apart from that of the last contact: the one other column of dates
/// that is named after the event.
const Column *findEventDates(const Dataset &dataset, const Roles &roles, const std::string &event);

/// "days", "weeks", "months", "years" or "hours" where the column's name or unit says so, and else nothing.
std::string timeUnitOf(const Column &time);

/// The ways in which follow-up ended. Unlike classes, there may be only one.
Result<Classes> endingsOf(const Column &outcome, const std::vector<std::string> &states = {});

/// The ending that is most likely the event. Rarity says nothing here: in many studies most have it.
PositiveClass suggestEvent(const Column &outcome, const Classes &endings,
                           const std::map<std::string, std::string> &labels);

/// A round time by which some had the event, and which a third of the cases reached if that can be.
double usualHorizon(const std::vector<double> &times, double firstEvent, const std::string &unit);

} // namespace hunch
