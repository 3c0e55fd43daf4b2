#include "ui/pages/predict/file_answers.h"

#include "core/base/text.h"
#include "core/workflow/predict/scan.h"
#include "ui/controls/dialogs.h"
#include "ui/document/document.h"
#include "ui/export/figure_card.h"
#include "ui/pages/further_files.h"

#include <QAbstractTableModel>
#include <QCheckBox>
#include <QTableView>

namespace hunch {

/// Asks only for the cells in view, so any number of rows is quick.
class FileAnswers::RowsModel : public QAbstractTableModel
{
public:
    using QAbstractTableModel::QAbstractTableModel;

    const Rows &rows() const { return m_table; }

    void setRows(Rows rows)
    {
        beginResetModel();
        m_table = std::move(rows);
        endResetModel();
    }

    int rowCount(const QModelIndex &) const override { return m_table->rowCount; }
    int columnCount(const QModelIndex &) const override { return int(m_table->header.size()); }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (role != Qt::DisplayRole)
            return {};
        return orientation == Qt::Horizontal ? toQt(m_table->header[section]) : QString::number(section + 1);
    }

    QVariant data(const QModelIndex &index, int role) const override
    {
        if (role != Qt::DisplayRole)
            return {};
        const OutputCell cell = m_table->cell(index.row(), index.column());
        if (const auto *text = std::get_if<std::string>(&cell))
            return toQt(*text);
        const double number = std::get<double>(cell);
        if (std::isnan(number))
            return {};
        return toQt(number == std::floor(number) ? formatDecimals(number, 0) : formatNumber(number, 4));
    }

private:
    Rows m_table = std::make_shared<OutputTable>();
};

FileAnswers::FileAnswers(Document &document, QWidget *oneCase)
    : m_document(document),
      m_oneCase(oneCase),
      m_banner(new Banner),
      m_track(new FigureCard(document)),
      m_card(new Card),
      m_view(described(new QTableView, tr("Answers"), tr("The answers for the whole file"))),
      m_rows(new RowsModel(this)),
      m_everyHit(described(new QCheckBox(tr("Every hit")), tr("Every hit"),
                           tr("List overlapping hits too, not only the best at each site")))
{
    connect(m_everyHit, &QCheckBox::clicked, this, [this] { showHits(); });
    m_card->header()->addWidget(m_everyHit);
    m_banner->actionRow()->addWidget(
        makeButton(tr("Back to one case"), tr("Put these answers away"), [this] { putAway(); }));
    m_card->header()->addWidget(makeButton(
        tr("Save…"), tr("Save this table as CSV or Excel"), [this] { askToSave(); }, ButtonStyle::Link));
    m_view->setModel(m_rows);
    styleTable(m_view);
    m_card->body()->addWidget(m_view, 1);
    QVBoxLayout *column = makeColumn({m_banner});
    column->addWidget(m_track, 1);
    column->addWidget(m_card, 1);
    setLayout(column);
    hide();
}

void FileAnswers::showRows(const QString &title, Rows rows, const QString &lead, const Notices &notices)
{
    putAway();
    showTable(title, std::move(rows), lead, notices);
}

void FileAnswers::showTable(const QString &title, Rows rows, const QString &lead, const Notices &notices)
{
    m_banner->say(Tone::Good, lead, withoutOptionHints(joinList(notices, " ")));
    m_card->setTitle(title);
    m_rows->setRows(std::move(rows));
    m_track->setVisible(m_scanned != nullptr);
    m_everyHit->setVisible(m_scanned != nullptr);
    m_oneCase->hide();
    show();
    m_view->resizeColumnsToContents();
}

void FileAnswers::putAway()
{
    hide();
    m_oneCase->show();
    m_rows->setRows(std::make_shared<OutputTable>());
    m_request.reset();
    m_scanned.reset();
    m_document.jobs().abandon("predict/scan");
}

struct FileAnswers::Scanned {
    SequenceScan scan;
    OutputTable hits;
    OutputTable sites;
};

void FileAnswers::askToScan(const std::shared_ptr<const Model> &model, const Usage &usage)
{
    askFileToOpen(this, tr("Sequences to scan"), tr("FASTA (*.fa *.fasta *.fna *.faa *.txt);;All files (*)"),
                  [=, this](const Path &file) { scan({model, file, usage}); });
}

void FileAnswers::follow(const Usage &usage)
{
    if (m_request &&
        (m_request->usage.threshold != usage.threshold || m_request->usage.prevalence != usage.prevalence))
        scan({m_request->model, m_request->file, usage});
}

void FileAnswers::scan(const ScanRequest &request)
{
    m_request = request;
    m_track->setOutOfDate(true);
    m_document.jobs().start(
        {"predict/scan", tr("Scanning")}, this,
        [request](const Job &job) -> Result<std::shared_ptr<Scanned>> {
            HUNCH_TRY(std::vector<NamedSequence> sequences, readSequences(request.file));
            auto scanned = std::make_shared<Scanned>();
            HUNCH_TRY(scanned->scan,
                      scanSequences(*request.model, std::move(sequences), {request.usage}, job.task));
            scanned->hits = hitsAsTable(scanned->scan, scanned->scan.hits);
            scanned->sites = hitsAsTable(scanned->scan, scanned->scan.sites);
            return scanned;
        },
        [this](const Result<std::shared_ptr<Scanned>> &result) {
            if (!result) {
                putAway();
                return m_document.complain(result.error());
            }
            m_scanned = *result;
            m_track->setFigure(m_scanned->scan.track);
            m_track->setOutOfDate(false);
            showHits();
        });
}

void FileAnswers::showHits()
{
    const bool all = m_everyHit->isChecked();
    showTable(all ? tr("Hits, along the sequence") : tr("Sites, strongest first"),
              {m_scanned, all ? &m_scanned->hits : &m_scanned->sites}, toQt(m_scanned->scan.summary),
              m_scanned->scan.notices);
}

void FileAnswers::askToSave()
{
    const auto save = [this, rows = m_rows->rows()](const Path &file) {
        m_document.writeInBackground(tr("Saving the answers"), file,
                                     [=](const Task &) { return writeTable(file, *rows); });
    };
    askFileToSave(this, tr("Save the answers"), tr("CSV (*.csv);;Excel (*.xlsx)"), "answers", save);
}

} // namespace hunch
