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
    for (const std::string option : {"--sections", "--without"}) {
        for (const std::string &id : splitList(call.text(option))) {
            HUNCH_TRY(project, withSection(std::move(project), id, option == "--sections"));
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
    Json summary{{"file", file.string()}, {"sections", Json::array()}};
    for (const ReportSection &section : report.sections) {
        summary["sections"].push_back(section.id);
        if (results.failed.contains(section.id))
            call.notify({section.title + ": " + std::get<Paragraph>(section.blocks.back()).text});
    }
    if (call.wantsJson())
        call.printJson(summary);
    else
        call.print(fmt::format("Wrote {}, with {}.\n", file.string(),
                               counted(std::ssize(report.sections), "section")));
    return {};
}

Command reportCommand()
{
    auto ids = transformed(sectionKinds(), &SectionKind::id);
    return {"report", "Write a report as PDF or HTML, computing the results that it needs",
            withProjectOptions(withPrintOptions(
                {{.name = "--out", .valueName = "FILE", .help = "A .pdf or .html file", .required = true},
                 {"--sections", "ID,ID", "Only these of: " + joinList(ids)},
                 {"--without", "ID,ID", "Leave these sections out"},
                 {"--figures", "FOLDER", "Also write each figure and table to files of its own"}})),
            runReport};
}

} // namespace hunch
