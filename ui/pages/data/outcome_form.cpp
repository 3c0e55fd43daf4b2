#include "ui/pages/data/outcome_form.h"

#include "core/base/text.h"
#include "core/cases/outcomes/outcome_choice.h"
#include "core/cases/outcomes/survival/follow_up_columns.h"
#include "core/table/value_meanings.h"
#include "core/table/written_values.h"
#include "ui/controls/widgets.h"
#include "ui/document/qt_text.h"
#include "ui/pages/data/form_fields.h"

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace hunch {

OutcomeForm::OutcomeForm(RolesEditor edit, QWidget *parent)
    : QWidget(parent), m_edit(std::move(edit)), m_form(makeDataForm(this))
{
    m_outcome = new ChoiceBox(
        m_form, tr("Outcome"), tr("The column that is to be predicted"), [this](const QString &name) {
            m_edit(tr("choose outcome"), [table = m_dataset, name = name.toStdString()](Roles &roles) {
                roles = withOutcomeColumn(*table, std::move(roles), name);
            });
        });
    m_outcome->setPlaceholderText(tr("Choose a column"));
    m_kind = new ChoiceBox(m_form, tr("Kind of outcome"),
                           tr("Classes, a measurement, or how long it takes until an event"),
                           [this](const QString &kind) { chooseKind(kind.toStdString()); });
    addFollowUpRows();
    m_positive =
        new ChoiceBox(m_form, tr("Positive class"),
                      tr("The class that you want to detect. Sensitivity and predicted risks refer to it."),
                      [this](const QString &name) {
                          m_edit(tr("choose positive class"), [name = name.toStdString()](Roles &roles) {
                              roles = withPositive(std::move(roles), name);
                          });
                      });
}

void OutcomeForm::addFollowUpRows()
{
    m_offer = makeButton(
        tr("Predict the time to the event"),
        tr("The table seems to hold follow-up time. Classes take those who left early for free of the "
           "event."),
        [this] { chooseKind("survival"); }, ButtonStyle::Link);
    m_form->addRow(m_offer);
    m_time = new ChoiceBox(m_form, tr("Follow-up"),
                           tr("The time until the event or the last contact, or the date of that"),
                           [this](const QString &name) { chooseTime(name.toStdString()); });
    m_time->setPlaceholderText(tr("Choose a column"));
    m_start = new ChoiceBox(
        m_form, tr("Counted from"), tr("The date on which follow-up began"), [this](const QString &name) {
            m_edit(tr("choose start of follow-up"), [name = name.toStdString()](Roles &roles) {
                roles.start = name;
                roles.horizon.reset();
            });
        });
    m_start->setPlaceholderText(tr("Choose a column"));
    m_horizon =
        addTextField(m_form, tr("Horizon"),
                     tr("The time by which risks are told, in the unit of the follow-up; in days for dates"),
                     [this](const QString &text) {
                         // What is no number is refused as a horizon of 0 is.
                         const auto horizon =
                             text.isEmpty() ? std::nullopt
                                            : std::optional(parseTypedNumber(text.toStdString()).value_or(0));
                         m_edit(tr("set horizon"), [horizon](Roles &roles) { roles.horizon = horizon; });
                     });
    m_horizon->setPlaceholderText(tr("a round time"));
    for (QWidget *row : std::initializer_list<QWidget *>{m_offer, m_time, m_start, m_horizon})
        m_form->setRowVisible(row, false);
}

void OutcomeForm::chooseKind(const std::string &kind)
{
    if (kind != m_roles.kind && kind != "survival")
        return m_edit(tr("choose kind of outcome"),
                      [kind](Roles &roles) { roles = withKind(std::move(roles), kind); });
    const std::string time =
        kind == m_roles.kind ? "" : suggestedFollowUp(*m_dataset, withKind(m_roles, kind));
    if (!time.empty())
        return chooseTime(time);
    // Nothing changes until there is a time.
    showFollowUp(kind == "survival");
}

void OutcomeForm::chooseTime(const std::string &time)
{
    m_edit(tr("choose follow-up time"),
           [table = m_dataset, time](Roles &roles) { roles = withFollowUp(*table, std::move(roles), time); });
}

void OutcomeForm::showFollowUp(bool isSurvival)
{
    std::vector<Choice> times;
    std::vector<Choice> dates;
    for (const Column &column : m_dataset->columns) {
        const bool isDate = column.kind == ColumnKind::Date;
        if (column.name == m_roles.time ||
            ((isDate || column.kind == ColumnKind::Number) && column.name != m_roles.outcome))
            times.push_back({toQt(column.name), toQt(column.name)});
        if (column.name == m_roles.start || (isDate && column.name != m_roles.time))
            dates.push_back({toQt(column.name), toQt(column.name)});
    }
    m_time->offer(times, toQt(m_roles.time));
    m_start->offer(dates, toQt(m_roles.start));
    showUnlessTyping(m_horizon, m_roles.horizon ? toQt(formatNumber(*m_roles.horizon, 9)) : QString());
    m_time->setShown(isSurvival);
    const auto end = std::ranges::find(m_dataset->columns, m_roles.time, &Column::name);
    const bool hasEnd = end != m_dataset->columns.end();
    m_start->setShown(!m_roles.start.empty() || (hasEnd && end->kind == ColumnKind::Date));
    const std::string unit = hasEnd ? timeUnitOf(*end) : "";
    static_cast<QLabel *>(m_form->labelForField(m_horizon))
        ->setText(unit.empty() ? tr("Horizon") : tr("Horizon (%1)").arg(toQt(unit)));
    m_form->setRowVisible(m_horizon, !m_roles.time.empty());
    m_form->setRowVisible(m_offer, !isSurvival && !suggestedFollowUp(*m_dataset, m_roles).empty());
    m_positive->setShown(m_roles.kind != "number");
    static_cast<QLabel *>(m_form->labelForField(m_positive))
        ->setText(isSurvival ? tr("The event") : tr("Positive class"));
}

void OutcomeForm::showOutcome(std::shared_ptr<const Dataset> dataset, const Roles &roles,
                              const Classes &classes, int positive)
{
    m_dataset = std::move(dataset);
    m_roles = roles;
    m_kind->offer(
        {{tr("classes"), "classes"}, {tr("a number"), "number"}, {tr("time to an event"), "survival"}},
        toQt(roles.kind));
    showFollowUp(roles.kind == "survival");
    std::vector<Choice> columns;
    for (const Column &column : m_dataset->columns) {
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
    // Words speak for themselves.
    constexpr std::size_t longestCode = 3;
    const bool areCodes = areMereSigns(classes.names) || !roles.classLabels.empty() ||
                          std::ranges::any_of(classes.names, [](const std::string &name) {
                              return name.size() <= longestCode || std::ranges::any_of(name, isAsciiDigit);
                          });
    if (const auto labelled = areCodes ? classes.names : std::vector<std::string>(); labelled != m_classes) {
        m_classes = labelled;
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
