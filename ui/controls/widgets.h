#pragma once

#include <QBoxLayout>
#include <QDialog>
#include <QFrame>
#include <QLabel>
#include <QPushButton>

#include <functional>

class QComboBox;
class QMenu;
class QTableView;

namespace hunch {

// Each control is made with its tooltip. Tests find controls by text or accessible name.

enum class ButtonStyle { Normal, Primary, Link };

QPushButton *makeButton(const QString &text, const QString &tip, const std::function<void()> &pressed = {},
                        ButtonStyle style = ButtonStyle::Normal);

/// `fill` builds the menu afresh each time that it opens.
QPushButton *makeMenuButton(const QString &text, const QString &tip, const std::function<void(QMenu &)> &fill,
                            ButtonStyle style = ButtonStyle::Normal);

enum class TextStyle { Body, Muted, MutedLine, Heading, Question };

/// Always plain text, so users' text shows as typed. Only Body and Muted wrap.
QLabel *makeLabel(const QString &text = {}, TextStyle style = TextStyle::Body);

/// Gives a control its accessible name and tooltip, and returns it.
template <typename Control>
Control *described(Control *control, const QString &name, const QString &tip)
{
    control->setAccessibleName(name);
    control->setToolTip("<span>" + tip.toHtmlEscaped() + "</span>");
    return control;
}

/// About `letters` wide whatever it lists, since measuring thousands of names would hold up the window.
QComboBox *makeComboBox(const QString &name, const QString &tip, int letters = 0);

/// A table in the look of the pages: no grid, quiet headers, whole rows selected.
void styleTable(QTableView *table);

/// A row or column with no margins.
QHBoxLayout *makeRow(std::initializer_list<QWidget *> widgets = {});
QVBoxLayout *makeColumn(std::initializer_list<QWidget *> widgets = {});
QWidget *widgetWith(QLayout *layout);

/// It deletes itself when it closes.
class FormDialog : public QDialog
{
public:
    FormDialog(QWidget *parent, const QString &title);

    /// Cancel and `action` at the right, and `others` at the left.
    QHBoxLayout *makeButtonRow(QPushButton *action, std::initializer_list<QWidget *> others = {});
};

/// A white box with an optional heading.
class Card : public QFrame
{
public:
    explicit Card(const QString &title = {}, QWidget *parent = nullptr);

    void setTitle(const QString &title);
    /// For actions at the right of the heading.
    QHBoxLayout *header() const { return m_header; }
    QVBoxLayout *body() const { return m_body; }

private:
    QLabel *m_title;
    QHBoxLayout *m_header;
    QVBoxLayout *m_body;
};

enum class Tone { Neutral, Good, Warning };

/// A page's answer in a sentence. Hidden while it has nothing to say.
class Banner : public QFrame
{
public:
    explicit Banner(QWidget *parent = nullptr);

    /// Both are plain text; `lead` is bold.
    void say(Tone tone, const QString &lead, const QString &rest = {});
    void clear() { say(Tone::Neutral, {}); }
    QString text() const { return m_text; }
    /// For buttons at its right.
    QHBoxLayout *actionRow() const { return m_row; }

private:
    QLabel *m_label;
    QHBoxLayout *m_row;
    QString m_text;
};

/// A row of buttons of which one is chosen, as for tabs. It wraps when narrow.
class Chips : public QWidget
{
    Q_OBJECT

public:
    explicit Chips(QWidget *parent = nullptr);

    int add(const QString &text, const QString &tip);
    int current() const;
    void setCurrent(int index);
    QPushButton *button(int index) const { return m_buttons.at(index); }

signals:
    void chosen(int index);

private:
    QList<QPushButton *> m_buttons;
};

/// What an empty page or card shows: what is missing, and a button for what to do next.
class EmptyState : public QWidget
{
public:
    explicit EmptyState(QWidget *parent = nullptr);

    void say(const QString &heading, const QString &advice, const QString &action = {},
             std::function<void()> pressed = {});

private:
    QLabel *m_heading;
    QLabel *m_advice;
    QPushButton *m_button;
    std::function<void()> m_pressed;
};

} // namespace hunch
