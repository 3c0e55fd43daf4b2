#pragma once

#include "core/learning/learner.h"

namespace hunch {

inline constexpr std::string_view defaultLearnerId = "blend";

const std::vector<Learner> &catalogue();

/// The values that a user has set, by the id of a learner or of another group of settings.
using SettingGroups = std::map<std::string, SettingValues>;

std::string plainIdOf(const Learner &learner);

/// Every id that can be chosen: each learner, then its plain twin if it uses knowledge.
std::vector<std::string> learnerIds();

/// `id` is one of learnerIds(), with any settings of its own after colons: "knn-plain:k=5". A plain twin
/// takes its learner's settings, then its own.
Result<LearnerChoice> chooseLearner(std::string_view id, const SettingGroups &groups = {});

/// From a list with commas: "iann:hidden=24,8,backprop" is two learners.
Result<std::vector<LearnerChoice>> chooseLearners(std::string_view ids, const SettingGroups &groups = {});

} // namespace hunch
