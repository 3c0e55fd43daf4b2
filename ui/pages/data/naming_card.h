#pragma once

#include "core/workflow/data/data_overview.h"
#include "ui/controls/widgets.h"

class QLineEdit;

namespace hunch {

class Document;

/// One column's label and unit, and the names of its values.
class NamingCard : public Card
{
public:
    explicit NamingCard(Document &document, QWidget *parent = nullptr);

    /// Hidden unless one column is selected.
    void showColumns(std::shared_ptr<const DataOverview> overview, const std::vector<int> &columns);

private:
    const Column &column() const { return m_overview->dataset().columns[m_column]; }
    void setWords(const QString &name, std::map<std::string, std::string> Shaping::*words,
                  const QString &text);
    std::vector<std::string> valuesAsRead() const;
    void askRecoding();

    Document &m_document;
    std::shared_ptr<const DataOverview> m_overview;
    int m_column = 0;
    QLabel *m_formula = makeLabel({}, TextStyle::Muted);
    QLineEdit *m_label;
    QLineEdit *m_unit;
    QPushButton *m_recode;
};

} // namespace hunch
