#include "ui/pages/network/node_panel.h"

#include "core/base/text.h"
#include "core/bayesnet/editing/states.h"
#include "core/bayesnet/formats/writing.h"
#include "core/knowledge/network/column_nodes.h"
#include "core/workflow/network/network_tables.h"
#include "ui/pages/network/panels/cut_histogram.h"
#include "ui/theme/theme.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>

namespace hunch {

namespace {

/// What the user is typing stays, unless it has just been refused.
void showInField(QLineEdit *field, const std::string &text)
{
    if (!field->isModified()) {
        field->setText(toQt(text));
        if (!field->hasFocus())
            field->setCursorPosition(0);
    }
}

std::string outerBoundText(double bound)
{
    return std::isfinite(bound) ? fmt::format("{}", bound) : "";
}

} // namespace

NodePanel::NodePanel(NetworkSession &session)
    : SessionPanel(session), m_form(new QFormLayout), m_mismatch(new Banner)
{
    m_form->setVerticalSpacing(spacing::tight);
    m_form->setHorizontalSpacing(spacing::gap);
    body()->addWidget(m_mismatch);
    body()->addLayout(m_form);
    body()->addStretch();
    addNaming();
    addStates();
    addCutPoints();
    addSource();
}

QLineEdit *NodePanel::makeField(const QString &name, const QString &tip,
                                const std::function<void(const QString &)> &entered)
{
    auto *field = described(new QLineEdit, name, tip);
    connect(field, &QLineEdit::editingFinished, this, [this, field, entered] {
        if (field->isModified() && m_session.node() >= 0) {
            field->setModified(false);
            entered(field->text());
        }
    });
    return field;
}

void NodePanel::editNode(const QString &name, const std::function<void(Node &)> &change,
                         const QString &mergeKey)
{
    const auto changeNode = [&](Network network) {
        change(network.nodes[m_session.node()]);
        return network;
    };
    m_session.edit(name, changeNode, mergeKey);
}

void NodePanel::addNaming()
{
    m_name = makeField(tr("Name"), tr("A node finds the column that has its name."),
                       [this](const QString &text) { m_session.rename(m_session.node(), text); });
    m_label = makeField(
        tr("Caption"), tr("A longer name, with the unit, for tooltips"), [this](const QString &text) {
            editNode(tr("set caption"), [&](Node &node) { node.label = text.trimmed().toStdString(); });
        });
    m_column =
        makeComboBox(tr("Column"), tr("The column that holds this node. With none, it is an intermediate."));
    connect(m_column, &QComboBox::activated, this, [this] {
        editNode(tr("bind node"),
                 [this](Node &node) { node.column = m_column->currentData().toString().toStdString(); });
    });
    m_form->addRow(tr("Name"), m_name);
    m_form->addRow(tr("Caption"), m_label);
    m_form->addRow(tr("Column"), m_column);
}

void NodePanel::addStates()
{
    m_states = described(new QListWidget, tr("States"), tr("Type, or double-click, to rename a state."));
    m_states->setEditTriggers(QListWidget::DoubleClicked | QListWidget::EditKeyPressed |
                              QListWidget::AnyKeyPressed);
    m_states->setUniformItemSizes(true);

    connect(m_states, &QListWidget::itemChanged, this, [this](const QListWidgetItem *item) {
        m_session.edit(tr("rename state"), [&](Network network) {
            return withStateRenamed(std::move(network), m_session.node(), m_states->row(item),
                                    item->text().toStdString());
        });
    });
    m_add =
        makeButton(tr("Add state"), tr("Add a state, with a count of 0 in each row"), [this] { addState(); });
    m_remove = makeButton(
        tr("Remove"), tr("Remove this state and its counts. An interval joins its neighbour."), [this] {
            m_session.edit(tr("remove state"), [this](Network network) {
                return withoutState(std::move(network), m_session.node(), m_states->currentRow());
            });
        });
    m_up = makeButton(tr("Up"), tr("Move this state up, with its counts"), [this] { moveState(-1); });
    m_down = makeButton(tr("Down"), tr("Move this state down, with its counts"), [this] { moveState(1); });
    QHBoxLayout *buttons = makeRow({m_add, m_remove, m_up, m_down});
    buttons->setSpacing(spacing::tight);
    buttons->addStretch();
    m_form->addRow(tr("States"), m_states);
    m_form->addRow(QString(), buttons);
}

void NodePanel::addCutPoints()
{
    const auto enter = [this](const QString &) { enterCutPoints(); };
    m_cuts = makeField(tr("Cut points"),
                       tr("For a measurement: where one state ends and the next begins, such as 35, 200. "
                          "A value on a cut point belongs to the higher state."),
                       enter);
    m_cuts->setPlaceholderText(tr("for a measurement: 35, 200"));
    m_suggest = makeButton(tr("Suggest"), tr("Share the open cases equally among the states"), [this] {
        const std::span<const float> values =
            m_session.document().study().openCases().column(*numberColumn());
        m_session.edit(tr("suggest cut points"), [&](Network network) {
            return withSuggestedBounds(std::move(network), m_session.node(), values);
        });
    });
    const QString rangeTip =
        tr("The usual range, in which a prior draws values. Cases beyond it fall in the end states.");
    m_lowest = makeField(tr("Lowest value"), rangeTip, enter);
    m_highest = makeField(tr("Highest value"), rangeTip, enter);
    m_lowest->setPlaceholderText(tr("lowest"));
    m_highest->setPlaceholderText(tr("highest"));
    m_fromCases =
        makeLabel(tr("Taken from the cases, so each fold of a comparison finds its own."), TextStyle::Muted);
    m_form->addRow(tr("Cut points"), makeRow({m_cuts, m_suggest}));
    m_form->addRow(m_histogram = new CutHistogram);
    connect(m_histogram, &CutHistogram::cutsWanted, this, [this](const std::vector<double> &cuts) {
        m_cuts->setText(toQt(exactNumbers(cuts, ", ")));
        enterCutPoints();
    });
    m_form->addRow(QString(), m_fromCases);
    m_form->addRow(tr("Usual range"), makeRow({m_lowest, m_highest}));
}

void NodePanel::addSource()
{
    m_note =
        described(new QPlainTextEdit, tr("Source"), tr("Where the numbers come from. The report quotes it."));
    m_note->setPlaceholderText(tr("A study, a colleague, your own experience…"));
    m_note->setTabChangesFocus(true);
    m_note->setFixedHeight(96);
    connect(m_note, &QPlainTextEdit::textChanged, this, [this] {
        editNode(
            tr("write the source"), [this](Node &node) { node.note = m_note->toPlainText().toStdString(); },
            "network/note " + QString::number(m_session.node()));
    });
    m_form->addRow(tr("Source"), m_note);
}

void NodePanel::refresh()
{
    if (!isVisible() || m_session.node() < 0)
        return;
    const Node &node = m_session.network().nodes[m_session.node()];
    showInField(m_name, node.name);
    showInField(m_label, node.label);
    showColumn(node);
    showStates(node);
    showCutPoints(node);
    if (m_note->toPlainText() != toQt(node.note)) {
        const QSignalBlocker quiet(m_note);
        m_note->setPlainText(toQt(node.note));
    }
    const std::vector<BindingMismatch> &mismatches = m_session.answers().mismatches;
    const auto mismatch = std::ranges::find(mismatches, m_session.node(), &BindingMismatch::node);
    m_mismatch->say(Tone::Warning, {}, mismatch == mismatches.end() ? QString() : toQt(mismatch->message));
}

void NodePanel::showColumn(const Node &node)
{
    const Study &study = m_session.document().study();
    m_form->setRowVisible(m_column, study.hasCases().has_value());
    if (!study.hasCases())
        return;
    const Schema &schema = study.schema();
    if (std::exchange(m_listedData, study.data) != study.data) {
        m_column->clear();
        m_column->addItem({}, QString());
        m_column->addItem(tr("%1 (the outcome)").arg(toQt(schema.outcome)), toQt(schema.outcome));
        for (const Feature &feature : schema.features)
            m_column->addItem(toQt(feature.name), toQt(feature.name));
    }
    const std::string bound = columnOfNode(m_session.binding(), schema, m_session.node());
    m_column->setItemText(0, !node.column.empty() ? tr("The one with the node's name")
                             : bound.empty()      ? tr("By its name: none")
                                                  : tr("By its name: %1").arg(toQt(bound)));
    m_column->setPlaceholderText(tr("%1 (not in the data)").arg(toQt(node.column)));
    m_column->setCurrentIndex(node.column.empty() ? 0 : m_column->findData(toQt(node.column)));
}

void NodePanel::showStates(const Node &node)
{
    const QSignalBlocker quiet(m_states);
    while (m_states->count() > node.stateCount())
        delete m_states->takeItem(m_states->count() - 1);
    for (int state = 0; state < node.stateCount(); ++state) {
        QListWidgetItem *item =
            state < m_states->count() ? m_states->item(state) : new QListWidgetItem(m_states);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setText(toQt(node.states[state]));
    }
    constexpr int mostStatesInSight = 6;
    m_states->setFixedHeight(std::min(node.stateCount(), mostStatesInSight) * m_states->sizeHintForRow(0) +
                             2);
    if (m_states->currentRow() < 0)
        m_states->setCurrentRow(0);
    for (QPushButton *button : {m_add, m_up, m_down})
        button->setEnabled(node.bounds.empty());
    m_remove->setEnabled(node.stateCount() > 2);
}

void NodePanel::showCutPoints(const Node &node)
{
    const bool hasBounds = !node.bounds.empty();
    showInField(m_cuts, joinList(cutPointTexts(node.bounds)));
    showInField(m_lowest, hasBounds ? outerBoundText(node.bounds.front()) : "");
    showInField(m_highest, hasBounds ? outerBoundText(node.bounds.back()) : "");
    m_lowest->setEnabled(hasBounds);
    m_highest->setEnabled(hasBounds);
    m_suggest->setVisible(numberColumn().has_value());
    m_form->setRowVisible(m_histogram, numberColumn().has_value());
    if (const std::optional<int> column = numberColumn())
        m_histogram->setColumn(m_session.document().study().openCases().column(*column),
                               hasBounds ? std::vector(node.bounds.begin() + 1, node.bounds.end() - 1)
                                         : std::vector<double>());
    m_form->setRowVisible(m_fromCases, node.boundsFromCases);
}

std::optional<int> NodePanel::numberColumn() const
{
    const Study &study = m_session.document().study();
    if (!study.hasCases())
        return std::nullopt;
    const Node &node = m_session.network().nodes[m_session.node()];
    const int bound = m_session.binding().nodes[m_session.node()].feature;
    const auto feature =
        bound >= 0 ? bound : study.schema().findFeature(node.column.empty() ? node.name : node.column);
    return feature && !study.schema().features[*feature].isCategory() ? feature : std::nullopt;
}

void NodePanel::addState()
{
    if (!m_session.edit(tr("add state"), [this](Network network) {
            return withStateAdded(std::move(network), m_session.node(), "new");
        }))
        return;
    m_states->setCurrentRow(m_states->count() - 1);
    m_states->setFocus();
    m_states->editItem(m_states->currentItem());
}

void NodePanel::moveState(int step)
{
    const int from = m_states->currentRow();
    const int to = std::clamp(from + step, 0, m_states->count() - 1);
    if (m_session.edit(tr("move state"), [&](Network network) {
            return withStateMoved(std::move(network), m_session.node(), from, to);
        }))
        m_states->setCurrentRow(to);
}

void NodePanel::enterCutPoints()
{
    const bool cutsTyped =
        m_cuts->text() != toQt(joinList(cutPointTexts(m_session.network().nodes[m_session.node()].bounds)));
    m_session.edit(tr("set cut points"), [&](Network network) -> Result<Network> {
        HUNCH_TRY(std::vector<double> bounds,
                  parseBounds(m_cuts->text().toStdString(), m_lowest->text().toStdString(),
                              m_highest->text().toStdString()));
        return withBounds(std::move(network), m_session.node(),
                          cutsTyped ? widenedToCutPoints(std::move(bounds)) : bounds);
    });
}

} // namespace hunch
