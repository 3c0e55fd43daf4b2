#include "core/base/text.h"
#include "core/report/report_prose.h"

#include <algorithm>

namespace hunch {
namespace {

struct TripodItem {
    const char *number;
    const char *topic;
    /// The section that bears on it, if software can.
    const char *section = "";
    /// What the author must still add to that.
    const char *stillNeeded = "";
    bool needsExternalCohort = false;
};

// Numbered as in table 2 of Collins et al. (2024); the topics are in our own words.
constexpr TripodItem tripodItems[] = {
    {"1", "title"},
    {"2", "abstract", "summary", "Background, setting and conclusions"},
    {"3a–c", "background, target population and health inequalities"},
    {"4", "objectives"},
    {"5a–b", "sources and dates of the data"},
    {"6a–c", "setting, eligibility and treatments"},
    {"7", "preparation of the data", "methods", "Cleaning done before the data were imported"},
    {"8a–c", "definition, assessors and blinding of the outcome"},
    {"9a", "choice of predictors", "knowledge", "Why these were collected"},
    {"9b–c", "measurement and assessors of the predictors"},
    {"10", "sample size", "sample-size", "How the size was decided"},
    {"11", "missing data", "methods", "Why values are missing"},
    {"12a", "use and partition of the data", "methods"},
    {"12b", "handling of predictors", "methods"},
    {"12c", "model, tuning and internal validation", "methods", "Why this kind of model"},
    {"12d", "differences between clusters"},
    {"12e", "measures of performance", "methods", "Why these measures"},
    {"12f–g", "updating and applying a model under evaluation"},
    {"13", "class imbalance", "methods"},
    {"14", "fairness"},
    {"15", "the model's output", "methods", "The reason for any threshold"},
    {"16", "differences between training and evaluation data"},
    {"17", "ethical approval"},
    {"18a–e", "funding, conflicts of interest, protocol, registration and sharing of data"},
    {"18f", "sharing of code", "repeat", "Where the project file can be had"},
    {"19", "involvement of patients and the public"},
    {"20a", "flow of participants", "cases", "Exclusions before import; follow-up"},
    {"20b", "characteristics and missing values", "cases", "Dates, treatments, demographic groups"},
    {"20c", "evaluation data beside the development data", "cases", "", true},
    {"21", "cases and events in each analysis", "cases"},
    {"22", "the full model", "equation", "Where the saved model can be had; terms of reuse"},
    {"23a", "performance with intervals", "validation", "Key subgroups"},
    {"23b", "performance by cluster"},
    {"24", "results of updating"},
    {"25", "interpretation"},
    {"26", "limitations", "limits", "Bias in how cases were sampled and measured"},
    {"27a–c", "use in care, and next steps"}};

} // namespace

ReportBlocks tripodBlocks(const Report &report, bool hasExternalCohort)
{
    Table covered{"TRIPOD+AI items that this report bears on", {"Item", "Topic", "Section", "Still to add"}};
    std::vector<std::string> left;
    for (const TripodItem &item : tripodItems) {
        const auto section = std::ranges::find(report.sections, item.section, &ReportSection::id);
        if (section != report.sections.end() && (hasExternalCohort || !item.needsExternalCohort))
            covered.rows.push_back({{item.number}, {item.topic}, {section->title}, {item.stillNeeded}});
        else
            left.push_back(fmt::format("{} {}", item.number, item.topic));
    }
    ReportBlocks blocks{Paragraph{"TRIPOD+AI is the checklist for reporting clinical prediction models "
                                  "(Collins GS, Moons KGM, Dhiman P, "
                                  "et al. BMJ 2024;385:e078378). This index to it is "
                                  "not a claim of compliance."},
                        Paragraph{"Items that it does not cover: " + joinList(left, "; ") + "."}};
    if (!covered.rows.empty())
        blocks.insert(blocks.begin() + 1, std::move(covered));
    return blocks;
}

} // namespace hunch
