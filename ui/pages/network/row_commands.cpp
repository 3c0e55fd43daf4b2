#include "ui/pages/network/row_commands.h"

#include "core/bayesnet/editing/statements.h"
#include "ui/pages/network/network_dialogs.h"
#include "ui/pages/network/network_session.h"
#include "ui/pages/network/node_table_view.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace hunch {

RowCommands::RowCommands(NetworkSession &session, NodeTableView &view)
    : QObject(&view), m_session(session), m_view(view)
{
    m_shortcuts = {
        addShortcut(tr("Fill the chosen rows from the first"), Qt::CTRL | Qt::Key_D, &RowCommands::fillDown),
        addShortcut(tr("Clear"), Qt::Key_Delete, &RowCommands::clear),
        addShortcut(tr("Copy"), Qt::CTRL | Qt::Key_C, &RowCommands::copy),
        addShortcut(tr("Paste"), Qt::CTRL | Qt::Key_V, &RowCommands::paste)};
    view.setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&view, &QWidget::customContextMenuRequested, this, [this](QPoint place) {
        auto *menu = new QMenu(&m_view);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fillMenu(*menu);
        menu->popup(m_view.viewport()->mapToGlobal(place));
    });
}

QAction *RowCommands::addShortcut(const QString &text, const QKeySequence &keys, void (RowCommands::*run)())
{
    QAction *action = m_view.addAction(text, keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    connect(action, &QAction::triggered, this, [this, run] {
        if (m_session.node() >= 0 && !showsCauses() &&
            (run == &RowCommands::copy || !m_session.question().withCases))
            (this->*run)();
    });
    return action;
}

bool RowCommands::showsCauses() const
{
    return m_view.table().mode() == TableMode::Causes;
}

RowChoice RowCommands::choice() const
{
    return showsCauses() ? allRows(m_session.network(), m_session.node())
                         : RowChoice{m_session.node(), m_view.chosenRows()};
}

void RowCommands::fillMenu(QMenu &menu)
{
    connect(&m_session, &NetworkSession::changed, &menu, &QMenu::close, Qt::UniqueConnection);
    if (!showsCauses())
        menu.addAction(tr("Copy the table with its headings"), this, [this] {
            const Network &network = *m_session.viewedNetwork();
            QGuiApplication::clipboard()->setText(toQt(
                copiedRows(network, allRows(network, m_session.node()), m_view.table().entryMode(), true)));
        });
    if (m_session.question().withCases)
        return;
    fillConfidenceMenu(menu);
    if (showsCauses())
        return;
    menu.addSeparator();
    fillSelectMenu(*menu.addMenu(tr("Choose the rows")));
    menu.addAction(tr("Fill all unfilled rows from this one"), this, &RowCommands::fillUnfilled)
        ->setEnabled(!m_session.network().nodes[m_session.node()].unfilledRows.empty());
    menu.addActions(m_shortcuts);
}

void RowCommands::fillConfidenceMenu(QMenu &menu)
{
    if (!showsCauses())
        menu.addAction(tr("Counts from a range…"), this,
                       [this] { askForRange(m_session, &m_view, choice(), m_view.currentState()); });
    menu.addAction(tr("Set the confidence…"), this,
                   [this] { askForConfidence(m_session, &m_view, choice()); });
    const bool fixed = m_session.network().nodes[m_session.node()].isFixed(choice().rows.front());
    menu.addAction(fixed ? tr("Let cases change the probabilities") : tr("Fix the probabilities"), this,
                   [this, fixed] {
                       m_session.edit(fixed ? tr("unfix rows") : tr("fix rows"), [&](Network network) {
                           return withConfidence(std::move(network), choice(),
                                                 fixed ? defaultConfidence : fixedConfidence);
                       });
                   });
    if (!showsCauses())
        menu.addAction(tr("Scale the chosen rows' confidence…"), this,
                       [this] { askToScaleConfidence(m_session, &m_view, choice()); });
    menu.addAction(tr("Scale the node's confidence…"), this, [this] {
        askToScaleConfidence(m_session, &m_view, allRows(m_session.network(), m_session.node()));
    });
}

void RowCommands::fillSelectMenu(QMenu &menu)
{
    const std::shared_ptr<const Network> network = m_session.sharedNetwork();
    const int node = m_session.node();
    const auto add = [&](const QString &text, const std::function<bool(int)> &fits) {
        return menu.addAction(withoutMnemonic(text), this, [this, fits] {
            std::vector<int> rows = allRows(m_session.network(), m_session.node()).rows;
            std::erase_if(rows, std::not_fn(fits));
            m_view.chooseRows(rows);
            m_view.setFocus();
        });
    };
    add(tr("All"), [](int) { return true; });
    add(tr("Not yet filled in"), [=](int row) {
        return !isFilled(network->nodes[node], row);
    })->setEnabled(!network->nodes[node].unfilledRows.empty());
    const std::vector<int> states =
        parentStatesOfRow(*network, node, std::max(m_view.currentIndex().row(), 0));
    for (std::size_t place = 0; place < states.size(); ++place) {
        add(tr("With %1").arg(
                toQt(describeState(network->nodes[network->nodes[node].parents[place]], states[place]))),
            [=](int row) { return parentStatesOfRow(*network, node, row)[place] == states[place]; });
    }
}

void RowCommands::copy()
{
    QGuiApplication::clipboard()->setText(
        toQt(copiedRows(*m_session.viewedNetwork(), choice(), m_view.table().entryMode(), false)));
}

void RowCommands::paste()
{
    const int state = std::max(m_view.table().stateOfColumn(m_view.currentIndex().column()), 0);
    m_session.edit(tr("paste rows"), [&](Network network) {
        return withPastedRows(std::move(network), choice(), state, m_view.table().entryMode(),
                              QGuiApplication::clipboard()->text().toStdString());
    });
}

void RowCommands::fillDown()
{
    const RowChoice rows = choice();
    // As in a spreadsheet, a single row is filled from the one above.
    const int source = std::max(rows.rows.front() - (rows.rows.size() == 1 ? 1 : 0), 0);
    m_session.edit(tr("fill rows"), [&](const Network &network) {
        return withRows(network, rows, asFilled(rowOf(network.nodes[rows.node], source)));
    });
}

void RowCommands::fillUnfilled()
{
    const RowChoice rows = choice();
    m_session.edit(tr("fill rows"), [&](const Network &network) {
        const Node &node = network.nodes[rows.node];
        return withRows(network, {rows.node, node.unfilledRows}, asFilled(rowOf(node, rows.rows.front())));
    });
}

void RowCommands::clear()
{
    m_session.edit(tr("clear rows"), [this](Network network) {
        return withRows(std::move(network), choice(), flatRow(m_view.table().stateCount()));
    });
}

} // namespace hunch
