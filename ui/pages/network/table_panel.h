#pragma once

#include "core/figure/figure.h"
#include "core/project/report_plan.h"
#include "ui/pages/network/node_table_model.h"
#include "ui/pages/network/session_panel.h"

#include <QSplitter>

class QComboBox;

namespace hunch {

class FigureCard;
class NodeTableView;
class RankingForm;
class RowBar;
class RowCommands;

/// The inspected node's table, and below it what the current row says.
class TablePanel : public SessionPanel<QSplitter>
{
    Q_OBJECT

public:
    explicit TablePanel(NetworkSession &session);

    /// Puts the cursor in the table: on this row, or with -1 where it is.
    void focusRow(int row);

    /// With the whole page to fill, the figure goes beside the table.
    void setWide(bool wide);
    /// Beside the heading.
    void addTool(QWidget *tool);

signals:
    void detailsWanted();
    /// Escape was pressed in the table.
    void left();

protected:
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    QWidget *makeRowTools();
    QWidget *makeCauseTools();
    TableMode mode() const;
    bool showsRanking() const;
    int currentRow() const;
    void refresh() override;
    /// The table gets the height that it needs, as far as the figure can spare it.
    void shareHeight();
    void showRow();
    void showHints();
    void showFigure(Figure figure, FigureRecipe recipe);
    void showCauses();
    void showRowWithCases();
    void enter(const QModelIndex &cell, const QString &text);
    void useCauses(const NoisyMax &causes);

    Card *m_card;
    QPushButton *m_column;
    Chips *m_modes;
    NodeTableView *m_view;
    RowCommands *m_commands;
    RowBar *m_bar;
    NetworkHintBox *m_hint;
    QWidget *m_rowTools = nullptr;
    QWidget *m_causeTools = nullptr;
    QComboBox *m_severest = nullptr;
    QPushButton *m_useCauses = nullptr;
    FigureCard *m_figure;
    RankingForm *m_ranking;
    QPushButton *m_withCases;
    bool m_showsCases = false;
    bool m_splitByUser = false;
    /// The name of the node that was shown last.
    std::string m_shownNode;
};

} // namespace hunch
