#pragma once

#include "core/cases/outcomes/classes/classes.h"
#include "core/cases/roles.h"

#include <QWidget>

#include <functional>

class QFormLayout;
class QLineEdit;
class QPushButton;

namespace hunch {

class ChoiceBox;

using RolesChange = std::function<void(Roles &)>;
/// Takes the change with its name for Undo.
using RolesEditor = std::function<void(const QString &name, const RolesChange &)>;

/// The outcome, its kind, any follow-up, its positive class and a word for each class: the same in the import
/// dialog and on the page.
class OutcomeForm : public QWidget
{
public:
    explicit OutcomeForm(RolesEditor edit, QWidget *parent = nullptr);

    /// `classes` is empty while the outcome has none.
    void showOutcome(std::shared_ptr<const Dataset> dataset, const Roles &roles, const Classes &classes,
                     int positive);

private:
    void addFollowUpRows();
    void chooseKind(const std::string &kind);
    void chooseTime(const std::string &time);
    void showFollowUp(bool isSurvival);
    void labelClass(const std::string &name, const QString &word);
    void showLabels(const Roles &roles, const Classes &classes);

    RolesEditor m_edit;
    QFormLayout *m_form;
    ChoiceBox *m_outcome;
    ChoiceBox *m_kind;
    ChoiceBox *m_time = nullptr;
    ChoiceBox *m_start = nullptr;
    QLineEdit *m_horizon = nullptr;
    QPushButton *m_offer = nullptr;
    ChoiceBox *m_positive;
    std::shared_ptr<const Dataset> m_dataset;
    Roles m_roles;
    std::vector<std::string> m_classes;
    std::vector<QLineEdit *> m_labels;
};

} // namespace hunch
