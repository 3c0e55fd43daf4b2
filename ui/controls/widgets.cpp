#include "ui/controls/widgets.h"

#include "ui/controls/flow_layout.h"
#include "ui/document/qt_text.h"
#include "ui/theme/theme.h"

#include <QComboBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QStyle>
#include <QTableView>

namespace hunch {
namespace {

template <typename Layout>
Layout *makeBox(std::initializer_list<QWidget *> widgets, int gap)
{
    auto *box = new Layout;
    box->setContentsMargins({});
    box->setSpacing(gap);
    for (QWidget *widget : widgets)
        box->addWidget(widget);
    return box;
}

/// Nested layouts ask for the same few heights hundreds of times, and QLabel shapes its text for each.
class MeasuredLabel : public QLabel
{
public:
    int heightForWidth(int width) const override
    {
        constexpr int mostWidthsKept = 64;
        if (text() != m_measuredText || font() != m_measuredFont || m_heights.size() > mostWidthsKept) {
            m_heights.clear();
            m_measuredText = text();
            m_measuredFont = font();
        }
        const auto known = m_heights.constFind(width);
        return known != m_heights.constEnd() ? *known
                                             : *m_heights.insert(width, QLabel::heightForWidth(width));
    }

private:
    mutable QString m_measuredText;
    mutable QFont m_measuredFont;
    mutable QHash<int, int> m_heights;
};

/// It takes no spare height, but all that its wrapped lines need.
class CardTitle : public MeasuredLabel
{
public:
    CardTitle()
    {
        setTextFormat(Qt::PlainText);
        setFont(uiFont(13, QFont::Bold));
        // A long title wraps rather than widening the page.
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
        setWordWrap(true);
    }

    QSize sizeHint() const override { return QLabel::sizeHint().expandedTo({0, heightForWidth(width())}); }

protected:
    void resizeEvent(QResizeEvent *event) override
    {
        QLabel::resizeEvent(event);
        if (heightForWidth(width()) > height())
            updateGeometry();
    }
};

/// Enter presses it, as Space does. In a dialog, Enter is the default button's.
class EnterButton : public QPushButton
{
public:
    using QPushButton::QPushButton;

protected:
    void keyPressEvent(QKeyEvent *event) override
    {
        if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) &&
            !qobject_cast<QDialog *>(window()))
            click();
        else
            QPushButton::keyPressEvent(event);
    }
};

} // namespace

QPushButton *makeButton(const QString &text, const QString &tip, const std::function<void()> &pressed,
                        ButtonStyle style)
{
    auto *button = new EnterButton(withoutMnemonic(text));
    button->setToolTip(asTyped(tip));
    button->setAutoDefault(false);
    button->setCursor(Qt::PointingHandCursor);
    if (style != ButtonStyle::Normal)
        button->setProperty("look", style == ButtonStyle::Primary ? "primary" : "link");
    if (pressed)
        QObject::connect(button, &QPushButton::clicked, button, [pressed] { pressed(); });
    return button;
}

QPushButton *makeMenuButton(const QString &text, const QString &tip, const std::function<void(QMenu &)> &fill,
                            ButtonStyle style)
{
    QPushButton *button = makeButton(text, tip, {}, style);
    auto *menu = new QMenu(button);
    menu->setToolTipsVisible(true);
    button->setProperty("dropsDown", true);
    button->setMenu(menu);
    // The button's own handler would run an event loop until the menu closes.
    button->disconnect(SIGNAL(pressed()));
    QObject::connect(button, &QPushButton::pressed, menu, [button, menu, fill] {
        qDeleteAll(menu->findChildren<QMenu *>(Qt::FindDirectChildrenOnly));
        menu->clear();
        fill(*menu);
        menu->popup(button->mapToGlobal(QPoint(0, button->height() + 2)));
        button->setDown(false);
    });
    QObject::connect(menu, &QMenu::aboutToHide, button, [button] { button->setDown(false); });
    return button;
}

QLabel *makeLabel(const QString &text, TextStyle style)
{
    auto *label = new MeasuredLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(style == TextStyle::Body || style == TextStyle::Muted);
    if (style == TextStyle::Muted || style == TextStyle::MutedLine)
        label->setProperty("look", "muted");
    if (style == TextStyle::Heading || style == TextStyle::Question)
        label->setFont(uiFont(style == TextStyle::Heading ? 13 : 19, QFont::Bold));
    return label;
}

QComboBox *makeComboBox(const QString &name, const QString &tip, int letters)
{
    auto *box = described(new QComboBox, name, tip);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(letters);
    return box;
}

void styleTable(QTableView *table)
{
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setTabKeyNavigation(false);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(30);
    QHeaderView *header = table->horizontalHeader();
    header->setFont(uiFont(12, QFont::Medium));
    header->setHighlightSections(false);
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setResizeContentsPrecision(50);
}

QHBoxLayout *makeRow(std::initializer_list<QWidget *> widgets)
{
    return makeBox<QHBoxLayout>(widgets, spacing::gap);
}

QVBoxLayout *makeColumn(std::initializer_list<QWidget *> widgets)
{
    return makeBox<QVBoxLayout>(widgets, spacing::gap);
}

QWidget *widgetWith(QLayout *layout)
{
    auto *widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

FormDialog::FormDialog(QWidget *parent, const QString &title) : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
}

QHBoxLayout *FormDialog::makeButtonRow(QPushButton *action, std::initializer_list<QWidget *> others)
{
    QHBoxLayout *row = makeRow(others);
    row->addStretch();
    row->addWidget(makeButton(tr("Cancel"), tr("Close without a change"), [this] { reject(); }));
    row->addWidget(action);
    return row;
}

Card::Card(const QString &title, QWidget *parent)
    : QFrame(parent), m_title(new CardTitle), m_header(makeRow()), m_body(new QVBoxLayout(this))
{
    setProperty("look", "card");
    m_header->setSpacing(spacing::tight);
    m_header->addWidget(m_title, 1);
    m_body->setContentsMargins(14, 11, 14, 11);
    m_body->setSpacing(spacing::tight);
    m_body->addLayout(m_header);
    setTitle(title);
}

void Card::setTitle(const QString &title)
{
    m_title->setText(title);
    m_title->setVisible(!title.isEmpty());
    setAccessibleName(title);
}

Banner::Banner(QWidget *parent) : QFrame(parent), m_label(new MeasuredLabel), m_row(new QHBoxLayout(this))
{
    m_label->setTextFormat(Qt::RichText);
    m_label->setWordWrap(true);
    m_label->setFont(uiFont(14));
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_row->setContentsMargins(14, 10, 14, 10);
    m_row->addWidget(m_label, 1);
    hide();
}

void Banner::say(Tone tone, const QString &lead, const QString &rest)
{
    m_text = (lead + " " + rest).trimmed();
    m_label->setText("<b>" + asTyped(lead) + "</b> " + asTyped(rest));
    setAccessibleName(m_text);
    const char *look = tone == Tone::Good ? "good" : tone == Tone::Warning ? "warning" : "neutral";
    if (property("look") != look) {
        setProperty("look", look);
        style()->unpolish(this);
        style()->polish(this);
    }
    // Shown while it has no parent, it would be a window of its own.
    if (m_text.isEmpty() || parentWidget())
        setVisible(!m_text.isEmpty());
    else
        setAttribute(Qt::WA_WState_ExplicitShowHide, false);
}

Chips::Chips(QWidget *parent) : QWidget(parent)
{
    new FlowLayout(this);
}

int Chips::add(const QString &text, const QString &tip)
{
    const int index = int(m_buttons.size());
    QPushButton *chip = makeButton(text, tip, [this, index] { emit chosen(index); });
    chip->setCheckable(true);
    chip->setAutoExclusive(true);
    chip->setChecked(index == 0);
    layout()->addWidget(chip);
    m_buttons.append(chip);
    return index;
}

int Chips::current() const
{
    return int(std::ranges::find_if(m_buttons, &QPushButton::isChecked) - m_buttons.begin());
}

void Chips::setCurrent(int index)
{
    m_buttons.at(index)->setChecked(true);
}

EmptyState::EmptyState(QWidget *parent)
    : QWidget(parent),
      m_heading(makeLabel()),
      m_advice(makeLabel({}, TextStyle::Muted)),
      m_button(makeButton(
          {}, {},
          [this] {
              // A copy, since the action may replace itself.
              const auto pressed = m_pressed;
              pressed();
          },
          ButtonStyle::Primary))
{
    m_heading->setFont(uiFont(16, QFont::DemiBold));
    m_heading->setAlignment(Qt::AlignCenter);
    m_advice->setAlignment(Qt::AlignCenter);
    auto *column = makeColumn();
    column->addStretch(2);
    column->addWidget(m_heading);
    column->addWidget(m_advice);
    column->addWidget(m_button, 0, Qt::AlignHCenter);
    column->addStretch(3);
    auto *row = new QHBoxLayout(this);
    row->addStretch(1);
    row->addLayout(column, 3);
    row->addStretch(1);
    m_button->hide();
}

void EmptyState::say(const QString &heading, const QString &advice, const QString &action,
                     std::function<void()> pressed)
{
    m_heading->setText(heading);
    m_advice->setText(advice);
    m_button->setText(withoutMnemonic(action));
    m_button->setToolTip(asTyped(advice));
    m_button->setVisible(!action.isEmpty() && pressed);
    m_pressed = std::move(pressed);
}

} // namespace hunch
