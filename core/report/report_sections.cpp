#include "core/report/report_sections.h"

#include "core/base/version.h"
#include "core/report/report_prose.h"

namespace hunch {

const std::vector<SectionKind> &sectionKinds()
{
    static const std::vector<SectionKind> kinds{
        {"summary", "Summary", "What was studied and what was found, in a few sentences"},
        {"notes", "Notes", "Your own text"},
        {"cases", "The cases", "Characteristics by outcome, and missing values"},
        {"knowledge", "The knowledge", "Importances, rules and the network, with their sources"},
        {"methods", "Methods", "Written from the settings really used, with references"},
        {"comparison", "Comparison of learners", "Scores with intervals and paired tests", true},
        {"curves", "Learning curves", "The score against the number of training cases", true},
        {"performance", "ROC, calibration and net benefit",
         "How well risks rank cases, match outcomes and guide decisions", true},
        {"equation", "Logistic equation", "A model that can be worked by hand, with odds ratios", true},
        {"audit", "Audit of the knowledge", "Whether the knowledge helps, and where the cases disagree",
         true},
        {"figures", "Further figures", "Those that you added from other pages", true},
        {"limits", "Limits", "Few cases, scores seen while editing, looks at the sealed cases"},
        {"repeat", "Repeating this report", "Version, seed, data hash and command"},
        {"tripod", "Appendix: TRIPOD+AI",
         "Where the report bears on the checklist, and what is left to you"}};
    return kinds;
}

static ReportBlocks blocksOfSection(const SectionKind &kind, const ReportSources &sources,
                                    const Report &soFar)
{
    static const std::map<std::string, ReportBlocks (*)(const ReportSources &)> writers{
        {"summary", summaryBlocks}, {"cases", casesBlocks},   {"knowledge", knowledgeBlocks},
        {"methods", methodsBlocks}, {"limits", limitsBlocks}, {"repeat", repeatBlocks}};
    if (kind.id == "notes")
        return paragraphsOf(sources.project.report.notes);
    if (kind.id == "tripod")
        return sources.cases.size() > 0 ? tripodBlocks(soFar, sources.results) : ReportBlocks();
    ReportBlocks blocks = kind.computed ? ReportBlocks() : writers.at(kind.id)(sources);
    if (const auto computed = sources.results.blocks.find(kind.id); computed != sources.results.blocks.end())
        blocks.insert(blocks.end(), computed->second.begin(), computed->second.end());
    else if (kind.computed && (kind.id != "figures" || !sources.project.report.figures.empty()))
        blocks.emplace_back(Paragraph{"Not computed yet.", Paragraph::Style::Aside});
    return blocks;
}

Report composeReport(const ReportSources &sources)
{
    Report report{sources.project.title.empty() ? "Untitled project" : sources.project.title,
                  fmt::format("A report made with Hunch {}", programVersion())};
    for (const SectionKind &kind : sectionKinds()) {
        if (!sources.includes(kind.id))
            continue;
        if (ReportBlocks blocks = blocksOfSection(kind, sources, report); !blocks.empty())
            report.sections.push_back({kind.id, kind.title, std::move(blocks)});
    }
    return report;
}

} // namespace hunch
