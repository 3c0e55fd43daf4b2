#include "ui/pages/network/table_panel.h"

#include "core/bayesnet/editing/ranking.h"
#include "core/workflow/network/network_figures.h"
#include "core/workflow/network/network_tables.h"
#include "ui/export/figure_card.h"
#include "ui/pages/network/network_dialogs.h"
#include "ui/pages/network/node_table_view.h"
#include "ui/pages/network/panels/ranking_form.h"
#include "ui/pages/network/row_bar.h"
#include "ui/pages/network/row_commands.h"
#include "ui/theme/theme.h"

#include <QComboBox>
#include <QKeyEvent>

namespace hunch {

namespace {

const QString rowCasesJobKey = QStringLiteral("network/row-cases");
/// It comes after the chips of TableMode, and shows probabilities.
constexpr int rankedChip = 3;

} // namespace

TablePanel::TablePanel(NetworkSession &session)
    : SessionPanel(session),
      m_card(new Card),
      m_column(makeButton(
          {}, {}, [this] { emit detailsWanted(); }, ButtonStyle::Link)),
      m_modes(new Chips),
      m_view(new NodeTableView),
      m_commands(new RowCommands(session, *m_view)),
      m_bar(new RowBar),
      m_hint(new NetworkHintBox(session.hintWatcher())),
      m_figure(new FigureCard(session.document())),
      m_ranking(new RankingForm(session)),
      m_withCases(makeButton(
          {}, tr("Switch between your statement alone, and beside what the open cases show"),
          [this] {
              m_showsCases = !m_showsCases;
              showRow();
          },
          ButtonStyle::Link))
{
    m_modes->add(tr("Counts"), tr("Imagine a number of such cases, and say how many would have each state."));
    m_modes->add(tr("Probabilities"), tr("Give percentages, and the number of cases that they are worth."));
    m_modes->add(tr("Noisy-MAX"),
                 tr("For parents that are separate causes: one number a cause makes the whole table."));
    m_modes->add(
        tr("Ranked"),
        tr("For states in rising or falling order: a weight for each parent makes the whole table."));
    m_card->header()->addWidget(m_column);
    m_card->header()->addWidget(makeMenuButton(
        tr("Rows"), tr("Fill, paste, fix or scale the chosen rows"),
        [this](QMenu &menu) { m_commands->fillMenu(menu); }, ButtonStyle::Link));
    m_card->body()->addWidget(m_modes);
    m_card->body()->addWidget(m_view, 1);
    m_card->body()->addWidget(m_rowTools = makeRowTools());
    m_card->body()->addWidget(m_causeTools = makeCauseTools());
    m_card->body()->addWidget(m_hint);
    m_figure->header()->insertWidget(1, m_withCases);
    m_figure->setMinimumHeight(212);
    setOrientation(Qt::Vertical);
    setChildrenCollapsible(false);
    setHandleWidth(spacing::tight + 2);
    addWidget(m_card);
    addWidget(m_figure);
    addWidget(m_ranking);
    m_ranking->hide();
    connect(this, &QSplitter::splitterMoved, this, [this] { m_splitByUser = true; });

    connect(&session, &NetworkSession::answered, this, &TablePanel::showHints);
    connect(m_modes, &Chips::chosen, this, &TablePanel::refresh);
    connect(m_modes, &Chips::chosen, this, [this] {
        if (showsRanking())
            m_ranking->focusFirstField();
    });
    connect(m_view, &NodeTableView::cursorMoved, this, &TablePanel::showRow);
    connect(&m_view->table(), &NodeTableModel::typed, this, &TablePanel::enter);
}

QWidget *TablePanel::makeRowTools()
{
    connect(m_bar, &RowBar::rowWanted, this, [this](const TableRow &row) {
        const auto setBars = [&](Network network) {
            return withProbabilities(std::move(network), m_commands->choice(), row.probabilities);
        };
        m_session.edit(tr("drag probabilities"), setBars, "network/bar");
    });
    connect(m_bar, &RowBar::released, this, [this] { m_session.document().endMerge(); });
    QHBoxLayout *row = makeRow();
    row->setSpacing(spacing::tight);
    row->addWidget(m_bar, 1);
    row->addWidget(makeButton(
        tr("From a range…"), tr("Set the counts from \"most likely 60%, surely between 45% and 75%\""),
        [this] { askForRange(m_session, this, m_commands->choice(), m_view->currentState()); },
        ButtonStyle::Link));
    return widgetWith(row);
}

QWidget *TablePanel::makeCauseTools()
{
    m_severest = makeComboBox(
        tr("Most severe state"),
        tr("Where causes disagree, the most severe state wins. The other end means \"absent\"."));
    connect(m_severest, &QComboBox::activated, this, [this](int index) {
        const bool first = index == 0;
        if (first != causesOf(m_session.network(), m_session.node()).firstStateIsSevere)
            useCauses(draftCauses(m_session.network(), m_session.node(), first));
    });
    m_useCauses =
        makeButton(tr("Use these numbers"), tr("Replace the table with the one that these causes give"),
                   [this] { useCauses(causesOf(m_session.network(), m_session.node())); });
    QHBoxLayout *row = makeRow({makeLabel(tr("Most severe"), TextStyle::MutedLine), m_severest, m_useCauses});
    row->setStretch(1, 1);
    return widgetWith(row);
}

TableMode TablePanel::mode() const
{
    return showsRanking() ? TableMode::Probabilities : TableMode(m_modes->current());
}

bool TablePanel::showsRanking() const
{
    return m_modes->current() == rankedChip;
}

void TablePanel::addTool(QWidget *tool)
{
    m_card->header()->addWidget(tool);
}

void TablePanel::setWide(bool wide)
{
    setOrientation(wide ? Qt::Horizontal : Qt::Vertical);
    m_splitByUser = false;
    shareHeight();
}

int TablePanel::currentRow() const
{
    return std::max(m_view->currentIndex().row(), 0);
}

void TablePanel::resizeEvent(QResizeEvent *event)
{
    QSplitter::resizeEvent(event);
    shareHeight();
}

void TablePanel::shareHeight()
{
    if (m_splitByUser)
        return;
    constexpr int figureWidth = 380;
    const bool wide = orientation() == Qt::Horizontal;
    const int room = (wide ? width() : height()) - handleWidth();
    const int below = showsRanking() ? m_ranking->sizeHint().height() : m_figure->minimumHeight();
    const int table =
        wide ? room - figureWidth : std::min(m_card->layout()->totalHeightForWidth(width()), room - below);
    setSizes({table, room - table, room - table});
}

void TablePanel::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape)
        emit left();
    else
        QSplitter::keyPressEvent(event);
}

void TablePanel::focusRow(int row)
{
    if (row >= 0 && mode() == TableMode::Causes) {
        m_modes->setCurrent(int(TableMode::Counts));
        refresh();
    }
    if (row >= 0 && row < m_view->table().rowCount())
        m_view->chooseRows({row});
    m_view->setFocus();
}

void TablePanel::refresh()
{
    if (!isVisible() || m_session.node() < 0)
        return m_view->table().show(nullptr, -1, mode());
    const Node &node = m_session.network().nodes[m_session.node()];
    // A node opens the way that its numbers were entered.
    const bool another = std::exchange(m_shownNode, node.name) != node.name;
    const bool withCases = m_session.question().withCases;
    const bool canBeMade = !node.parents.empty() && !withCases;
    if (another && canBeMade && node.noisyMax)
        m_modes->setCurrent(int(TableMode::Causes));
    else if (another && canBeMade && followsRanking(m_session.network(), m_session.node()))
        m_modes->setCurrent(rankedChip);
    else if ((mode() == TableMode::Causes || showsRanking()) && (another || !canBeMade))
        m_modes->setCurrent(int(TableMode::Counts));
    m_modes->button(rankedChip)->setEnabled(canBeMade);
    m_figure->setVisible(!showsRanking());
    m_ranking->setVisible(showsRanking());
    m_ranking->refresh();
    QPushButton *causes = m_modes->button(int(TableMode::Causes));
    causes->setEnabled(canBeMade);
    causes->setText(node.stateCount() == 2 ? tr("Noisy-OR") : tr("Noisy-MAX"));

    const Study &study = m_session.document().study();
    const std::string reads =
        describeBinding(m_session.network(), m_session.binding(), study.schema(), m_session.node());
    const QString column = !reads.empty()     ? tr("column %1").arg(toQt(reads))
                           : study.hasCases() ? tr("no column")
                                              : tr("states and source");
    m_column->setText(withoutMnemonic(fontMetrics().elidedText(column, Qt::ElideRight, 150)));
    described(m_column, tr("Details of the node"),
              column + tr(". Click to change the states, the column or the source."));
    m_card->setTitle(withCases ? tr("%1, with the cases").arg(toQt(node.name)) : toQt(node.name));
    m_rowTools->setVisible(mode() != TableMode::Causes && !showsRanking() && !withCases);
    m_causeTools->setVisible(mode() == TableMode::Causes);
    m_withCases->setVisible(study.hasCases() && mode() != TableMode::Causes && !withCases);
    m_view->table().show(m_session.viewedNetwork(), m_session.node(), mode());
    m_view->fitColumns();
    showRow();
}

void TablePanel::showHints()
{
    std::map<int, QString> warnings;
    // The current row's, or else the node's strongest.
    const NetworkHint *shown = nullptr;
    for (const NetworkHint &hint : m_session.answers().hints) {
        if (hint.node != m_session.node())
            continue;
        if (hint.row >= 0)
            warnings[hint.row] = hint.text();
        if (!shown || (hint.row == currentRow() && mode() != TableMode::Causes))
            shown = &hint;
    }
    m_view->table().setWarnings(std::move(warnings));
    m_hint->showHint(shown);
    shareHeight();
}

void TablePanel::showRow()
{
    if (m_view->table().rowCount() == 0)
        return;
    showHints();
    if (mode() == TableMode::Causes)
        return showCauses();
    const Network &network = m_session.network();
    const int node = m_session.node();
    m_bar->setRow(rowOf(network.nodes[node], currentRow()), network.nodes[node].states);
    m_withCases->setText(m_showsCases ? tr("Hide cases") : tr("Show cases"));
    if ((m_showsCases || m_session.question().withCases) && m_session.document().study().hasCases())
        return showRowWithCases();
    m_session.document().jobs().abandon(rowCasesJobKey);
    showFigure(rowDensityFigure(network, node, currentRow(), m_view->currentState()),
               rowRecipe("network-row", network, node, currentRow(), m_view->currentState()));
}

void TablePanel::showFigure(Figure figure, FigureRecipe recipe)
{
    m_figure->setFigure(std::move(figure), std::move(recipe));
    // The figure's own title spells out the row, which the table above shows already.
    m_figure->setTitle(tr("What row %1 says").arg(currentRow() + 1));
}

void TablePanel::showRowWithCases()
{
    Document &document = m_session.document();
    const int node = m_session.node();
    document.jobs().start(
        {rowCasesJobKey}, this,
        [study = document.study(), results = document.results(), node,
         row = currentRow()](const Job &job) -> Result<Figure> {
            HUNCH_TRY(const auto counts, countAnalysis.run({study, *results, job.task}));
            return rowWithCasesFigure(*study.project.knowledge.edited<Network>(), node, row, (*counts)[node]);
        },
        [this, recipe = rowRecipe("network-row-cases", m_session.network(), node, currentRow(), 0)](
            const Result<Figure> &figure) {
            if (figure)
                showFigure(*figure, recipe);
            else
                m_figure->setPlaceholder(tr("The row beside the cases"), toQt(figure.error().message));
        });
}

void TablePanel::showCauses()
{
    m_session.document().jobs().abandon(rowCasesJobKey);
    const Node &node = m_session.network().nodes[m_session.node()];
    m_severest->clear();
    m_severest->addItems({toQt(node.states.front()), toQt(node.states.back())});
    m_severest->setCurrentIndex(causesOf(m_session.network(), m_session.node()).firstStateIsSevere ? 0 : 1);
    m_useCauses->setVisible(!node.noisyMax);
    const QString how =
        tr("For each cause, say how often it would bring about each state of %1 if it acted alone. The "
           "last line is for the cases in which none of them acts.")
            .arg(toQt(node.name));
    m_figure->setPlaceholder(
        tr("Separate causes"),
        how + "\n\n" +
            (node.noisyMax
                 ? tr("The whole table follows from these numbers. Set its confidence under Rows.")
                 : tr("These numbers are a draft, read off the table. Changing one replaces the table.")));
}

void TablePanel::enter(const QModelIndex &cell, const QString &text)
{
    if (m_session.question().withCases)
        return m_session.document().complain(
            {"This table has the cases added. To change it, choose As stated, or adopt it."});
    std::vector<int> rows = m_view->chosenRows();
    if (!std::ranges::binary_search(rows, cell.row()))
        rows = {cell.row()};
    // What is shown may be rounded, and must not replace what is stored.
    const bool unchanged = rows.size() == 1 && text == cell.data(Qt::EditRole) &&
                           !cell.data(NodeTableModel::IsGuessRole).toBool();
    if (!unchanged && !text.trimmed().isEmpty())
        m_session.edit(tr("enter a number"), m_view->table().editFor(rows, cell.column(), text));
}

void TablePanel::useCauses(const NoisyMax &causes)
{
    m_session.edit(tr("make the table from causes"),
                   [&](Network network) { return withCauses(std::move(network), m_session.node(), causes); });
}

} // namespace hunch
