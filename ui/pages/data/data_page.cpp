#include "core/base/text.h"
#include "core/cases/screening/stray_classes.h"
#include "ui/controls/dialogs.h"
#include "ui/export/figure_card.h"
#include "ui/export/table_card.h"
#include "ui/pages/data/case_table.h"
#include "ui/pages/data/column_card.h"
#include "ui/pages/data/column_edits.h"
#include "ui/pages/data/column_table.h"
#include "ui/pages/data/import_dialog.h"
#include "ui/pages/data/naming_card.h"
#include "ui/pages/data/notice_list.h"
#include "ui/pages/data/sequence_view.h"
#include "ui/pages/data/shaping_view.h"
#include "ui/pages/data/splitting_card.h"
#include "ui/pages/page.h"

#include <fmt/format.h>

#include <QLineEdit>
#include <QMenu>
#include <QStackedWidget>

namespace hunch {
namespace {

class DataPage : public Page
{
public:
    explicit DataPage(Document &document)
        : Page(document, tr("What is in your data?"),
               tr("Check how each column was read, and what it is for.")),
          m_columns(new ColumnTable(document, [this] { showSelection(); })),
          m_sequences(new SequenceView(document)),
          m_outcome(new OutcomeForm(std::bind_front(editRoles, std::ref(document)))),
          m_columnCard(new ColumnCard(document)),
          m_naming(new NamingCard(document)),
          m_shaping(new ShapingView(document)),
          m_splitting(new SplittingCard(document))
    {
        fillToolbar();
        m_banner->actionRow()->addWidget(m_accept);
        for (QWidget *view : std::initializer_list<QWidget *>{m_columns, m_cases, m_notices}) {
            auto *card = new Card;
            card->body()->addWidget(view);
            m_views->addWidget(card);
        }
        m_views->insertWidget(ShapeView, m_shaping);
        m_views->insertWidget(SequencesView, m_sequences);
        QVBoxLayout *pictures = makeColumn({m_outcomeFigure, m_outcomeTable});
        pictures->setStretch(0, 1);
        m_views->addWidget(widgetWith(pictures));
        auto *outcome = new Card(tr("What is to be predicted"));
        outcome->body()->addWidget(m_outcome);
        m_side = makeSidePanel({outcome, m_columnCard, m_naming, m_splitting});
        m_side->setEnabled(false);
        QVBoxLayout *main = makeColumn({m_banner, m_views});
        main->setStretch(1, 1);
        QHBoxLayout *row = makeRow();
        row->addLayout(main, 1);
        row->addWidget(m_side);
        body()->addLayout(row, 1);
    }

    void reveal(const QString &item) override
    {
        m_wantedColumn = item.toStdString();
        if (m_overview && !item.isEmpty())
            showOverview();
    }

protected:
    void refresh() override
    {
        const Study &study = document().study();
        if (!study.data->dataset) {
            document().jobs().abandon(jobKey());
            return showWithoutTable(study);
        }
        showContent();
        if (m_overview && m_overview->data == study.data) {
            document().jobs().abandon(jobKey());
            return showOverview();
        }
        document().jobs().start(
            {.key = jobKey()}, this, [study](const Job &job) { return overviewOfData(study, job.task); },
            [this](Result<DataOverview> overview) {
                if (!overview)
                    return document().complain(overview.error());
                m_overview = std::make_shared<DataOverview>(std::move(*overview));
                showOverview();
            });
    }

private:
    enum View { ColumnsView, CasesView, ShapeView, SequencesView, NoticesView, OutcomeView };

    static QString jobKey() { return QStringLiteral("data/overview"); }

    void fillToolbar()
    {
        m_chips->add(tr("Columns"), tr("Each column's kind, role, missing cells and distribution"));
        m_chips->add(tr("Cases"), tr("The rows as they were read; sealed cases are not shown"));
        m_chips->add(tr("Shape"), tr("Derive columns by formulas, and keep only some rows"));
        m_chips->add(tr("Sequences"), tr("A logo for each class, and the numbering of positions"));
        m_chips->add(tr("Notices"), tr("What was guessed, merged or left out while reading"));
        m_chips->add(tr("Outcome"),
                     tr("The Kaplan–Meier curve with the numbers at risk, or the number's histogram"));
        m_chips->button(SequencesView)->hide();
        m_chips->button(OutcomeView)->hide();
        connect(m_chips, &Chips::chosen, this, &DataPage::showView);
        m_filter->setPlaceholderText(tr("Filter columns"));
        m_filter->setClearButtonEnabled(true);
        connect(m_filter, &QLineEdit::textChanged, this, [this](const QString &text) {
            m_columns->setFilter(text);
            showView(ColumnsView);
        });
        toolbar()->addWidget(m_chips);
        toolbar()->addWidget(m_filter);
        toolbar()->addWidget(makeButton(tr("Reading options…"),
                                        tr("The sheet, encoding, separator, header and missing codes"),
                                        [this] { reviseReading(document().project().data); }));
        toolbar()->addWidget(makeMenuButton(
            tr("Change data"), tr("Read the file again, or use another. Your knowledge is kept."),
            [this](QMenu &menu) {
                menu.addAction(tr("Read the file again"), this, [this] { document().reloadData(); });
                menu.addAction(tr("Use other files…"), this, [this] { chooseFiles(); });
                menu.addAction(tr("Use a pasted table…"), this, [this] {
                    importPastedTable(this, importer(), document().project().roles,
                                      document().project().shaping);
                });
            }));
    }

    void showView(int view)
    {
        m_chips->setCurrent(view);
        m_views->setCurrentIndex(view);
        showSelection();
    }

    void showSelection()
    {
        const bool isListed = m_overview && m_views->currentIndex() == ColumnsView;
        const std::vector<int> selected = isListed ? m_columns->selectedColumns() : std::vector<int>();
        m_columnCard->showColumns(m_overview, selected);
        m_naming->showColumns(m_overview, selected);
    }

    void showOverview()
    {
        const DataOverview &overview = *m_overview;
        const StudyData &data = *overview.data;
        const Result<int> stated = findClass(overview.classes.names, {}, overview.roles.positive);
        m_side->setEnabled(true);
        m_outcome->showOutcome(data.dataset, overview.roles, overview.classes,
                               data.problem || overview.outcome ? stated.value_or(0)
                                                                : data.all.schema().positive);
        // Before any change of view, which would look up the old selection in the new table.
        m_columns->setOverview(m_overview);
        showDistribution();
        m_splitting->setOverview(m_overview);
        m_cases->setRows(data.dataset, overview.rows);
        m_sequences->setOverview(m_overview);
        m_shaping->setOverview(m_overview);
        showNotices();
        const bool hasSequence =
            std::ranges::count(overview.dataset().columns, ColumnKind::Sequence, &Column::kind) > 0;
        m_chips->button(SequencesView)->setVisible(hasSequence);
        if (!m_wantedColumn.empty()) {
            m_filter->clear();
            m_columns->selectColumnNamed(std::exchange(m_wantedColumn, {}));
            showView(ColumnsView);
        }
        showView(m_views->currentIndex() == SequencesView && !hasSequence ? ColumnsView
                                                                          : m_views->currentIndex());
        showVerdict();
    }

    void showDistribution()
    {
        const auto &outcome = m_overview->outcome;
        m_chips->button(OutcomeView)->setVisible(outcome.has_value());
        if (outcome) {
            m_outcomeFigure->setFigure(outcome->first, {"outcome"});
            m_outcomeTable->setTable(outcome->second, {"outcome-table"});
        } else if (m_views->currentIndex() == OutcomeView) {
            showView(ColumnsView);
        }
    }

    void showNotices()
    {
        const Notices &ofData = m_overview->data->notices;
        Notices notices{
            fmt::format("Read from {}: {}.", fileNames(), readingInWords(m_overview->dataset().reading))};
        notices.insert(notices.end(), ofData.begin(), ofData.end());
        std::vector<Overruling> overrulings = m_overview->dataset().overrulings;
        std::vector<StrayMerge> merges;
        if (m_overview->data->problem)
            merges =
                offerToPlaceStrays(m_overview->dataset(), m_overview->roles.outcome, notices, overrulings);
        m_notices->setNotices(notices, overrulings, merges);
        if (notices.size() > ofData.size() + 1)
            showView(NoticesView);
        m_chips->button(NoticesView)
            ->setText(ofData.empty() ? tr("Notices") : tr("Notices (%1)").arg(ofData.size()));
    }

    std::string fileNames() const
    {
        std::vector<std::string> names;
        for (const DataFile &file : document().project().data.files)
            names.push_back(file.path.filename().string());
        return listInWords(names, 3);
    }

    void showVerdict()
    {
        const StudyData &data = *m_overview->data;
        m_accept->setVisible(data.changedOnDisk);
        if (data.problem)
            return m_banner->say(Tone::Warning, tr("There are no cases to learn from yet."),
                                 withoutOptionHints(data.problem->message));
        if (data.changedOnDisk)
            return m_banner->say(Tone::Warning,
                                 tr("%1 has changed since the project was saved.").arg(toQt(fileNames())),
                                 tr("It is shown as it is now; your knowledge is kept."));
        const std::string sealed =
            data.sealed.size() == 0 ? ""
                                    : fmt::format(" This page leaves out the {} sealed.", data.sealed.size());
        m_banner->say(Tone::Neutral,
                      toQt(fmt::format("{} with {}.", counted(data.all.size(), "case"),
                                       counted(data.all.featureCount(), "input"))),
                      toQt(fmt::format("From {}.{}", fileNames(), sealed)));
    }

    void showWithoutTable(const Study &study)
    {
        const std::vector<DataFile> &files = study.project.data.files;
        if (files.empty())
            return showEmpty(
                tr("This project has no data yet"),
                tr("Add a table of cases: Excel, CSV, SPSS, Stata, SAS or FASTA. Your knowledge binds to its "
                   "columns by name."),
                tr("Add data…"), [this] { chooseFiles(); });
        const QString advice = toQt(study.data->problem->message) + "\n" + tr("All your knowledge is kept.");
        if (std::ranges::all_of(files, isThere))
            showEmpty(tr("The data cannot be read"), advice, tr("Reading options…"),
                      [this] { reviseReading(document().project().data); });
        else
            showEmpty(tr("The data file is not where it was"), advice, tr("Find the file…"),
                      [this] { findFiles(document().project().data); });
    }

    static bool isThere(const DataFile &file)
    {
        std::error_code ignored;
        return std::filesystem::is_regular_file(file.path, ignored);
    }

    /// Asks for each lost file in turn, unless it has moved along with the one just found.
    void findFiles(const DataSource &source)
    {
        const long lost = std::ranges::find_if_not(source.files, isThere) - source.files.begin();
        if (lost == std::ssize(source.files))
            return useFoundFiles(source);
        askFileToOpen(this, tr("Find %1").arg(pathToQt(source.files[lost].path.filename())), dataFileFilter(),
                      [this, source, lost](const Path &found) {
                          DataSource moved = source;
                          moved.files[lost].path = found;
                          for (DataFile &file : moved.files) {
                              const DataFile beside{found.parent_path() / file.path.filename(),
                                                    file.className};
                              if (!isThere(file) && isThere(beside))
                                  file = beside;
                          }
                          findFiles(moved);
                      });
    }

    void useFoundFiles(const DataSource &source)
    {
        if (source == document().project().data)
            document().reloadData();
        else
            importer()(source, document().project().roles, document().project().shaping);
    }

    ImportAccepted importer()
    {
        return [this](const DataSource &source, const Roles &roles, const Shaping &shaping) {
            const bool wasUnread = !document().study().data->dataset && source == document().project().data;
            document().edit(tr("change data"), [&](Project project) -> Result<Project> {
                project.data = source;
                project.roles = roles;
                project.shaping = shaping;
                return project;
            });
            if (wasUnread)
                document().reloadData();
        };
    }

    void chooseFiles()
    {
        chooseDataToImport(this, importer(), document().project().roles, document().project().shaping);
    }

    void reviseReading(const DataSource &source)
    {
        openImportDialog(this, source, document().project().roles, importer(),
                         sealedLines(*document().study().data), document().project().shaping);
    }

    std::shared_ptr<const DataOverview> m_overview;
    std::string m_wantedColumn;
    Chips *m_chips = new Chips;
    QLineEdit *m_filter =
        described(new QLineEdit, tr("Filter columns"), tr("List only the columns whose names hold this"));
    Banner *m_banner = new Banner;
    QPushButton *m_accept = makeButton(
        tr("Accept it"), tr("Read the file again and take it as the project's data"),
        [this] { document().reloadData(); }, ButtonStyle::Primary);
    QStackedWidget *m_views = new QStackedWidget;
    CaseTable *m_cases = new CaseTable;
    NoticeList *m_notices = new NoticeList(
        [this](const Overruling &overruling) {
            document().edit(tr("change how the data are read"), [&](Project project) -> Result<Project> {
                overruling.apply(project.data.options);
                return project;
            });
        },
        [this](const StrayMerge &merge) {
            document().edit(tr("merge classes"), [&](Project project) -> Result<Project> {
                merge.apply(project.shaping);
                return project;
            });
        });
    FigureCard *m_outcomeFigure = new FigureCard(document());
    TableCard *m_outcomeTable = new TableCard(document());
    QWidget *m_side = nullptr;
    ColumnTable *m_columns;
    SequenceView *m_sequences;
    OutcomeForm *m_outcome;
    ColumnCard *m_columnCard;
    NamingCard *m_naming;
    ShapingView *m_shaping;
    SplittingCard *m_splitting;
};

QString dataBadge(const Study &study)
{
    const StudyData &data = *study.data;
    if (study.project.data.files.empty())
        return {};
    return data.problem || data.changedOnDisk ? DataPage::tr("check")
                                              : toQt(fmt::format("{}", fmt::group_digits(data.all.size())));
}

} // namespace

PageEntry dataPage()
{
    return {"data",
            DataPage::tr("Data"),
            DataPage::tr("Cases"),
            DataPage::tr("The cases: their columns, the outcome and the seal"),
            [](Document &document) { return new DataPage(document); },
            dataBadge};
}

} // namespace hunch
