#pragma once

#include "ui/pages/network/session_panel.h"

class QLineEdit;
class QListWidget;

namespace hunch {

class TableCard;

/// The findings in force, the scenarios that keep them, and their most probable explanation.
class FindingsPanel : public SessionPanel<QWidget>
{
public:
    explicit FindingsPanel(NetworkSession &session);

    void focusUncertainFinding();

private:
    void refresh() override;
    void showTable();
    void saveScenario(const QString &name);
    void fillScenarioMenu(QMenu &menu);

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
