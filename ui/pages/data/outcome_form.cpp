#include "ui/pages/data/outcome_form.h"

#include "core/base/text.h"
#include "ui/document/qt_text.h"
#include "ui/pages/data/form_fields.h"

#include <QFormLayout>
#include <QLineEdit>

namespace hunch {

OutcomeForm::OutcomeForm(RolesEditor edit, QWidget *parent)
    : QWidget(parent), m_edit(std::move(edit)), m_form(makeDataForm(this))
{
    m_outcome = new ChoiceBox(m_form, tr("Outcome"), tr("The column that is to be predicted"),
                              [this](const QString &name) {
                                  m_edit(tr("choose outcome"), [name = name.toStdString()](Roles &roles) {
                                      roles = withOutcome(std::move(roles), name);
                                  });
                              });
    m_outcome->setPlaceholderText(tr("Choose a column"));
    m_positive =
        new ChoiceBox(m_form, tr("Positive class"),
                      tr("The class that you want to detect. Sensitivity and predicted risks refer to it."),
                      [this](const QString &name) {
                          m_edit(tr("choose positive class"), [name = name.toStdString()](Roles &roles) {
                              roles = withPositive(std::move(roles), name);
                          });
                      });
}

void OutcomeForm::showOutcome(const Dataset &dataset, const Roles &roles, const Classes &classes,
                              int positive)
{
    std::vector<Choice> columns;
    for (const Column &column : dataset.columns) {
        if (column.kind == ColumnKind::Number || column.kind == ColumnKind::Category ||
            column.name == roles.outcome)
            columns.push_back({toQt(column.name), toQt(column.name)});
    }
    m_outcome->offer(columns, toQt(roles.outcome));

    std::vector<Choice> choices;
    for (std::size_t i = 0; i < classes.names.size(); ++i) {
        const auto label = roles.classLabels.find(classes.names[i]);
        const std::string &word = label == roles.classLabels.end() ? classes.names[i] : label->second;
        choices.push_back({toQt(fmt::format("{}  ({})", word, counted(classes.counts[i], "case"))),
                           toQt(classes.names[i])});
    }
    m_positive->offer(choices, choices.empty() ? QString() : choices[positive].value);
    m_positive->setEnabled(!choices.empty());
    showLabels(roles, classes);
}

void OutcomeForm::labelClass(const std::string &name, const QString &word)
{
    m_edit(tr("label class"), [name, word = word.toStdString()](Roles &roles) {
        roles.classLabels.erase(name);
        if (!word.empty())
            roles.classLabels[name] = word;
    });
}

void OutcomeForm::showLabels(const Roles &roles, const Classes &classes)
{
    if (classes.names != m_classes) {
        m_classes = classes.names;
        for (QLineEdit *field : std::exchange(m_labels, {})) {
            field->setModified(false);
            m_form->removeRow(field);
        }
        for (const std::string &name : m_classes) {
            QLineEdit *field =
                addTextField(m_form, tr("%1 means").arg(toQt(name)),
                             tr("A word to show in place of %1 in figures and reports").arg(toQt(name)),
                             std::bind_front(&OutcomeForm::labelClass, this, name));
            field->setPlaceholderText(tr("a word (optional)"));
            setTabOrder(m_labels.empty() ? static_cast<QWidget *>(m_positive) : m_labels.back(), field);
            m_labels.push_back(field);
        }
    }
    for (std::size_t i = 0; i < m_classes.size(); ++i) {
        const auto label = roles.classLabels.find(m_classes[i]);
        showUnlessTyping(m_labels[i], label == roles.classLabels.end() ? QString() : toQt(label->second));
    }
}

} // namespace hunch
