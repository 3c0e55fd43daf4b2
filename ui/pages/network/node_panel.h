#pragma once

#include "core/bayesnet/editing/table_rows.h"
#include "ui/pages/network/session_panel.h"

class QComboBox;
class QFormLayout;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;

namespace hunch {

class CutHistogram;

/// The inspected node apart from its table: name, column, states, cut points and source.
class NodePanel : public SessionPanel<Card>
{
public:
    explicit NodePanel(NetworkSession &session);

private:
    QLineEdit *makeField(const QString &name, const QString &tip,
                         const std::function<void(const QString &)> &entered);
    void addNaming();
    void addStates();
    void addCutPoints();
    void addSource();
    void refresh() override;
    void showColumn(const Node &node);
    void showStates(const Node &node);
    void showCutPoints(const Node &node);
    /// The column of numbers that the node reads, or would once it had cut points.
    std::optional<int> numberColumn() const;
    void editNode(const QString &name, const std::function<void(Node &)> &change,
                  const QString &mergeKey = {});
    void addState();
    void moveState(int step);
    void enterCutPoints();

    QFormLayout *m_form;
    QLineEdit *m_name = nullptr;
    QLineEdit *m_label = nullptr;
    QComboBox *m_column = nullptr;
    std::shared_ptr<const StudyData> m_listedData;
    QListWidget *m_states = nullptr;
    QPushButton *m_add = nullptr;
    QPushButton *m_remove = nullptr;
    QPushButton *m_up = nullptr;
    QPushButton *m_down = nullptr;
    QLineEdit *m_cuts = nullptr;
    QLineEdit *m_lowest = nullptr;
    QLineEdit *m_highest = nullptr;
    QPushButton *m_suggest = nullptr;
    CutHistogram *m_histogram = nullptr;
    QLabel *m_fromCases = nullptr;
    QPlainTextEdit *m_note = nullptr;
    Banner *m_mismatch;
};

} // namespace hunch
