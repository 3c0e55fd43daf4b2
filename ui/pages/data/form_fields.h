#pragma once

#include "core/cases/schema.h"
#include "core/table/data_source.h"

#include <QComboBox>

#include <functional>

class QCheckBox;
class QFormLayout;
class QScrollArea;

namespace hunch {

struct Choice {
    QString text;
    QString value;

    bool operator==(const Choice &) const = default;
};

/// A list to choose from, whose long entries never widen its form. It calls back only for the user's choices.
class ChoiceBox : public QComboBox
{
public:
    /// Adds itself to the form under `name`.
    ChoiceBox(QFormLayout *form, const QString &name, const QString &tip,
              std::function<void(const QString &)> chosen);

    /// Shows the placeholder if no choice has the value `current`.
    void offer(const std::vector<Choice> &choices, const QString &current);
    void showPopup() override;
    /// Shows or hides it with its label.
    void setShown(bool shown);

protected:
    void paintEvent(QPaintEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    QFormLayout *m_form;
    std::vector<Choice> m_choices;
};

QFormLayout *makeDataForm(QWidget *parent = nullptr);

/// Cards one above the other, which scroll when the window is low.
QScrollArea *makeScrollingColumn(std::initializer_list<QWidget *> widgets);
/// The same, at the width of a side panel.
QWidget *makeSidePanel(std::initializer_list<QWidget *> cards);

/// A field added to a form, which calls back when the user has changed it and moves on.
QLineEdit *addTextField(QFormLayout *form, const QString &name, const QString &tip,
                        const std::function<void(const QString &)> &entered);
QCheckBox *addCheckBox(QFormLayout *form, const QString &text, const QString &tip,
                       const std::function<void(bool)> &clicked);
/// Sets a field's text, unless the user is in the middle of changing it.
void showUnlessTyping(QLineEdit *field, const QString &text);

/// Codes for "missing" as they are typed: "9999; unknown". A comma may be a decimal mark, so it separates
/// only before a space.
std::vector<std::string> codesTyped(const QString &text);
QString codesShown(const ReadOptions &options, const std::string &column);

/// For sequences of unequal lengths: "start" and "end".
ChoiceBox *addAlignmentBox(QFormLayout *form, const std::function<void(SequenceEnd)> &chosen);
void showAlignment(ChoiceBox *box, std::optional<SequenceEnd> end);

} // namespace hunch
