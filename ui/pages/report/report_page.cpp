#include "core/base/text.h"
#include "core/report/reporting.h"
#include "ui/controls/dialogs.h"
#include "ui/export/export_actions.h"
#include "ui/pages/further_files.h"
#include "ui/pages/page.h"
#include "ui/pages/report/report_contents.h"
#include "ui/pages/report/report_preview.h"

namespace hunch {
namespace {

constexpr int noticesShown = 3;

/// One job computes the results, and another sets the pages, so that writing a note never restarts the first.
class ReportPage : public Page
{
public:
    explicit ReportPage(Document &document)
        : Page(document, "What will you hand on?", "A report holds totals and curves, never a case's row."),
          m_contents(new ReportContents(document)),
          m_preview(new ReportPreview(document.jobs()))
    {
        toolbar()->addWidget(makeButton(
            "Export PDF…", "Save the report as A4 pages", [this] { exportAs("pdf"); }, ButtonStyle::Primary));
        toolbar()->addWidget(makeButton("Export Word…", "Save the report as a document to edit",
                                        [this] { exportAs("docx"); }));
        toolbar()->addWidget(makeButton("Export HTML…",
                                        "Save the report as one web page that needs no other file",
                                        [this] { exportAs("html"); }));
        toolbar()->addWidget(
            makeButton("All figures to a folder…",
                       "Save each figure as PNG, SVG, PDF and CSV, and each table as CSV, Markdown and LaTeX",
                       [this] { exportFigures(); }));
        m_greyscale->setCheckable(true);
        toolbar()->addWidget(m_greyscale);
        m_banner->actionRow()->addWidget(m_resume);
        m_banner->actionRow()->addWidget(m_moreNotices);
        QVBoxLayout *right = makeColumn({m_banner});
        right->addWidget(m_preview, 1);
        QHBoxLayout *columns = makeRow({m_contents});
        columns->addLayout(right, 1);
        body()->addLayout(columns, 1);
        connect(m_contents, &ReportContents::sectionTouched, this,
                [this](const QString &id) { m_touched = id.toStdString(); });
        connect(&document, &Document::changed, this, [this] { dropStaleResults(); });
    }

protected:
    void refresh() override
    {
        if (canReport(document().study()))
            showContent();
        else if (!showIfCases())
            return;
        dropStaleResults();
        if (m_state == State::Stale)
            compute();
        showResults();
    }

private:
    enum class State { Stale, Computing, Stopped, Complete };
    using Writer = std::function<Result<>(const Report &, const Task &)>;

    void dropStaleResults()
    {
        const Fingerprint inputs = reportInputs(document().study(), *document().results());
        if (std::exchange(m_inputs, inputs) == inputs)
            return;
        document().jobs().abandon("report results");
        m_results = std::make_shared<ReportResults>();
        m_state = State::Stale;
        if (std::exchange(m_waitingExport, {}))
            document().complain(
                {"The report was not exported, because the project changed while it was being computed."});
    }

    void compute()
    {
        m_state = State::Computing;
        document().jobs().start(
            {"report results", "Computing the report"}, this,
            [this, study = document().study(), store = document().results()](const Job &job) {
                return reportResults(study, *store, job.task, [&](const ReportResults &soFar) {
                    job.post([this, results = std::make_shared<const ReportResults>(soFar)] {
                        m_results = results;
                        showResults();
                    });
                });
            },
            [this](Result<ReportResults> results) {
                m_state = results ? State::Complete : State::Stopped;
                if (results)
                    m_results = std::make_shared<const ReportResults>(std::move(*results));
                else
                    document().complain(results.error());
                if (const auto waiting = std::exchange(m_waitingExport, {}); waiting && results)
                    waiting();
                showResults();
            });
    }

    std::string projectFileName() const
    {
        const Path file = toPath(window()->windowFilePath());
        return file.empty() ? "PROJECT.hunch" : file.filename().string();
    }

    /// For a job to call.
    std::function<Report()> reportMaker() const
    {
        return [study = document().study(), store = document().results(), results = m_results,
                name = projectFileName()] { return reportOf(study, *store, *results, name); };
    }

    void showResults()
    {
        m_contents->refresh(m_results->addedTitles);
        m_resume->setVisible(m_state == State::Stopped);
        const Notices &notices = m_results->notices;
        m_moreNotices->setVisible(m_state == State::Complete && std::ssize(notices) > noticesShown);
        m_moreNotices->setText(m_showsAllNotices
                                   ? QString("Show less")
                                   : QString("%1 more").arg(std::ssize(notices) - noticesShown));
        if (m_state == State::Computing)
            m_banner->say(Tone::Neutral, "Computing what is missing.",
                          m_waitingExport ? "The export follows."
                                          : "The preview fills in as results arrive.");
        else if (m_state == State::Stopped)
            m_banner->say(Tone::Warning, "Stopped.",
                          "Some sections have no results. Untick those that you do not need.");
        else if (!notices.empty())
            m_banner->say(Tone::Warning, "Before you hand it on:",
                          withoutOptionHints(joinList(
                              {notices.begin(), m_showsAllNotices || std::ssize(notices) < noticesShown
                                                    ? notices.end()
                                                    : notices.begin() + noticesShown},
                              " ")));
        else
            m_banner->clear();
        if (isVisible())
            setPages();
    }

    void setPages()
    {
        using Pages = std::shared_ptr<const PagedReport>;
        document().jobs().start(
            {"report preview"}, this,
            [make = reportMaker(), greyscale = m_greyscale->isChecked()](const Job &job) -> Result<Pages> {
                const Report report = make();
                HUNCH_TRY(auto drawings, drawReportFigures(report, greyscale, job.task));
                return std::make_shared<const PagedReport>(report, std::move(drawings));
            },
            [this](const Result<Pages> &pages) {
                if (!pages)
                    return document().complain(pages.error());
                m_preview->setReport(*pages);
                m_preview->scrollTo(std::exchange(m_touched, {}));
            });
    }

    /// Only a whole report is written, so it may have to wait for the results.
    void exportWhenComplete(const Path &place, const Writer &write)
    {
        m_waitingExport = [this, place, write] {
            exportInBackground(document(), place, [write, make = reportMaker()](const Task &task) {
                return write(make(), task);
            });
        };
        if (m_state == State::Complete)
            std::exchange(m_waitingExport, {})();
        else
            resume();
    }

    void resume()
    {
        if (m_state != State::Computing)
            compute();
        showResults();
    }

    void exportAs(const QString &type)
    {
        askFileToSave(this, "Export report", QString("%1 (*.%2)").arg(type.toUpper(), type),
                      fileStemOf(document().project().title) + "-report." + type, [this](const Path &file) {
                          exportWhenComplete(file, [file, greyscale = m_greyscale->isChecked()](
                                                       const Report &report, const Task &task) {
                              return writeReportFile(file, report, greyscale, task);
                          });
                      });
    }

    void exportFigures()
    {
        askFolder(this, "Export to a folder", [this](const Path &folder) {
            PrintStyle style = chosenPrintStyle();
            style.greyscale |= m_greyscale->isChecked();
            exportWhenComplete(folder, [folder, style](const Report &report, const Task &task) {
                return writeExhibitFolder(folder, exhibitsOf(report), style, task);
            });
        });
    }

    ReportContents *m_contents;
    ReportPreview *m_preview;
    Banner *m_banner = new Banner;
    QPushButton *m_resume =
        makeButton("Compute the rest", "Go on from the last finished section", [this] { resume(); });
    QPushButton *m_greyscale =
        makeButton("Greyscale", "Tell lines and points apart by dashes and shapes", [this] { setPages(); });
    QPushButton *m_moreNotices = makeButton(
        "More notices", "Show every notice, or only the first few",
        [this] {
            m_showsAllNotices = !m_showsAllNotices;
            showResults();
        },
        ButtonStyle::Link);
    bool m_showsAllNotices = false;
    State m_state = State::Stale;
    Fingerprint m_inputs;
    std::shared_ptr<const ReportResults> m_results = std::make_shared<ReportResults>();
    std::function<void()> m_waitingExport;
    std::string m_touched;
};

} // namespace

PageEntry reportPage()
{
    return {.id = "report",
            .title = "Report",
            .section = "Write it up",
            .tip = "Write the model up as a PDF, a Word document or a web page",
            .make = [](Document &document) -> Page * { return new ReportPage(document); },
            .badge =
                [](const Study &study) {
                    const std::size_t added = study.project.report.figures.size();
                    return added ? QString("%1 added").arg(added) : QString();
                }};
}

} // namespace hunch
