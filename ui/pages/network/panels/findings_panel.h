#pragma once

#include "core/base/fingerprint.h"
#include "ui/controls/widgets.h"

class QLineEdit;
class QListWidget;

namespace hunch {

class NetworkSession;
class TableCard;

/// The findings in force, the scenarios that keep them, and their most probable explanation.
class FindingsPanel : public QWidget
{
public:
    explicit FindingsPanel(NetworkSession &session);

    void focusUncertainFinding();

protected:
    void showEvent(QShowEvent *event) override;

private:
    void refresh();
    void showTable();
    void saveScenario(const QString &name);
    void fillScenarioMenu(QMenu &menu);

    NetworkSession &m_session;
    QListWidget *m_list;
    QLabel *m_prompt;
    QLineEdit *m_uncertain;
    QPushButton *m_takeBack;
    Chips *m_views;
    QLabel *m_problem;
    TableCard *m_table;
    Fingerprint m_asked;
};

} // namespace hunch
