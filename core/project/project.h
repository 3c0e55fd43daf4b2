#pragma once

#include "core/base/random.h"
#include "core/base/settings.h"
#include "core/cases/roles.h"
#include "core/cases/shaping/shaping.h"
#include "core/knowledge/knowledge.h"
#include "core/project/report_plan.h"
#include "core/project/seal_record.h"
#include "core/table/data_source.h"

#include <functional>

namespace hunch {

/// Settings ready to run, such as those that reproduce a paper's table.
struct Experiment {
    std::string title;
    /// The page and command that run it: "compare", "curve" or "prior".
    std::string kind;
    /// They take the place of the project's own, by group.
    std::map<std::string, SettingValues> settings;

    bool operator==(const Experiment &) const = default;
};

/// All that the user has entered. A value: cheap to copy, and changed only by making a new one.
struct Project {
    std::string title;
    /// A few lines on what the project is and what to try, with the credit of its data.
    std::string about;
    /// No files in a project that has only a network.
    DataSource data;
    /// Of the data when the user last accepted it.
    std::string dataHash;
    /// The columns that those files had.
    std::vector<std::string> dataColumns;
    Roles roles;
    /// Chooses the quarter of the cases that no preview or comparison sees. Empty when none is sealed.
    std::optional<Seed> seal;
    Knowledge knowledge;
    Seed seed;
    /// By group: a learner's id, or "compare", "curve", "train", "predict".
    std::map<std::string, SettingValues> settings;
    /// How the file of the setting compare.test-file is read.
    ReadOptions testFileReading;
    std::vector<Experiment> experiments;
    /// The keys of the audit's hints that the user has dismissed.
    std::set<std::string> dismissedHints;
    ReportPlan report;
    Shaping shaping;
    /// The cases that `seal` chose. It outlasts the seal.
    SealRecord sealRecord;

    const SettingValues &settingsOf(const std::string &group) const;
    bool operator==(const Project &) const = default;
};

using Edit = std::function<Result<Project>(Project)>;

/// Stores a checked value, or forgets it when it is the default.
Result<Project> withSetting(Project project, const std::string &group, const Parameter &parameter,
                            std::string_view value);

/// Carries an edit that was made on an earlier state over to `project`: the parts in which `after` differs
/// from `before` are taken from `after`.
Project withChanges(Project project, const Project &before, const Project &after);

Project withExperiment(Project project, const Experiment &experiment);

} // namespace hunch
