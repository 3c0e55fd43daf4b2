#pragma once

#include "app/command.h"
#include "core/workflow/result_store.h"
#include "core/workflow/study.h"

namespace hunch {

/// An option that is another way to write a setting: --folds for compare.folds.
struct SettingOption {
    std::string option;
    std::string group;
    std::string key;
};

Option setOption();
/// With --set and --seed applied.
Result<Project> withSetOptions(Project project, const Invocation &call);

/// PROJECT, --set and --experiment, then a command's own.
std::vector<Option> withProjectOptions(std::vector<Option> own);

struct OpenedProject {
    Study study;
    std::shared_ptr<ResultStore> results;
};

/// Opens PROJECT with --experiment, --set, --seed and the given options applied and checked, and prints
/// its notices. The file is never changed.
Result<OpenedProject> openProjectArgument(const Invocation &call,
                                          const std::vector<SettingOption> &options = {});

} // namespace hunch
