#pragma once

#include "app/command.h"
#include "core/figure/table.h"
#include "core/table/table_writer.h"

namespace hunch {

/// With --force added if the command writes a file.
std::vector<Option> withForceOption(std::vector<Option> options);

/// Refuses a run whose outputs would replace each other, a project, or a file that the run reads.
Result<> checkOutputs(const Invocation &call);

// Without --force, these refuse to replace a file of another kind. An ending does not tell a table of results
// from one of patients, so they compare what is there with what would be written.

Result<> checkReplacesModel(const Invocation &call, const Path &file);
Result<> checkReplacesCalculator(const Invocation &call, const Path &file);
/// Scored cases, whatever columns they carry along, end in the same column.
Result<> checkReplacesScores(const Invocation &call, const Path &file, const OutputTable &scores);
Result<> checkReplacesCases(const Invocation &call, const Path &file, const OutputTable &cases);
Result<> checkReplacesResults(const Invocation &call, const Path &file, const Table &results);

} // namespace hunch
