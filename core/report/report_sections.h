#pragma once

#include "core/figure/report.h"
#include "core/learning/learner.h"
#include "core/project/project.h"
#include "core/project/record.h"

namespace hunch {

struct SectionKind {
    std::string id;
    std::string title;
    std::string help;
    /// It needs learners to be trained, which can take long.
    bool computed = false;
};

/// In the report's order.
const std::vector<SectionKind> &sectionKinds();

/// What has been computed for a report, from the project as it now is.
struct ReportResults {
    /// By section. One that is absent is still to come.
    std::map<std::string, ReportBlocks> blocks;
    /// The sections that have only a sentence on why they have no results.
    std::set<std::string> failed;
    /// Sentences for the summary, the methods and the limits.
    Notices verdicts;
    Notices protocols;
    Notices limits;
    /// Every learner that has run, and the literature of the protocols.
    std::vector<LearnerChoice> learners;
    std::vector<std::string> references;
    /// Of the figures that the user has added, in their order.
    std::vector<std::string> addedTitles;
};

struct ReportSources {
    const Project &project;
    /// Those that are not sealed; none in a project without data.
    Cases cases;
    int sealedCases = 0;
    int rowsRead = 0;
    std::string dataHash;
    Record record;
    /// What Record::sealedLooks would hold for the project as it now is.
    std::string sealedInputs;
    std::string projectFileName;
    const ReportResults &results;

    bool includes(const std::string &section) const { return !project.report.leftOut.contains(section); }
};

/// The ticked sections that have something to say.
Report composeReport(const ReportSources &sources);

} // namespace hunch
