#pragma once

#include "ui/controls/widgets.h"
#include "ui/pages/importance/importance_rows.h"

namespace hunch {

/// Says in words what is stated of one feature.
class FeatureCard : public Card
{
public:
    FeatureCard(Document &document, ImportanceRows &rows);

    void refresh();
    void setRow(std::optional<int> row);
    void askForNote();

private:
    void present();
    QString statedInWords(int row) const;

    Document &m_document;
    ImportanceRows &m_rows;
    std::optional<int> m_row;
    QLabel *m_text;
    QPushButton *m_note;
};

} // namespace hunch
