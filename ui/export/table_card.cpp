#include "ui/export/table_card.h"

#include "core/figure/table_text.h"
#include "ui/document/document.h"
#include "ui/export/export_actions.h"
#include "ui/export/result_table_view.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace hunch {

TableCard::TableCard(Document &document, QWidget *parent)
    : Card({}, parent),
      m_document(document),
      m_view(new ResultTableView),
      m_caption(makeLabel({}, TextStyle::Muted)),
      m_outOfDate(makeOutOfDateLabel())
{
    header()->addWidget(m_outOfDate);
    header()->addWidget(makeMenuButton(
        "Export", "Save or copy this table, or add it to the report", [this](QMenu &menu) { fillMenu(menu); },
        ButtonStyle::Link));
    body()->addWidget(m_view, 1);
    body()->addWidget(m_caption);
    m_caption->hide();
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection &chosen) {
                if (!chosen.isEmpty())
                    emit rowChosen(chosen.front().top());
            });
}

void TableCard::setTable(Table table, FigureRecipe recipe)
{
    m_recipe = std::move(recipe);
    setTitle(toQt(table.title));
    described(m_view, toQt(table.title), toQt(table.title));
    m_caption->setText(toQt(table.caption));
    m_caption->setVisible(!table.caption.empty());
    m_view->setTable(std::move(table));
}

void TableCard::setOutOfDate(bool outOfDate)
{
    m_outOfDate->setVisible(outOfDate);
    m_view->setDimmed(outOfDate);
}

const Table &TableCard::table() const
{
    return m_view->table();
}

void TableCard::fillMenu(QMenu &menu)
{
    const auto addSave = [&](const QString &name, const QString &type) {
        menu.addAction(name + "…", [=, this] { askToExport(m_document, window(), table(), name, type); });
    };
    addSave("CSV", "csv");
    addSave("Excel", "xlsx");
    addSave("Markdown", "md");
    addSave("LaTeX", "tex");
    menu.addSeparator();
    menu.addAction("Copy for a spreadsheet", [this] { copyTable(m_document, table()); });
    menu.addAction("Copy as Markdown",
                   [this] { QGuiApplication::clipboard()->setText(toQt(markdownText(table()))); });
    menu.addAction("Copy as LaTeX",
                   [this] { QGuiApplication::clipboard()->setText(toQt(latexText(table()))); });
    addReportAction(menu, m_document, m_recipe);
}

} // namespace hunch
