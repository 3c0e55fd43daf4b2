#pragma once

#include "core/workflow/predict/prediction.h"
#include "ui/controls/widgets.h"

class QCheckBox;

namespace hunch {

class Document;
class FigureCard;

/// The answers for a whole file: its scored cases, or the track and hits of a scan. While it shows, it takes
/// the place of the widgets for one case.
class FileAnswers : public QWidget
{
public:
    /// It owns what its cells refer to.
    using Rows = std::shared_ptr<const OutputTable>;

    FileAnswers(Document &document, QWidget *oneCase);

    void showRows(const QString &title, Rows rows, const QString &lead, const Notices &notices);
    /// Asks for a FASTA file, and scans it in a job.
    void askToScan(const std::shared_ptr<const Model> &model, const Usage &usage);
    /// Scans again if a scan shows that was made with another threshold or prevalence.
    void follow(const Usage &usage);
    void putAway();

private:
    class RowsModel;
    struct ScanRequest {
        std::shared_ptr<const Model> model;
        Path file;
        Usage usage;
    };
    struct Scanned;

    void scan(const ScanRequest &request);
    void showHits();
    void showTable(const QString &title, Rows rows, const QString &lead, const Notices &notices);
    void askToSave();

    Document &m_document;
    QWidget *m_oneCase;
    Banner *m_banner;
    FigureCard *m_track;
    Card *m_card;
    QTableView *m_view;
    RowsModel *m_rows;
    QCheckBox *m_everyHit;
    std::optional<ScanRequest> m_request;
    std::shared_ptr<const Scanned> m_scanned;
};

} // namespace hunch
