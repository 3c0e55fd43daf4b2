#include "ui/pages/network/node_table_model.h"

#include "core/base/text.h"
#include "core/bayesnet/editing/statements.h"
#include "core/bayesnet/editing/typed_numbers.h"
#include "core/bayesnet/stated_tables.h"
#include "ui/document/qt_text.h"

namespace hunch {

namespace {

std::vector<Cause> causesInOrder(const Network &network, const Node &node)
{
    std::vector<Cause> causes;
    for (int place = 0; place < std::ssize(node.parents); ++place) {
        for (int state = 0; state < network.nodes[node.parents[place]].stateCount(); ++state)
            causes.push_back({place, state});
    }
    causes.push_back({Cause::leak});
    return causes;
}

} // namespace

void NodeTableModel::show(std::shared_ptr<const Network> network, int node, TableMode mode)
{
    if (network == m_network && node == m_shape.node && mode == m_mode)
        return;
    Shape shape{node};
    std::vector<Cause> causes;
    if (node >= 0) {
        const Node &shown = network->nodes[node];
        shape = {node, shown.rowCount(), int(shown.parents.size()), shown.stateCount(), true};
        if (mode == TableMode::Causes) {
            causes = causesInOrder(*network, shown);
            shape = {node, int(causes.size()), 1, shown.stateCount(), false};
        }
    }
    const bool reshaped = shape != m_shape;
    if (reshaped)
        beginResetModel();
    m_network = std::move(network);
    m_mode = mode;
    m_shape = shape;
    m_causes = causes.empty() ? NoisyMax() : causesOf(*m_network, node);
    m_causeOfRow = std::move(causes);
    if (reshaped) {
        endResetModel();
    } else if (node >= 0) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    }
}

void NodeTableModel::setWarnings(std::map<int, QString> warnings)
{
    if (std::exchange(m_warnings, std::move(warnings)) != m_warnings && rowCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

int NodeTableModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : m_shape.labels + m_shape.states + m_shape.hasConfidence;
}

bool NodeTableModel::showsCounts(int row) const
{
    return m_mode == TableMode::Counts && !own().isFixed(row) && own().confidence[row] > 0;
}

double NodeTableModel::share(int row, int state) const
{
    return m_mode == TableMode::Causes ? effectOf(m_causes, m_causeOfRow[row])[state] : own().row(row)[state];
}

bool NodeTableModel::isGuess(int row) const
{
    return m_mode == TableMode::Causes ? !own().noisyMax : !isFilled(own(), row);
}

QString NodeTableModel::label(int row, int column) const
{
    if (m_mode != TableMode::Causes) {
        const int state = parentStatesOfRow(*m_network, m_shape.node, row)[column];
        return toQt(m_network->nodes[own().parents[column]].states[state]);
    }
    const Cause cause = m_causeOfRow[row];
    if (cause.parent == Cause::leak)
        return tr("All other causes");
    return toQt(describeState(m_network->nodes[own().parents[cause.parent]], cause.state));
}

QStringList NodeTableModel::labelsIn(int column) const
{
    if (m_mode != TableMode::Causes)
        return toQtList(m_network->nodes[own().parents[column]].states);
    QStringList labels;
    for (int row = 0; row < rowCount(); ++row)
        labels << label(row, column);
    return labels;
}

QString NodeTableModel::text(const QModelIndex &index, bool forTyping) const
{
    const int row = index.row();
    const int state = stateOfColumn(index.column());
    const int digits = forTyping ? 10 : 3;
    if (state < 0)
        return label(row, index.column());
    if (state == stateCount()) {
        if (isGuess(row) && !forTyping)
            return tr("to fill in");
        return own().isFixed(row) ? "fixed" : toQt(formatNumber(own().confidence[row], digits));
    }
    if (showsCounts(row))
        return toQt(formatNumber(share(row, state) * own().confidence[row], digits));
    const double percent = 100 * share(row, state);
    return toQt(formatNumber(percent, percent > 99.9 && !forTyping ? 6 : digits)) + '%';
}

QVariant NodeTableModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const int row = index.row();
    const int state = stateOfColumn(index.column());
    const bool warned = m_mode != TableMode::Causes && m_warnings.contains(row);
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return text(index, role == Qt::EditRole);
    case Qt::ToolTipRole:
        if (warned || state < 0)
            return asTyped(warned ? m_warnings.at(row) : label(row, index.column()));
        if (m_mode != TableMode::Causes && state < stateCount())
            return asTyped(toQt(playBack(*m_network, m_shape.node, row, state)));
        return {};
    case ShareRole:
        return state >= 0 && state < stateCount() ? QVariant(share(row, state)) : QVariant();
    case IsGuessRole:
        return isGuess(row);
    case IsFromCasesRole:
        return m_mode != TableMode::Causes && isRowFromCases(own(), row);
    case HasWarningRole:
        return warned && state == stateCount();
    default:
        return {};
    }
}

QVariant NodeTableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section >= columnCount() ||
        (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    const int state = stateOfColumn(section);
    if (state == stateCount())
        return role == Qt::DisplayRole
                   ? tr("Cases")
                   : asTyped(tr("The row's confidence: you are as sure as if you had seen this "
                                "many such cases. Type \"fixed\" if no data may change it."));
    const QString heading = state >= 0 ? toQt(own().states[state])
                            : m_mode == TableMode::Causes
                                ? tr("Cause, acting alone")
                                : toQt(m_network->nodes[own().parents[section]].name);
    return role == Qt::DisplayRole ? heading : asTyped(heading);
}

Qt::ItemFlags NodeTableModel::flags(const QModelIndex &index) const
{
    const Qt::ItemFlags usual = QAbstractTableModel::flags(index);
    return stateOfColumn(index.column()) >= 0 ? usual | Qt::ItemIsEditable : usual;
}

bool NodeTableModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    if (role == Qt::EditRole)
        emit typed(index, value.toString());
    return true;
}

NetworkEdit NodeTableModel::editFor(const std::vector<int> &rows, int column, const QString &typed) const
{
    const int state = stateOfColumn(column);
    const RowChoice choice{m_shape.node, rows};
    const std::string text = typed.trimmed().toStdString();
    if (state == stateCount()) {
        return [=](Network network) -> Result<Network> {
            HUNCH_TRY(const double confidence, parseTypedConfidence(text));
            return withConfidence(std::move(network), choice, confidence);
        };
    }
    if (m_mode == TableMode::Causes) {
        return [=, causes = m_causes, causeOfRow = m_causeOfRow](Network network) -> Result<Network> {
            HUNCH_TRY(const double probability, parseTypedPercent(text));
            NoisyMax changed = causes;
            for (const int row : choice.rows)
                changed = withEffect(std::move(changed), causeOfRow[row], state, probability);
            return withCauses(std::move(network), choice.node, std::move(changed));
        };
    }
    const bool isCount =
        !text.ends_with('%') && std::ranges::any_of(rows, [this](int row) { return showsCounts(row); });
    return [=](Network network) -> Result<Network> {
        HUNCH_TRY(const double number, isCount ? parseTypedNumber(text) : parseTypedPercent(text));
        return (isCount ? withCount : withProbability)(std::move(network), choice, state, number);
    };
}

} // namespace hunch
