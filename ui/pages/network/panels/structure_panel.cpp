#include "ui/pages/network/panels/structure_panel.h"

#include "core/base/text.h"
#include "core/bayesnet/structure/constraints.h"
#include "core/workflow/network/network_learning.h"

#include <QComboBox>
#include <QHeaderView>
#include <QListWidget>
#include <QTableWidget>

namespace hunch {

namespace {

const std::string anyTier = "any";

QTableWidget *makeArcGrid(const QStringList &headings, const QString &name, const QString &tip)
{
    auto *grid = described(new QTableWidget(0, int(headings.size())), name, tip);
    styleTable(grid);
    grid->setHorizontalHeaderLabels(headings);
    grid->setSelectionMode(QAbstractItemView::SingleSelection);
    grid->horizontalHeader()->setStretchLastSection(false);
    grid->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    grid->verticalHeader()->setDefaultSectionSize(24);
    return grid;
}

void setGridCell(QTableWidget &grid, int row, int column, const std::string &text, bool editable = false)
{
    if (!grid.item(row, column))
        grid.setItem(row, column, new QTableWidgetItem);
    grid.item(row, column)->setText(toQt(text));
    grid.item(row, column)->setFlags(grid.item(row, column)->flags().setFlag(Qt::ItemIsEditable, editable));
}

} // namespace

StructurePanel::StructurePanel(NetworkSession &session) : SessionPanel(session)
{
    auto *views = new Chips;
    views->add(tr("Proposed arcs"), tr("What the open cases would add to your arcs"));
    views->add(tr("Constraints"), tr("Tiers, and forbidden or required arcs. Hints obey them too."));
    QWidget *proposals = makeProposals();
    QWidget *constraints = makeConstraints();
    setLayout(makeColumn({views, proposals, constraints}));
    constraints->hide();
    connect(views, &Chips::chosen, this, [=](int view) {
        (view == 0 ? constraints : proposals)->hide();
        (view == 0 ? proposals : constraints)->show();
    });
}

QPushButton *StructurePanel::makeAnswer(const QString &text, const QString &tip, const ArcEdit &edit)
{
    return m_answers.emplace_back(makeButton(text, tip, [this, edit] {
        const Arc arc = m_session.proposals().at(std::max(m_proposals->currentRow(), 0)).arc;
        m_session.edit(tr("answer a proposed arc"),
                       [&](Network network) { return edit(std::move(network), arc); });
    }));
}

QWidget *StructurePanel::makeProposals()
{
    auto *card = new Card;
    m_seek = makeButton(
        tr("Propose arcs"), tr("Search the open cases. Your own arcs stay."),
        [this] { m_session.seekArcs(); }, ButtonStyle::Primary);
    m_answers.append(makeButton(tr("Accept all"), tr("Add every proposed arc"), [this] {
        m_session.edit(tr("accept arcs"), [this](Network network) {
            return withArcsAccepted(std::move(network), m_session.proposals());
        });
    }));
    card->body()->addLayout(makeRow({m_seek, m_answers.back()}));
    m_proposals = makeArcGrid({tr("Arc"), tr("Linked"), tr("This way")}, tr("Proposed arcs"),
                              tr("The shares of resamples with the link, and with it in this direction"));
    card->body()->addWidget(m_proposals, 1);
    card->body()->addLayout(makeRow(
        {makeAnswer(tr("Accept"), tr("Add the arc, marked as taken from the cases"), withArcAccepted),
         makeAnswer(tr("Turn round"), tr("Add it in the other direction"),
                    [](Network network, Arc arc) {
                        return withArcAccepted(std::move(network), {arc.child, arc.parent});
                    }),
         makeAnswer(tr("Refuse"), tr("Forbid the link, in both directions"), [](Network network, Arc arc) {
             return withArcForbidden(withArcForbidden(std::move(network), arc), {arc.child, arc.parent});
         })}));
    card->body()->addWidget(
        makeLabel(tr("Shares are of %1 resamples. Cases seldom show which way an arc points, so give tiers "
                     "under Constraints. Comparisons leave accepted arcs out.")
                      .arg(arcResamples),
                  TextStyle::Muted));
    connect(m_proposals, &QTableWidget::cellClicked, this,
            [this](int row) { emit m_session.placeWanted(m_session.proposals().at(row).arc.child, -1); });
    return card;
}

QWidget *StructurePanel::makeConstraints()
{
    auto *card = new Card;
    card->body()->addWidget(makeLabel(tr("Number the nodes from first causes (1) to last effects. No arc is "
                                         "proposed towards an earlier tier."),
                                      TextStyle::Muted));
    m_tiers = makeArcGrid({tr("Node"), tr("Tier")}, tr("Tiers"),
                          tr("Type a number beside a node, or nothing to leave it free."));
    m_tiers->setEditTriggers(QAbstractItemView::AllEditTriggers);
    connect(m_tiers, &QTableWidget::cellChanged, this, [this](int row) {
        const std::string text = m_tiers->item(row, 1)->text().trimmed().toStdString();
        m_session.edit(tr("set tier"), [&](Network network) -> Result<Network> {
            const std::optional<long> tier =
                text.empty() || text == anyTier ? 0 : parseWholeNumber(text, 1, mostNodes);
            if (!tier)
                return fail("A tier is a whole number from 1, or nothing.");
            network.nodes[row].tier = int(*tier);
            return network;
        });
    });
    connect(m_tiers->itemDelegate(), &QAbstractItemDelegate::closeEditor, this,
            [this](QWidget *, QAbstractItemDelegate::EndEditHint hint) {
                if (hint == QAbstractItemDelegate::SubmitModelCache &&
                    m_tiers->currentRow() + 1 < m_tiers->rowCount())
                    m_tiers->setCurrentCell(m_tiers->currentRow() + 1, 1);
            });
    card->body()->addWidget(m_tiers, 1);
    m_from = makeComboBox(tr("From"), tr("The arc's parent"));
    m_to = makeComboBox(tr("To"), tr("The arc's child"));
    const auto constrain = [this](const ArcEdit &edit) {
        return [this, edit] {
            m_session.edit(tr("constrain an arc"), [&](Network network) -> Result<Network> {
                if (m_from->currentIndex() == m_to->currentIndex())
                    return fail("Choose two different nodes.");
                return edit(std::move(network), {m_from->currentIndex(), m_to->currentIndex()});
            });
        };
    };
    QHBoxLayout *row = makeRow(
        {m_from, makeLabel("→"), m_to,
         makeButton(tr("Forbid"), tr("Never propose this arc, and delete it if it is drawn"),
                    constrain(withArcForbidden)),
         makeButton(tr("Require"), tr("Draw this arc, and never question it"), constrain(withArcRequired))});
    row->setSpacing(6);
    row->setStretch(0, 1);
    row->setStretch(2, 1);
    card->body()->addLayout(row);
    m_constraints = described(new QListWidget, tr("Forbidden and required arcs"),
                              tr("Choose one, and press Lift to remove it."));
    m_constraints->setFixedHeight(70);
    card->body()->addLayout(
        makeRow({m_constraints, makeButton(tr("Lift"), tr("Remove the chosen constraint"), [this] {
                     m_session.edit(tr("lift a constraint"), [this](Network network) {
                         const long line = m_constraints->currentRow();
                         if (network.forbidden.empty() && network.required.empty())
                             return network;
                         if (line >= std::ssize(network.forbidden))
                             network.required.erase(network.required.begin() +
                                                    (line - std::ssize(network.forbidden)));
                         else if (line >= 0)
                             network.forbidden.erase(network.forbidden.begin() + line);
                         return network;
                     });
                 })}));
    return card;
}

void StructurePanel::refresh()
{
    if (!isVisible())
        return;
    const std::vector<ProposedArc> proposals = m_session.proposals();
    m_proposals->setRowCount(int(proposals.size()));
    for (int row = 0; const auto &[arc, support, thisWay] : proposals) {
        const auto [parent, child] = namesOfArc(m_session.network(), arc);
        setGridCell(*m_proposals, row, 0, fmt::format("{} → {}", parent, child));
        setGridCell(*m_proposals, row, 1, formatPercent(support, 0));
        setGridCell(*m_proposals, row++, 2, formatPercent(thisWay, 0));
    }
    if (m_proposals->currentRow() < 0)
        m_proposals->selectRow(0);
    m_seek->setEnabled(m_session.document().study().hasCases().has_value());
    for (QPushButton *answer : std::as_const(m_answers))
        answer->setEnabled(!proposals.empty());
    showConstraints();
}

void StructurePanel::showConstraints()
{
    const Network &network = m_session.network();
    const QSignalBlocker quiet(m_tiers);
    m_tiers->setRowCount(network.nodeCount());
    for (int row = 0; const Node &node : network.nodes) {
        setGridCell(*m_tiers, row, 0, node.name);
        setGridCell(*m_tiers, row++, 1, node.tier > 0 ? std::to_string(node.tier) : anyTier, true);
    }
    for (QComboBox *box : {m_from, m_to}) {
        const QString chosen = box->currentText();
        box->clear();
        box->addItems(toQtList(network.nodeNames()));
        box->setCurrentText(chosen);
    }
    m_constraints->clear();
    for (const auto &[parent, child] : network.forbidden)
        m_constraints->addItem(tr("Forbidden: %1 → %2").arg(toQt(parent), toQt(child)));
    for (const auto &[parent, child] : network.required)
        m_constraints->addItem(tr("Required: %1 → %2").arg(toQt(parent), toQt(child)));
    if (m_constraints->count() == 0)
        (new QListWidgetItem(tr("No arc is forbidden or required."), m_constraints))
            ->setFlags(Qt::NoItemFlags);
    else
        m_constraints->setCurrentRow(m_constraints->count() - 1);
}

} // namespace hunch
