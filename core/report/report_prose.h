#pragma once

#include "core/report/report_sections.h"

namespace hunch {

// The sections that are written, not computed. One with nothing to say has no blocks.

ReportBlocks summaryBlocks(const ReportSources &sources);
ReportBlocks casesBlocks(const ReportSources &sources);
/// Without the network's picture, which is among the results.
ReportBlocks knowledgeBlocks(const ReportSources &sources);
ReportBlocks methodsBlocks(const ReportSources &sources);
ReportBlocks limitsBlocks(const ReportSources &sources);
ReportBlocks repeatBlocks(const ReportSources &sources);
/// `report` holds the other sections.
ReportBlocks tripodBlocks(const Report &report, const ReportResults &results);

/// A paragraph for each run of lines between empty lines.
ReportBlocks paragraphsOf(const std::string &text);

} // namespace hunch
