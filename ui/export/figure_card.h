#pragma once

#include "core/project/report_plan.h"
#include "core/report/figure.h"
#include "ui/controls/widgets.h"

namespace hunch {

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
};

} // namespace hunch
