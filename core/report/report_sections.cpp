#include "core/report/report_sections.h"

#include "core/base/text.h"
#include "core/report/report_prose.h"

namespace hunch {

const std::vector<SectionKind> &sectionKinds()
{
    static const std::vector<SectionKind> kinds{
        {"summary", "Summary", "What was studied and how well the model does, in a few sentences"},
        {"notes", "Background", "The text that you type below"},
        {"methods", "Methods", "Written from what was really used, with references"},
        {"cases", "Study population", "Characteristics and missing values, with any external cohort"},
        {"sample-size", "Sample size", "The cases beside Riley's minimum", true},
        {"equation", "The model", "Its effects with intervals, a forest plot and its equation", true},
        {"validation", "Validation", "Internal and external scores, calibration and the threshold", true},
        {"performance", "Predictions in detail",
         "ROC and net benefit, risk groups or residuals, as the outcome allows", true},
        {"comparison", "Comparison of learners", "Scores with intervals and paired tests. It can take long",
         true, true},
        {"curves", "Learning curves", "The score against the number of cases. It can take long", true, true},
        {"audit", "Audit of the knowledge",
         "Whether the knowledge helps, and where the cases disagree. It can take long", true, true},
        {"figures", "Further figures", "Those that you added from other pages", true},
        {"limits", "Limitations", "Few cases, scores seen while editing, looks at the sealed cases"},
        {"knowledge", "Appendix: prior knowledge", "Each source with its author, and the network's tables"},
        {"repeat", "Appendix: reproducibility", "Version, settings, seed, data hash and command"},
        {"tripod", "Appendix: TRIPOD+AI",
         "Where the report bears on the checklist, and what is left to you"}};
    return kinds;
}

bool isTicked(const ReportPlan &plan, const std::string &section)
{
    const auto kind = std::ranges::find(sectionKinds(), section, &SectionKind::id);
    return !plan.leftOut.contains(section) && (!kind->onRequest || plan.askedFor.contains(section));
}

static std::string titleOfReport(const ReportSources &sources)
{
    const Project &project = sources.project;
    if (!trimmed(project.report.title).empty())
        return project.report.title;
    if (sources.cases.size() == 0)
        return project.title.empty() ? "A Bayesian network" : project.title;
    // A project that was given no name has that of its file.
    const bool isNamed =
        !project.title.empty() && std::ranges::none_of(project.data.files, [&](const DataFile &file) {
            return file.path.stem().string() == project.title;
        });
    const std::string design = fmt::format("{}{} validation of a prediction model",
                                           sources.onlyValidates() ? "" : "development and ",
                                           sources.results.external.size() > 0 ? "external" : "internal");
    return isNamed ? project.title + ": " + design
                   : fmt::format("{} for “{}”", asOpening(design), sources.cases.schema().outcome);
}

/// A paragraph for each run of lines between empty lines.
static ReportBlocks paragraphsOf(const std::string &text)
{
    ReportBlocks blocks;
    for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 2) {
        end = std::min(text.find("\n\n", begin), text.size());
        if (const std::string_view part = trimmed(std::string_view(text).substr(begin, end - begin));
            !part.empty())
            blocks.emplace_back(Paragraph{std::string(part)});
    }
    return blocks;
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
        return sources.cases.size() > 0 ? tripodBlocks(soFar, sources.results.external.size() > 0)
                                        : ReportBlocks();
    ReportBlocks blocks = kind.computed ? ReportBlocks() : writers.at(kind.id)(sources);
    if (const auto computed = sources.results.blocks.find(kind.id); computed != sources.results.blocks.end())
        blocks.insert(blocks.end(), computed->second.begin(), computed->second.end());
    else if (kind.computed && (kind.id != "figures" || !sources.project.report.figures.empty()))
        blocks.emplace_back(Paragraph{"Not computed yet.", Paragraph::Style::Aside});
    return blocks;
}

/// "Table 4", "Tables 4 and 5" or "Tables 4 to 6". Empty for none.
static std::string exhibitsInWords(const char *noun, int before, int after)
{
    if (after - before < 2)
        return after == before ? "" : fmt::format("{} {}", noun, after);
    return fmt::format("{}s {} {} {}", noun, before + 1, after - before == 2 ? "and" : "to", after);
}

/// A journal wants each figure and table named in the text, so the paragraph before them does that.
static void referToExhibits(Report &report)
{
    int tables = 0;
    int figures = 0;
    for (ReportSection &section : report.sections) {
        for (auto block = section.blocks.begin(); block != section.blocks.end();) {
            Paragraph *paragraph = std::get_if<Paragraph>(&*block);
            const int earlierTables = tables;
            const int earlierFigures = figures;
            for (block += paragraph ? 1 : 0;
                 block != section.blocks.end() && !std::holds_alternative<Paragraph>(*block); ++block)
                ++(std::holds_alternative<Table>(*block) ? tables : figures);
            std::vector<std::string> named{exhibitsInWords("Table", earlierTables, tables),
                                           exhibitsInWords("Figure", earlierFigures, figures)};
            std::erase(named, "");
            if (paragraph && paragraph->style == Paragraph::Style::Body && !named.empty())
                paragraph->text +=
                    " See " + joinList(named, named[0].starts_with("Tables") ? ", and " : " and ") + ".";
        }
    }
}

Report composeReport(const ReportSources &sources)
{
    Report report{titleOfReport(sources), sources.project.report.authors};
    for (const SectionKind &kind : sectionKinds()) {
        // The references are those of the methods, and stand before the first appendix.
        if (kind.id == "knowledge" && sources.includes("methods")) {
            if (ReportBlocks works = referenceBlocks(sources); !works.empty())
                report.sections.push_back({"references", "References", std::move(works)});
        }
        if (!sources.includes(kind.id))
            continue;
        if (ReportBlocks blocks = blocksOfSection(kind, sources, report); !blocks.empty())
            report.sections.push_back({kind.id, kind.title, std::move(blocks)});
    }
    referToExhibits(report);
    return report;
}

} // namespace hunch
