#include "app/figure_option.h"
#include "app/project_options.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/report/reporting.h"
#include "ui/export/exhibit_files.h"
#include "ui/export/paged_report.h"

namespace hunch {

static Result<Project> withSectionOptions(Project project, const Invocation &call)
{
    for (const SectionKind &kind : sectionKinds()) {
        if (call.has("--sections"))
            project.report.leftOut.insert(kind.id);
    }
    if (call.has("--title"))
        project.report.title = call.text("--title");
    if (call.has("--authors"))
        project.report.authors = call.text("--authors");
    for (const std::string option : {"--sections", "--with", "--without"}) {
        for (const std::string &id : splitList(call.text(option))) {
            HUNCH_TRY(project, withSection(std::move(project), id, option != "--without"));
        }
    }
    return project;
}

static Result<> runReport(const Invocation &call)
{
    const Path file = call.text("--out");
    HUNCH_CHECK(checkReportFile(file));
    HUNCH_TRY(const PrintStyle style, printStyleOf(call));
    HUNCH_TRY(OpenedProject opened, openProjectArgument(call));
    Study &study = opened.study;
    HUNCH_TRY(study.project, withSectionOptions(study.project, call));
    HUNCH_TRY(const ReportResults results, reportResults(study, *opened.results, call.task()));
    const Report report =
        reportOf(study, *opened.results, results, Path(call.text("PROJECT")).filename().string());
    HUNCH_CHECK(drawWithoutDisplay([&]() -> Result<> {
        HUNCH_CHECK(writeReportFile(file, report, style.greyscale, call.task()));
        return call.has("--figures")
                   ? writeExhibitFolder(call.text("--figures"), exhibitsOf(report), style, call.task())
                   : Result<>();
    }));
    Json summary{{"file", file.string()}, {"sections", transformed(report.sections, &ReportSection::id)}};
    call.notify(results.notices);
    call.printAnswer(summary, fmt::format("Wrote {}, with {}.\n", file.string(),
                                          counted(std::ssize(report.sections), "section")));
    return {};
}

Command reportCommand()
{
    auto ids = transformed(sectionKinds(), &SectionKind::id);
    return {
        "report", "Write a report on the project's model as PDF, Word or HTML",
        withProjectOptions(withPrintOptions(
            {{.name = "--out", .valueName = "FILE", .help = "A .pdf, .docx or .html file", .required = true},
             {"--sections", "ID,ID", "Only these of: " + joinList(ids)},
             {"--with", "ID,ID", "Add the costly sections: comparison, curves, audit"},
             {"--title", "TEXT", "The report's title"},
             {"--authors", "TEXT", "Its authors, as they should be printed"},
             {"--without", "ID,ID", "Leave these sections out"},
             {"--figures", "FOLDER", "Also write each figure and table to files of its own"}})),
        runReport};
}

} // namespace hunch
