#pragma once

#include "ui/controls/widgets.h"

class QComboBox;
class QGridLayout;
class QLineEdit;

namespace hunch {

class NetworkSession;

/// The few judgements from which the inspected node's whole table is made.
class RankingForm : public Card
{
public:
    explicit RankingForm(NetworkSession &session);

    void refresh();
    void focusFirstField();

private:
    /// A label and a text for each number that the rule needs.
    void showFields(const QList<std::pair<QString, QString>> &fields);
    /// With the number in this field, or with -1 the chosen rule.
    void makeTable(int field);

    NetworkSession &m_session;
    QComboBox *m_rule;
    QPushButton *m_use;
    QGridLayout *m_grid;
    QLabel *m_advice;
    QList<std::pair<QLabel *, QLineEdit *>> m_fields;
};

} // namespace hunch
