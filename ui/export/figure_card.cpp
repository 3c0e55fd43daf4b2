#include "ui/export/figure_card.h"

#include "core/figure/figure_numbers.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/diagram_painter.h"
#include "ui/controls/dialogs.h"
#include "ui/document/document.h"
#include "ui/export/export_actions.h"
#include "ui/export/export_dialog.h"
#include "ui/export/style_dialog.h"
#include "ui/export/table_card.h"

#include <QMenu>

namespace hunch {

static QString arrangingKey(const FigureCard *card)
{
    return "arrange " + QString::number(quintptr(card));
}

FigureCard::FigureCard(Document &document, QWidget *parent)
    : Card({}, parent),
      m_document(document),
      m_chart(new ChartView),
      m_sentence(makeLabel({}, TextStyle::Muted)),
      m_caption(makeLabel({}, TextStyle::Muted)),
      m_outOfDate(makeOutOfDateLabel()),
      m_export(makeMenuButton(
          "Export", "Edit, save or copy this figure or its numbers, or add it to the report",
          [this](QMenu &menu) { fillMenu(menu); }, ButtonStyle::Link))
{
    header()->addWidget(m_outOfDate);
    header()->addWidget(m_export);
    m_sentence->setAlignment(Qt::AlignCenter);
    m_sentence->setMinimumSize(m_chart->minimumSizeHint());
    m_sentence->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    body()->addWidget(m_chart, 1);
    body()->addWidget(m_sentence, 1);
    body()->addWidget(m_caption);
    connect(m_chart, &ChartView::pointClicked, this, [this](int series, int point) {
        emit pointClicked(m_made.series.empty() ? series : shownSeries(m_made, m_style).at(series), point);
    });
    connect(&document, &Document::changed, this, [this] {
        if (!m_chart->isHidden() && styleOf(m_document.project().report, m_recipe) != m_style)
            showChart(m_made);
    });
    showSentence({});
}

void FigureCard::setFigure(Figure figure, FigureRecipe recipe)
{
    m_recipe = std::move(recipe);
    setTitle(toQt(figure.title));
    if (!needsArranging(figure)) {
        m_document.jobs().abandon(arrangingKey(this));
        showChart(std::move(figure));
        return;
    }
    m_document.jobs().start(
        {arrangingKey(this)}, this, [figure = std::move(figure)](const Job &) { return arranged(figure); },
        [this](Result<Figure> result) {
            if (result)
                showChart(std::move(*result));
            else
                showSentence(toQt(result.error().message));
        });
}

void FigureCard::setPlaceholder(const QString &title, const QString &text)
{
    m_document.jobs().abandon(arrangingKey(this));
    setTitle(title);
    setOutOfDate(false);
    showSentence(text);
}

void FigureCard::showChart(Figure figure)
{
    m_caption->setText(toQt(figure.caption));
    m_caption->setVisible(!figure.caption.empty());
    m_made = std::move(figure);
    m_style = styleOf(m_document.project().report, m_recipe);
    m_chart->setFigure(styled(m_made, m_style));
    m_sentence->hide();
    m_chart->show();
    m_export->show();
}

void FigureCard::showSentence(const QString &text)
{
    m_chart->setFigure({});
    m_chart->hide();
    m_caption->hide();
    m_export->hide();
    m_sentence->setText(text);
    m_sentence->show();
}

void FigureCard::setOutOfDate(bool outOfDate)
{
    m_outOfDate->setVisible(outOfDate);
    m_chart->setDimmed(outOfDate);
}

const Figure &FigureCard::figure() const
{
    return m_chart->figure();
}

void FigureCard::fillMenu(QMenu &menu)
{
    if (!m_recipe.id.empty() && !m_made.diagram)
        menu.addAction("Edit series and axes…",
                       [this] { openStyleDialog(m_document, window(), m_made, m_recipe); });
    menu.addAction("Export for a journal…", [this] { openExportDialog(m_document, window(), figure()); });
    menu.addSeparator();
    for (const QString type : {"png", "tiff", "svg", "pdf", "csv"})
        menu.addAction(type == "csv" ? "Numbers as CSV…" : type.toUpper() + "…",
                       [this, type] { askToExport(m_document, window(), figure(), type.toUpper(), type); });
    menu.addAction("All on this page to a folder…", [this] { exportPage(); });
    menu.addSeparator();
    menu.addAction("Copy picture", [this] { copyFigure(m_document, figure()); });
    menu.addAction("Copy numbers", [this] { copyTable(m_document, numbersOf(figure())); });
    addReportAction(menu, m_document, m_recipe);
}

void FigureCard::exportPage()
{
    std::vector<Exhibit> exhibits;
    for (const FigureCard *card : window()->findChildren<FigureCard *>()) {
        if (card->m_chart->isVisible())
            exhibits.emplace_back(card->figure());
    }
    for (const TableCard *card : window()->findChildren<TableCard *>()) {
        if (card->isVisible() && !card->table().rows.empty())
            exhibits.emplace_back(card->table());
    }
    askFolder(window(), "Export to a folder", [&document = m_document, exhibits](const Path &folder) {
        exportInBackground(document, folder, [=, style = chosenPrintStyle()](const Task &task) {
            return writeExhibitFolder(folder, exhibits, style, task);
        });
    });
}

} // namespace hunch
