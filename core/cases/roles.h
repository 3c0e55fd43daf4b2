#pragma once

#include "core/cases/cases.h"
#include "core/table/dataset.h"

#include <map>
#include <set>

namespace hunch {

enum class Role { Input, Ignored, Group };

/// Why a column is no input unless the user makes it one.
enum class Suspicion { Identifier, RecodedOutcome, FollowUpTime, NewColumn };

/// What each column is for. Columns are named, never numbered, so roles survive new data.
struct Roles {
    std::string outcome;
    /// Empty stands for the class that suggestPositive() gives.
    std::string positive;
    /// Words for coded values of the outcome: "0" is "cancer".
    std::map<std::string, std::string> classLabels;
    /// Only the columns whose role is not their default.
    std::map<std::string, Role> columns;
    int firstPosition = 1;
    /// Sequences of unequal lengths need one.
    std::optional<SequenceEnd> alignedEnd;
    /// Columns where being blank says something about the case.
    std::set<std::string> meaningfulBlanks;
    /// Off for cases that are not people, or are public.
    bool hidesSmallGroups = true;
    /// Only its rarity made `positive` the positive class, so no knowledge may rest on it.
    bool positiveIsGuess = false;
    /// Found when the table or the outcome was chosen. A role in `columns` overrules it.
    std::map<std::string, Suspicion> suspects;
    /// Until it is set, a change of the data leaves the inputs that there are alone.
    bool screened = false;
    /// The id of the kind of outcome.
    std::string kind = "classes";
    /// Of a time to an event: the column of follow-up time, or of the dates on which it ended, and then that
    /// of the dates on which it began.
    std::string time;
    std::string start;
    /// Empty stands for a round time within the follow-up.
    std::optional<double> horizon;

    bool operator==(const Roles &) const = default;
};

/// Numbers, categories and sequences.
bool informs(const Column &column);

/// The role of each column; the outcome's is Ignored. Those that inform are inputs by default, unless they
/// are suspects. An id that repeats groups the cases unless the user names another column for that.
std::vector<Role> columnRoles(const Dataset &dataset, const Roles &roles);

/// Stores a role, or forgets it where it is the default. Only one column groups the cases.
Roles withRole(const Dataset &dataset, Roles roles, std::span<const int> columns, Role role);

/// Lets every case stand alone, even where an id repeats.
Roles withoutGroups(const Dataset &dataset, Roles roles);

/// The outcome's own column, or one of its times. None can have another role.
bool tellsOutcome(const Roles &roles, const std::string &column);

/// Another outcome has other classes, so their labels and the positive one are forgotten.
Roles withOutcome(Roles roles, const std::string &outcome);

/// The user's own choice of the positive class.
Roles withPositive(Roles roles, const std::string &positive);

/// By column, the values that the knowledge names. "NA" and the like are not missing where they are among
/// them.
using DeclaredStates = std::map<std::string, std::vector<std::string>>;

/// The rows that have an outcome, as cases to learn from. Inputs also get the `unseen` values.
Result<Cases> makeCases(const Dataset &dataset, const Roles &roles, Notices &notices,
                        const DeclaredStates &states = {}, const DeclaredStates &unseen = {});

enum class AbsentColumns { Refuse, LeaveBlank };

/// A cell that holds something, but nothing that its column can take, and so counts as blank.
struct UnreadCell {
    int row = 0;
    /// -1 for the outcome.
    int feature = -1;
    std::string text;
};

/// Every row of another table as cases of a known schema. Columns and categories match by name; an unseen
/// category is a blank, with a notice. The outcome is -1 where the table lacks it. An input that has other
/// codes throughout, or words for numbers, is refused.
Result<Cases> matchCases(const Dataset &dataset, const std::shared_ptr<const Schema> &schema,
                         Notices &notices, AbsentColumns absent = AbsentColumns::Refuse,
                         std::vector<UnreadCell> *unread = nullptr);

} // namespace hunch
