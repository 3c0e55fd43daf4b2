#pragma once

#include "core/project/report_plan.h"
#include "core/report/table.h"
#include "ui/controls/widgets.h"

namespace hunch {

class Document;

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
};

} // namespace hunch
