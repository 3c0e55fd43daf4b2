#pragma once

#include "core/workflow/data/shaping_preview.h"
#include "ui/controls/widgets.h"

class QPlainTextEdit;

namespace hunch {

class CaseTable;
class Document;

/// The formulas of derived columns and of the rows to keep, previewed as they are typed.
class ShapingView : public Card
{
public:
    explicit ShapingView(Document &document, QWidget *parent = nullptr);

    /// What is being typed stays, unless the project's own formulas have changed.
    void setOverview(std::shared_ptr<const DataOverview> overview);

protected:
    void showEvent(QShowEvent *event) override;

private:
    QPlainTextEdit *makeEditor(bool hasNames, int lines, const QString &example);
    Shaping typed() const;
    void preview();
    void showPreview(const Result<ShapingPreview> &preview);

    Document &m_document;
    std::shared_ptr<const DataOverview> m_overview;
    /// The project's, when last shown.
    Shaping m_applied;
    QPlainTextEdit *m_formulas;
    QPlainTextEdit *m_keepRows;
    Banner *m_verdict = new Banner;
    QPushButton *m_apply;
    CaseTable *m_cases;
};

} // namespace hunch
