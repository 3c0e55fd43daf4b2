#pragma once

#include "core/workflow/predict/prediction.h"
#include "ui/controls/widgets.h"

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
    void putAway();

private:
    class RowsModel;

    void askToSave();

    Document &m_document;
    QWidget *m_oneCase;
    Banner *m_banner;
    FigureCard *m_track;
    Card *m_card;
    QTableView *m_view;
    RowsModel *m_rows;
};

} // namespace hunch
