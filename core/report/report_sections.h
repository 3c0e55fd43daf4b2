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
    /// It is costly, and a paper about one model can do without it.
    bool onRequest = false;
};

/// In the report's order.
const std::vector<SectionKind> &sectionKinds();

bool isTicked(const ReportPlan &plan, const std::string &section);

/// What has been computed for a report, from the project as it now is.
struct ReportResults {
    /// By section. One that is absent is still to come.
    std::map<std::string, ReportBlocks> blocks;
    /// For the user, never for the report: what could not be made, and what reading a test file brought up.
    Notices notices;
    /// Sentences for the summary, the methods and the limits.
    Notices verdicts;
    /// A paragraph each.
    std::vector<std::vector<CitedText>> protocols;
    Notices limits;
    /// The project's model, and every other learner that has run.
    std::optional<LearnerChoice> model;
    std::vector<LearnerChoice> learners;
    /// Of the final model.
    FitDetails details;
    bool blanksAreSummedOver = false;
    /// Those of the test file, if the model was validated on it.
    Cases external;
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

    /// The model is a published equation as it stands, so nothing was developed.
    bool onlyValidates() const { return results.model && results.model->id == "published"; }
    bool includes(const std::string &section) const { return isTicked(project.report, section); }
};

/// The ticked sections that have something to say.
Report composeReport(const ReportSources &sources);

} // namespace hunch
