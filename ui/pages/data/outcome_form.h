#pragma once

#include "core/cases/outcomes/classes/classes.h"
#include "core/cases/roles.h"

#include <QWidget>

#include <functional>

class QFormLayout;
class QLineEdit;

namespace hunch {

class ChoiceBox;

using RolesChange = std::function<void(Roles &)>;
/// Takes the change with its name for Undo.
using RolesEditor = std::function<void(const QString &name, const RolesChange &)>;

/// The outcome, its positive class and a word for each class: the same in the import dialog and on the page.
class OutcomeForm : public QWidget
{
public:
    explicit OutcomeForm(RolesEditor edit, QWidget *parent = nullptr);

    /// `classes` is empty while the outcome has none.
    void showOutcome(const Dataset &dataset, const Roles &roles, const Classes &classes, int positive);

private:
    void labelClass(const std::string &name, const QString &word);
    void showLabels(const Roles &roles, const Classes &classes);

    RolesEditor m_edit;
    QFormLayout *m_form;
    ChoiceBox *m_outcome;
    ChoiceBox *m_positive;
    std::vector<std::string> m_classes;
    std::vector<QLineEdit *> m_labels;
};

} // namespace hunch
