#pragma once

#include "core/figure/table.h"
#include "core/project/report_plan.h"
#include "ui/controls/widgets.h"

namespace hunch {

class Document;
class ResultTableView;

/// How every page shows a table of results: its title, an Export menu, the rows and its caption.
class TableCard : public Card
{
    Q_OBJECT

public:
    explicit TableCard(Document &document, QWidget *parent = nullptr);

    void setTable(Table table, FigureRecipe recipe = {});
    void setOutOfDate(bool outOfDate);
    const Table &table() const;

signals:
    void rowChosen(int row);

private:
    void fillMenu(QMenu &menu);

    Document &m_document;
    FigureRecipe m_recipe;
    ResultTableView *m_view;
    QLabel *m_caption;
    QLabel *m_outOfDate;
};

} // namespace hunch
