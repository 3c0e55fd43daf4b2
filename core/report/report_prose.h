#pragma once

#include "core/report/report_sections.h"

namespace hunch {

// The sections that are written, not computed. One with nothing to say has no blocks.

ReportBlocks summaryBlocks(const ReportSources &sources);
ReportBlocks casesBlocks(const ReportSources &sources);
/// Without the network's picture, which is among the results.
ReportBlocks knowledgeBlocks(const ReportSources &sources);
ReportBlocks methodsBlocks(const ReportSources &sources);
ReportBlocks referenceBlocks(const ReportSources &sources);
ReportBlocks limitsBlocks(const ReportSources &sources);
ReportBlocks repeatBlocks(const ReportSources &sources);
/// `report` holds the other sections.
ReportBlocks tripodBlocks(const Report &report, bool hasExternalCohort);

/// "3 rules and a network of 9 nodes": the sources that a learner uses. Empty if it uses none.
std::string knowledgeUsedBy(const LearnerChoice &choice, const ReportSources &sources);

} // namespace hunch
