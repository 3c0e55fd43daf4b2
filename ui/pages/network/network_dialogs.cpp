#include "ui/pages/network/network_dialogs.h"

#include "core/base/text.h"
#include "core/bayesnet/analysis.h"
#include "core/bayesnet/editing/statements.h"
#include "core/bayesnet/editing/typed_numbers.h"
#include "core/knowledge/network/column_nodes.h"
#include "ui/controls/dialogs.h"
#include "ui/controls/widgets.h"
#include "ui/pages/network/network_session.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QSpinBox>

namespace hunch {

namespace {

/// A dialog with its buttons below `form`.
class NetworkFormDialog : public FormDialog
{
public:
    NetworkFormDialog(QWidget *parent, const QString &title, const QString &action, const QString &tip)
        : FormDialog(parent, title),
          form(new QFormLayout),
          go(makeButton(action, tip, [this] { accept(); }, ButtonStyle::Primary))
    {
        setMinimumWidth(440);
        go->setDefault(true);
        auto *column = new QVBoxLayout(this);
        column->addLayout(form, 1);
        column->addLayout(makeButtonRow(go));
    }

    template <typename Field>
    Field *addField(Field *field, const QString &name, const QString &tip)
    {
        form->addRow(name, described(field, name, tip));
        return field;
    }

    QFormLayout *form;
    QPushButton *go;
};

class RangeDialog : public NetworkFormDialog
{
public:
    RangeDialog(NetworkSession &session, QWidget *parent, RowChoice choice, int state)
        : NetworkFormDialog(parent, tr("Counts from a range"), tr("Set counts"),
                            tr("Replace the chosen rows' counts")),
          m_network(session.sharedNetwork()),
          m_choice(std::move(choice)),
          m_reading(makeLabel({}, TextStyle::Muted))
    {
        const Node &node = m_network->nodes[m_choice.node];
        const std::string cases =
            m_choice.rows.size() > 1 ? "In each of the chosen rows"
            : node.parents.empty()
                ? "Of all cases"
                : "Of the cases with " + describeRow(*m_network, m_choice.node, m_choice.rows[0]);
        form->addRow(makeLabel(toQt(cases) + tr(", what share would have this state?")));
        m_state = addField(new QComboBox, tr("State"), tr("The other states share the rest as they do now."));
        for (int index = 0; index < node.stateCount(); ++index)
            m_state->addItem(toQt(describeState(node, index)));
        m_state->setCurrentIndex(state);
        m_likely = addField(new QLineEdit, tr("Most likely"), tr("Your best guess, in per cent"));
        m_low = addField(new QLineEdit, tr("Surely above"),
                         tr("You would be surprised by less than this percentage."));
        m_high = addField(new QLineEdit, tr("Surely below"),
                          tr("You would be surprised by more than this percentage."));
        m_reading->setMinimumHeight(4 * fontMetrics().lineSpacing());
        form->addRow(m_reading);
        for (QLineEdit *field : {m_likely, m_low, m_high})
            connect(field, &QLineEdit::textEdited, this, &RangeDialog::playRangeBack);
        connect(m_state, &QComboBox::currentIndexChanged, this, &RangeDialog::showPresentRange);
        connect(this, &QDialog::accepted, this, [this, apply = session.editsOfThisNetwork()] {
            apply(tr("set counts from a range"),
                  [this](Network network) { return edited(std::move(network), m_choice); });
        });
        showPresentRange();
        m_likely->setFocus();
        m_likely->selectAll();
    }

private:
    Result<Network> edited(Network network, const RowChoice &choice) const
    {
        HUNCH_TRY(const double likely, parseTypedPercent(m_likely->text().toStdString()));
        HUNCH_TRY(const double low, parseTypedPercent(m_low->text().toStdString()));
        HUNCH_TRY(const double high, parseTypedPercent(m_high->text().toStdString()));
        return withRange(std::move(network), choice, m_state->currentIndex(), {likely, low, high});
    }

    void showPresentRange()
    {
        const TableRow row = asFilled(rowOf(m_network->nodes[m_choice.node], m_choice.rows.front()));
        const double likely = row.probabilities[m_state->currentIndex()];
        const CredibleInterval interval = entryInterval(likely, row.confidence);
        for (const auto &[field, value] :
             {std::pair{m_likely, likely}, {m_low, interval.low}, {m_high, interval.high}})
            field->setText(toQt(formatPercent(value, value > 0.02 && value < 0.98 ? 0 : 2)));
        playRangeBack();
    }

    void playRangeBack()
    {
        const int row = m_choice.rows.front();
        const Result<Network> network = edited(*m_network, {m_choice.node, {row}});
        go->setEnabled(network.has_value());
        if (!network)
            return m_reading->setText(toQt(network.error().message));
        m_reading->setText(tr("That is as sure as having seen %1 such cases. %2")
                               .arg(toQt(formatNumber(network->nodes[m_choice.node].confidence[row])),
                                    toQt(playBack(*network, m_choice.node, row, m_state->currentIndex()))));
    }

    std::shared_ptr<const Network> m_network;
    RowChoice m_choice;
    QLabel *m_reading;
    QComboBox *m_state = nullptr;
    QLineEdit *m_likely = nullptr;
    QLineEdit *m_low = nullptr;
    QLineEdit *m_high = nullptr;
};

class ColumnsDialog : public NetworkFormDialog
{
public:
    ColumnsDialog(const NetworkSession &session, QWidget *parent)
        : NetworkFormDialog(parent, tr("Add nodes from columns"), tr("Add nodes"),
                            tr("Add a node for each ticked column")),
          m_columns(
              described(new QListWidget, tr("Columns"), tr("Click a column, or press Space, to tick it.")))
    {
        auto *filter =
            described(new QLineEdit, tr("Filter"), tr("Show only the columns whose name has this in it"));
        filter->setPlaceholderText(tr("Filter the columns"));
        form->addRow(filter);
        form->addRow(m_columns);
        m_columns->setMinimumHeight(280);
        m_columns->setUniformItemSizes(true);
        listFreeColumns(session.document().study().schema(), session.binding(), session.outcomeIsBound());
        m_intervals = addField(new QSpinBox, tr("Intervals for numbers"),
                               tr("A column of numbers is cut into this many states."));
        m_intervals->setRange(2, 12);
        m_intervals->setValue(3);
        m_arcs =
            described(new QCheckBox(tr("Draw an arc from the outcome to each")), tr("Draw arcs"),
                      tr("Right for signs and tests. A risk factor's arc points to the outcome instead."));
        form->addRow(m_arcs);
        form->addRow(
            makeLabel(tr("Cut points are suggested from the open cases, and marked so. Where you know better "
                         "ones, type them under Node."),
                      TextStyle::Muted));
        connect(filter, &QLineEdit::textChanged, this, [this](const QString &text) {
            for (int row = 0; row < m_columns->count(); ++row)
                m_columns->setRowHidden(row,
                                        !m_columns->item(row)->text().contains(text, Qt::CaseInsensitive));
        });
        connect(m_columns, &QListWidget::itemChanged, this, [this] { go->setEnabled(!ticked().empty()); });
        go->setEnabled(!ticked().empty());
        filter->setFocus();
    }

    NetworkEdit edit(const Cases &cases, NodePosition centre) const
    {
        return [=, columns = ticked(), intervals = m_intervals->value(),
                arcs = m_arcs->isChecked()](Network network) -> Result<Network> {
            std::vector<Node> nodes;
            for (const int column : columns) {
                HUNCH_TRY(nodes.emplace_back(), nodeFromColumn(cases, column, intervals));
            }
            return withColumnNodes(std::move(network), cases.schema(), std::move(nodes), arcs, centre);
        };
    }

private:
    void listFreeColumns(const Schema &schema, const NetworkBinding &binding, bool hasOutcome)
    {
        const auto addItem = [this](int column, const std::string &text) {
            auto *item = new QListWidgetItem(toQt(text), m_columns);
            item->setData(Qt::UserRole, column);
            item->setCheckState(column == outcomeAsColumn ? Qt::Checked : Qt::Unchecked);
        };
        if (!hasOutcome)
            addItem(outcomeAsColumn, schema.outcome + " (the outcome)");
        for (int column = 0; column < schema.featureCount(); ++column) {
            const Feature &feature = schema.features[column];
            if (std::ranges::count(binding.nodes, column, &NodeBinding::feature) == 0)
                addItem(column,
                        fmt::format("{} ({})", feature.name,
                                    feature.isCategory() ? listInWords(feature.values, 4) : "numbers"));
        }
        // A click anywhere on the line ticks it; one on the box has done so already.
        connect(m_columns, &QListWidget::itemPressed, this,
                [this](const QListWidgetItem *item) { m_stateAtPress = item->checkState(); });
        connect(m_columns, &QListWidget::itemClicked, this, [this](QListWidgetItem *item) {
            item->setCheckState(m_stateAtPress == Qt::Checked ? Qt::Unchecked : Qt::Checked);
        });
    }

    std::vector<int> ticked() const
    {
        std::vector<int> columns;
        for (int row = 0; row < m_columns->count(); ++row) {
            if (m_columns->item(row)->checkState() == Qt::Checked)
                columns.push_back(m_columns->item(row)->data(Qt::UserRole).toInt());
        }
        return columns;
    }

    QListWidget *m_columns;
    QSpinBox *m_intervals = nullptr;
    QCheckBox *m_arcs = nullptr;
    Qt::CheckState m_stateAtPress = Qt::Unchecked;
};

} // namespace

void askForRange(NetworkSession &session, QWidget *parent, const RowChoice &choice, int state)
{
    (new RangeDialog(session, parent, choice, state))->open();
}

void askForConfidence(NetworkSession &session, QWidget *parent, const RowChoice &choice)
{
    const Node &node = session.network().nodes[choice.node];
    const int row = choice.rows.front();
    askText(parent, QObject::tr("Confidence"),
            QObject::tr("As sure of each row as having seen this many cases, or \"fixed\":"),
            node.isFixed(row) ? "fixed" : toQt(formatNumber(asFilled(rowOf(node, row)).confidence, 6)),
            [choice, apply = session.editsOfThisNetwork()](const QString &text) {
                apply(QObject::tr("set confidence"), [&](Network network) -> Result<Network> {
                    HUNCH_TRY(const double confidence, parseTypedConfidence(text.toStdString()));
                    return withConfidence(std::move(network), choice, confidence);
                });
            });
}

void askForMissingConfidence(NetworkSession &session, QWidget *parent)
{
    askText(parent, QObject::tr("Confidence"),
            QObject::tr("The file does not say how sure its rows are. Each is worth this many cases:"), {},
            [apply = session.editsOfThisNetwork()](const QString &text) {
                apply(QObject::tr("state confidence"), [&](Network network) {
                    return parseTypedConfidence(text.toStdString()).and_then([&](double confidence) {
                        return withMissingConfidence(std::move(network), confidence);
                    });
                });
            });
}

void askToScaleConfidence(NetworkSession &session, QWidget *parent, const std::optional<RowChoice> &choice)
{
    const QString what =
        choice ? toQt(counted(std::ssize(choice->rows), "row")) : QObject::tr("the whole network");
    askText(
        parent, QObject::tr("Scale confidence"),
        QObject::tr(
            "Multiply the counts of %1 by this factor. The probabilities stay; 0.5 makes you half as sure.")
            .arg(what),
        "0.5", [choice, apply = session.editsOfThisNetwork()](const QString &text) {
            apply(QObject::tr("scale confidence"), [&](Network network) -> Result<Network> {
                HUNCH_TRY(double factor, parseTypedNumber(text.toStdString()));
                factor /= text.contains('%') ? 100 : 1;
                return choice ? withConfidenceScaled(std::move(network), *choice, factor)
                              : withConfidenceScaled(std::move(network), factor);
            });
        });
}

void askForColumns(NetworkSession &session, QWidget *parent, NodePosition centre,
                   const std::function<void()> &added)
{
    auto *dialog = new ColumnsDialog(session, parent);
    QObject::connect(dialog, &QDialog::accepted, &session,
                     [=, &session, cases = session.document().study().openCases()] {
                         session.editInJob(QObject::tr("add nodes from columns"), QObject::tr("Adding nodes"),
                                           dialog->edit(cases, centre), added);
                     });
    dialog->open();
}

} // namespace hunch
