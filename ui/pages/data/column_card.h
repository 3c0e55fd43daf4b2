#pragma once

#include "core/workflow/data/data_overview.h"
#include "ui/controls/widgets.h"

class QCheckBox;
class QLineEdit;

namespace hunch {

class ChoiceBox;
class Document;

/// Corrects the selected columns, all at once.
class ColumnCard : public Card
{
public:
    explicit ColumnCard(Document &document, QWidget *parent = nullptr);

    void showColumns(std::shared_ptr<const DataOverview> overview, std::vector<int> columns);

private:
    std::shared_ptr<const DataOverview> m_overview;
    std::vector<int> m_columns;
    QLabel *m_reason = makeLabel();
    QPushButton *m_takeIn;
    ChoiceBox *m_kind;
    ChoiceBox *m_role;
    QLineEdit *m_missing;
    QCheckBox *m_blanks;
    QPushButton *m_order;
};

} // namespace hunch
