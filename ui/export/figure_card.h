#pragma once

#include "core/figure/figure.h"
#include "core/project/report_plan.h"
#include "ui/controls/widgets.h"

namespace hunch {

class ChartView;
class Document;

/// How every page shows a figure: its title, an Export menu, the chart and its caption.
class FigureCard : public Card
{
    Q_OBJECT

public:
    explicit FigureCard(Document &document, QWidget *parent = nullptr);

    /// Cheap enough to call every frame. With a recipe, the menu offers "Add to report".
    void setFigure(Figure figure, FigureRecipe recipe = {});
    /// Shows a sentence in place of the chart.
    void setPlaceholder(const QString &title, const QString &text);
    /// Dims the chart and says that its inputs have changed.
    void setOutOfDate(bool outOfDate);
    const Figure &figure() const;

signals:
    void pointClicked(int series, int point);

private:
    void fillMenu(QMenu &menu);
    void exportPage();
    void showChart(Figure figure);
    void showSentence(const QString &text);

    Document &m_document;
    FigureRecipe m_recipe;
    /// Before the project's style.
    Figure m_made;
    FigureStyle m_style;
    ChartView *m_chart;
    QLabel *m_sentence;
    QLabel *m_caption;
    QLabel *m_outOfDate;
    QPushButton *m_export;
};

} // namespace hunch
