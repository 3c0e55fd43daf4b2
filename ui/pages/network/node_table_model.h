#pragma once

#include "core/bayesnet/editing/causes.h"
#include "core/bayesnet/editing/pasted_rows.h"

#include <QAbstractTableModel>

#include <map>
#include <memory>

namespace hunch {

/// The three ways in, in the order of their buttons.
enum class TableMode { Counts, Probabilities, Causes };

/// One node's table as text: labels first, then a column a state, then the rows' confidence. With
/// TableMode::Causes a row is a cause, and there is no confidence.
class NodeTableModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Role { ShareRole = Qt::UserRole, IsGuessRole, HasWarningRole, IsFromCasesRole };

    using QAbstractTableModel::QAbstractTableModel;

    /// Keeps the selection as long as the table keeps its shape. `node` may be -1.
    void show(std::shared_ptr<const Network> network, int node, TableMode mode);
    /// By row of the node's table.
    void setWarnings(std::map<int, QString> warnings);

    TableMode mode() const { return m_mode; }
    EntryMode entryMode() const
    {
        return m_mode == TableMode::Counts ? EntryMode::Counts : EntryMode::Probabilities;
    }
    int labelColumns() const { return m_shape.labels; }
    int stateCount() const { return m_shape.states; }
    /// Negative for a label, and stateCount() for the confidence.
    int stateOfColumn(int column) const { return column - m_shape.labels; }

    /// Each label of the column, once.
    QStringList labelsIn(int column) const;

    /// What typing this into a column of these rows means.
    NetworkEdit editFor(const std::vector<int> &rows, int column, const QString &typed) const;

    int rowCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : m_shape.rows;
    }
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;

signals:
    /// The model shows a number only once it is in the network.
    void typed(const QModelIndex &index, const QString &text);

private:
    struct Shape {
        int node = -1;
        int rows = 0;
        int labels = 0;
        int states = 0;
        bool hasConfidence = false;

        bool operator==(const Shape &) const = default;
    };

    const Node &own() const { return m_network->nodes[m_shape.node]; }
    bool showsCounts(int row) const;
    double share(int row, int state) const;
    QString label(int row, int column) const;
    QString text(const QModelIndex &index, bool forTyping) const;
    bool isGuess(int row) const;

    std::shared_ptr<const Network> m_network;
    TableMode m_mode = TableMode::Counts;
    Shape m_shape;
    NoisyMax m_causes;
    std::vector<Cause> m_causeOfRow;
    std::map<int, QString> m_warnings;
};

} // namespace hunch
