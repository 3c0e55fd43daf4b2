#pragma once

#include "ui/controls/hint_banner.h"
#include "ui/pages/importance/importance_rows.h"

namespace hunch {

/// Says in words what is stated of one feature, and where the cases contradict that.
class FeatureCard : public Card
{
    Q_OBJECT

public:
    FeatureCard(Document &document, ImportanceRows &rows);

    /// Follows the rows and the hints.
    void present();
    void setRow(std::optional<int> row);
    void askForNote();

signals:
    void rowWanted(int row);

private:
    void findHints();
    void showNextHint();
    QString statedInWords(int row) const;

    Document &m_document;
    ImportanceRows &m_rows;
    std::optional<int> m_row;
    HintWatcher *m_watcher;
    /// Strongest first, and the one that is shown.
    std::vector<Disagreement> m_hints;
    std::optional<Disagreement> m_hint;
    QLabel *m_text;
    QPushButton *m_accept;
    QPushButton *m_dismiss;
    QPushButton *m_next;
    QPushButton *m_note;
    QPushButton *m_effect;
};

} // namespace hunch
