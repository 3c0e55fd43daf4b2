#pragma once

#include <optional>
#include <string>
#include <vector>

namespace hunch {

// What the words of a category say by themselves. Nothing here goes by the alphabet.

/// 1 for a finding or an event ("present", "abnormal", "dead"), -1 for its absence ("no", "healthy",
/// "non-smoker"), and 0 where the words do not tell.
int polarityOf(const std::string &words);

/// Of two signs, such as 0 and 1, no and yes, or - and +, the one that affirms.
std::optional<int> affirmingSign(const std::vector<std::string> &values);

/// The sign that goes with a denial: "yes" for "no", "Present" for "Absent".
std::optional<std::string> affirmationOf(const std::string &denial);

/// Signs, numbers or single letters, which say nothing of what they stand for.
bool areMereSigns(const std::vector<std::string> &values);

/// The class that anybody would set out to detect, if the names tell.
std::optional<int> positiveByMeaning(const std::vector<std::string> &classes);

/// Of two values, the one that "raises" speaks of beyond doubt: yes, abnormal, the larger number.
std::optional<int> plainlyHigher(const std::vector<std::string> &values);

} // namespace hunch
