#pragma once

#include "core/report/report_sections.h"
#include "core/workflow/result_store.h"
#include "core/workflow/study.h"

namespace hunch {

/// It needs cases or, in a project without data, a network.
Result<> canReport(const Study &study);

/// Of all that reportResults() depends on: not the notes, nor the sections that are only written.
Fingerprint reportInputs(const Study &study, const ResultStore &results);

/// Computes whatever the ticked sections need and the store lacks for the project as it now is, and tells
/// `live` after each section. A section that cannot be computed leaves a notice, and the others go on.
/// It never asks for the sealed score.
Result<ReportResults> reportResults(const Study &study, ResultStore &results, const Task &task,
                                    const std::function<void(const ReportResults &)> &live = {});

/// The file's name is for the command that repeats it.
Report reportOf(const Study &study, const ResultStore &store, const ReportResults &results,
                const std::string &projectFileName);

/// Checks the id.
Result<Project> withSection(Project project, const std::string &id, bool included);

} // namespace hunch
