#include "ui/pages/network/panels/ranking_form.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/bayesnet/editing/counts.h"
#include "core/bayesnet/editing/ranking.h"
#include "core/bayesnet/editing/typed_numbers.h"
#include "ui/pages/network/network_session.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>

namespace hunch {

namespace {

QString percentList(const std::vector<double> &row)
{
    return toQt(joinList(transformed(row, [](double share) { return formatNumber(100 * share); })));
}

} // namespace

RankingForm::RankingForm(NetworkSession &session)
    : m_session(session),
      m_rule(described(new QComboBox, tr("How the parents combine"),
                       tr("The rule that turns the parents' states into the node's"))),
      m_use(makeButton(tr("Make the table"), tr("Replace the table with the one that these numbers give"),
                       [this] { makeTable(-1); })),
      m_grid(new QGridLayout),
      m_advice(makeLabel({}, TextStyle::Muted))
{
    m_rule->addItems(
        {tr("Weighted mean"), tr("The lowest decides"), tr("The highest decides"), tr("Between two rows")});
    connect(m_rule, &QComboBox::activated, this, [this] { makeTable(-1); });
    body()->addLayout(makeRow({m_rule, m_use}));
    m_grid->setVerticalSpacing(2);
    m_grid->setColumnStretch(0, 1);
    body()->addLayout(m_grid);
    body()->addWidget(m_advice);
    body()->addStretch();
}

void RankingForm::focusFirstField()
{
    m_fields.front().second->setFocus();
    m_fields.front().second->selectAll();
}

void RankingForm::refresh()
{
    if (isHidden())
        return;
    const Network &network = m_session.network();
    const Node &node = network.nodes[m_session.node()];
    const Ranking ranking = rankingOf(node);
    m_rule->setCurrentIndex(int(ranking.rule));
    QList<std::pair<QString, QString>> fields;
    for (std::size_t place = 0; place < node.parents.size(); ++place) {
        const Node &parent = network.nodes[node.parents[place]];
        fields.append({tr("Weight of %1 (%2 to %3)")
                           .arg(toQt(parent.name), toQt(parent.states.front()), toQt(parent.states.back())),
                       toQt(formatNumber(ranking.weights[place], 6))});
    }
    if (ranking.rule == RankingRule::Interpolated) {
        fields.append({tr("Row when all pull down, in %"), percentList(ranking.lowRow)});
        fields.append({tr("Row when all pull up, in %"), percentList(ranking.highRow)});
    } else {
        fields.append({tr("Spread (0.1 sure, 0.4 vague)"), toQt(formatNumber(ranking.spread, 6))});
    }
    const auto [least, most] = std::ranges::minmax(
        transformed(rowsOf(node), [](const TableRow &row) { return asFilled(row).confidence; }));
    fields.append({tr("Cases that each row is worth"), least != most ? QString()
                                                       : most == fixedConfidence
                                                           ? "fixed"
                                                           : toQt(formatNumber(most, 6))});
    showFields(fields);
    const bool inForce = followsRanking(network, m_session.node());
    m_use->setVisible(!inForce);
    m_advice->setText(tr("Later states pull up, towards %1. A negative weight pulls down.")
                          .arg(toQt(describeState(node, node.stateCount() - 1))) +
                      (inForce || std::ssize(node.unfilledRows) == node.rowCount()
                           ? QString()
                           : tr(" Entering a number replaces the table.")));
}

void RankingForm::showFields(const QList<std::pair<QString, QString>> &fields)
{
    for (int index = int(m_fields.size()); index < fields.size(); ++index) {
        auto *field = new QLineEdit;
        field->setFixedWidth(110);
        m_fields.append({makeLabel(), field});
        m_grid->addWidget(m_fields.back().first, index, 0);
        m_grid->addWidget(field, index, 1);
        connect(field, &QLineEdit::editingFinished, this, [this, field, index] {
            if (field->isModified())
                makeTable(index);
        });
        connect(field, &QLineEdit::returnPressed, this, [this, index] {
            if (index + 1 < m_fields.size() && m_fields[index + 1].second->isVisible())
                m_fields[index + 1].second->setFocus(Qt::TabFocusReason);
        });
    }
    for (int index = 0; index < m_fields.size(); ++index) {
        const auto [label, field] = m_fields[index];
        label->setVisible(index < fields.size());
        field->setVisible(index < fields.size());
        if (index >= fields.size())
            continue;
        label->setText(fields[index].first);
        described(field, fields[index].first, tr("Enter remakes the table and goes on to the next number."));
        if (!field->isModified() && field->text() != fields[index].second)
            field->setText(fields[index].second);
    }
}

void RankingForm::makeTable(int field)
{
    const int node = m_session.node();
    const std::string text = field < 0 ? "" : m_fields[field].second->text().toStdString();
    if (field >= 0)
        m_fields[field].second->setModified(false);
    m_session.edit(tr("make the table from ranks"), [&](Network network) -> Result<Network> {
        Ranking ranking = rankingOf(network.nodes[node]);
        ranking.rule = RankingRule(m_rule->currentIndex());
        const int beyond = field - int(ranking.weights.size());
        const bool hasRows = ranking.rule == RankingRule::Interpolated;
        if (beyond == (hasRows ? 2 : 1)) {
            HUNCH_TRY(const double confidence, parseTypedConfidence(text));
            const RowChoice rows = allRows(network, node);
            // Rows that were corrected by hand stay.
            const bool isComplete = network.nodes[node].unfilledRows.empty();
            HUNCH_TRY(network, withConfidence(std::move(network), rows, confidence));
            if (isComplete)
                return network;
        } else if (beyond >= 0 && hasRows) {
            HUNCH_TRY((beyond == 0 ? ranking.lowRow : ranking.highRow),
                      parseTypedRow(text, network.nodes[node].stateCount()));
        } else if (field >= 0) {
            HUNCH_TRY((beyond < 0 ? ranking.weights[field] : ranking.spread), parseTypedNumber(text));
        }
        return withRanking(std::move(network), node, std::move(ranking));
    });
}

} // namespace hunch
