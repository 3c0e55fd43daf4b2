#include "ui/pages/data/form_fields.h"

#include "core/base/text.h"
#include "ui/controls/widgets.h"
#include "ui/document/qt_text.h"
#include "ui/theme/theme.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QScrollArea>
#include <QStylePainter>
#include <QWheelEvent>

namespace hunch {

ChoiceBox::ChoiceBox(QFormLayout *form, const QString &name, const QString &tip,
                     std::function<void(const QString &)> chosen)
    : m_form(form)
{
    setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(10);
    setMaxVisibleItems(16);
    setFocusPolicy(Qt::StrongFocus);
    form->addRow(name, described(this, name, tip));
    connect(this, &QComboBox::activated, this,
            [this, chosen = std::move(chosen)](int index) { chosen(itemData(index).toString()); });
}

void ChoiceBox::offer(const std::vector<Choice> &choices, const QString &current)
{
    if (choices != m_choices) {
        m_choices = choices;
        clear();
        QStringList texts;
        for (const Choice &choice : choices)
            texts.append(choice.text);
        addItems(texts);
        for (int i = 0; i < std::ssize(choices); ++i)
            setItemData(i, choices[i].value);
    }
    setCurrentIndex(findData(current));
}

void ChoiceBox::setShown(bool shown)
{
    m_form->setRowVisible(this, shown);
}

void ChoiceBox::showPopup()
{
    constexpr int widestList = 480;
    view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + 2 * spacing::gap, widestList));
    QComboBox::showPopup();
}

/// Long names mostly differ at their ends, which QComboBox would cut off.
void ChoiceBox::paintEvent(QPaintEvent *event)
{
    if (currentIndex() < 0)
        return QComboBox::paintEvent(event);
    QStylePainter painter(this);
    QStyleOptionComboBox box;
    initStyleOption(&box);
    const QRect field =
        style()->subControlRect(QStyle::CC_ComboBox, &box, QStyle::SC_ComboBoxEditField, this);
    box.currentText = fontMetrics().elidedText(box.currentText, Qt::ElideMiddle, field.width() - 2);
    painter.drawComplexControl(QStyle::CC_ComboBox, box);
    painter.drawControl(QStyle::CE_ComboBoxLabel, box);
}

/// Scrolling the page past it must not change the project.
void ChoiceBox::wheelEvent(QWheelEvent *event)
{
    event->ignore();
}

QFormLayout *makeDataForm(QWidget *parent)
{
    auto *form = new QFormLayout(parent);
    form->setContentsMargins({});
    form->setHorizontalSpacing(spacing::gap);
    form->setVerticalSpacing(spacing::tight);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    return form;
}

QWidget *makeSidePanel(std::initializer_list<QWidget *> cards)
{
    QScrollArea *panel = makeScrollingColumn(cards);
    panel->setFixedWidth(340);
    return panel;
}

QScrollArea *makeScrollingColumn(std::initializer_list<QWidget *> widgets)
{
    auto *content = new QWidget;
    content->setProperty("look", "clear");
    QVBoxLayout *column = makeColumn();
    content->setLayout(column);
    auto *area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    // Last, so that each gets a parent, and is styled, once.
    for (QWidget *widget : widgets)
        column->addWidget(widget);
    column->addStretch();
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

QLineEdit *addTextField(QFormLayout *form, const QString &name, const QString &tip,
                        const std::function<void(const QString &)> &entered)
{
    auto *field = described(new QLineEdit, name, tip);
    form->addRow(withoutMnemonic(name), field);
    auto *label = static_cast<QLabel *>(form->labelForField(field));
    label->setTextFormat(Qt::PlainText);
    label->setText(withoutMnemonic(label->fontMetrics().elidedText(name, Qt::ElideMiddle, 130)));
    QObject::connect(field, &QLineEdit::editingFinished, field, [field, entered] {
        if (!field->isModified())
            return;
        field->setModified(false);
        entered(field->text().trimmed());
    });
    return field;
}

QCheckBox *addCheckBox(QFormLayout *form, const QString &text, const QString &tip,
                       const std::function<void(bool)> &clicked)
{
    auto *box = described(new QCheckBox(text), text, tip);
    form->addRow(box);
    QObject::connect(box, &QCheckBox::clicked, box, clicked);
    return box;
}

void showUnlessTyping(QLineEdit *field, const QString &text)
{
    if (!field->isModified() && field->text() != text)
        field->setText(text);
}

std::vector<std::string> codesTyped(const QString &text)
{
    return splitList(QString(text).replace(", ", ";").toStdString(), ';');
}

QString codesShown(const ReadOptions &options, const std::string &column)
{
    const auto codes = options.missingCodes.find(column);
    return codes == options.missingCodes.end() ? QString() : toQt(joinList(codes->second, "; "));
}

ChoiceBox *addAlignmentBox(QFormLayout *form, const std::function<void(SequenceEnd)> &chosen)
{
    auto *box = new ChoiceBox(
        form, ChoiceBox::tr("Line up at"),
        ChoiceBox::tr("The sequences differ in length. Positions are counted from the end "
                      "that they share; what a short one lacks is blank."),
        [chosen](const QString &end) { chosen(end == "end" ? SequenceEnd::End : SequenceEnd::Start); });
    box->setPlaceholderText(ChoiceBox::tr("Choose an end"));
    return box;
}

void showAlignment(ChoiceBox *box, std::optional<SequenceEnd> end)
{
    box->offer({{ChoiceBox::tr("the first letter"), "start"}, {ChoiceBox::tr("the last letter"), "end"}},
               !end                      ? ""
               : end == SequenceEnd::End ? "end"
                                         : "start");
}

} // namespace hunch
