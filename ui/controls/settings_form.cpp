#include "ui/controls/settings_form.h"

#include "core/base/text.h"
#include "ui/controls/widgets.h"
#include "ui/document/document.h"
#include "ui/theme/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QScreen>

namespace hunch {
namespace {

/// Ties a control to one setting of the project.
struct SettingLink {
    Document *document;
    std::string group;
    Parameter parameter;

    QString value() const
    {
        const SettingValues &values = document->project().settingsOf(group);
        const auto set = values.find(parameter.key);
        return toQt(set == values.end() ? parameter.defaultValue : set->second);
    }

    void set(const QString &text) const
    {
        document->edit(QObject::tr("set %1").arg(toQt(parameter.title).toLower()), [&](Project project) {
            return withSetting(std::move(project), group, parameter, text.toStdString());
        });
    }

    void follow(QWidget *control, const std::function<void()> &show) const
    {
        QObject::connect(document, &Document::changed, control, show);
        show();
    }
};

QWidget *makeFlagControl(const SettingLink &link)
{
    auto *box = new QCheckBox;
    link.follow(box, [box, link] { box->setChecked(link.value() == "true"); });
    QObject::connect(box, &QCheckBox::clicked, box, [link](bool on) { link.set(on ? "true" : "false"); });
    return box;
}

QWidget *makeChoiceControl(const SettingLink &link)
{
    auto *box = new QComboBox;
    for (const std::string &choice : link.parameter.choices)
        box->addItem(toQt(choice));
    if (box->findText(toQt(link.parameter.defaultValue)) < 0)
        box->insertItem(0, toQt(link.parameter.defaultValue));
    link.follow(box, [box, link] { box->setCurrentText(link.value()); });
    QObject::connect(box, &QComboBox::textActivated, box, [link](const QString &text) { link.set(text); });
    return box;
}

QWidget *makeTypedControl(const SettingLink &link)
{
    auto *field = new QLineEdit;
    field->setPlaceholderText(toQt(link.parameter.defaultValue));
    const ParameterKind kind = link.parameter.kind;
    field->setFixedWidth(kind == ParameterKind::Text ? 220 : kind == ParameterKind::IntegerList ? 150 : 70);
    link.follow(field, [field, link] {
        field->setText(link.value());
        field->setCursorPosition(0);
    });
    QObject::connect(field, &QLineEdit::editingFinished, field, [field, link, kind] {
        QString typed = field->text().trimmed();
        // "1,095" keeps its comma, and is refused.
        if (kind == ParameterKind::Number && parseTypedNumber(typed.toStdString()))
            typed.replace(',', '.');
        if (typed != link.value())
            link.set(typed.isEmpty() ? field->placeholderText() : typed);
        field->setText(link.value());
    });
    return field;
}

} // namespace

QWidget *makeSettingControl(Document &document, const std::string &group, const Parameter &parameter)
{
    const SettingLink link{&document, group, parameter};
    QWidget *control = parameter.kind == ParameterKind::Flag     ? makeFlagControl(link)
                       : parameter.kind == ParameterKind::Choice ? makeChoiceControl(link)
                                                                 : makeTypedControl(link);
    return described(control, toQt(parameter.title), toQt(parameter.help));
}

QWidget *makeLabelledSetting(Document &document, const std::string &group, const Parameter &parameter)
{
    QWidget *control = makeSettingControl(document, group, parameter);
    if (auto *box = qobject_cast<QCheckBox *>(control)) {
        box->setText(withoutMnemonic(toQt(parameter.title)));
        return box;
    }
    QWidget *pair = widgetWith(makeRow({makeLabel(toQt(parameter.title), TextStyle::MutedLine), control}));
    pair->layout()->setContentsMargins(spacing::tight, 0, 0, 0);
    pair->layout()->setSpacing(spacing::tight);
    return pair;
}

QWidget *makeSettingsForm(Document &document, const std::string &group, const Parameters &parameters)
{
    auto *widget = new QWidget;
    auto *form = new QFormLayout(widget);
    form->setContentsMargins({});
    form->setHorizontalSpacing(spacing::page);
    form->setVerticalSpacing(spacing::tight);
    form->setFieldGrowthPolicy(QFormLayout::FieldsStayAtSizeHint);
    const auto addRows = [=, &document](bool expert) {
        for (const Parameter &parameter : parameters) {
            if (parameter.expert != expert)
                continue;
            QLabel *label = makeLabel(toQt(parameter.title));
            label->setWordWrap(false);
            label->setToolTip(asTyped(toQt(parameter.help)));
            form->addRow(label, makeSettingControl(document, group, parameter));
        }
    };
    addRows(false);
    const auto experts = std::ranges::count(parameters, true, &Parameter::expert);
    if (parameters.empty()) {
        form->addRow(makeLabel(QObject::tr("There is nothing to set."), TextStyle::Muted));
    } else if (experts == std::ssize(parameters)) {
        addRows(true);
    } else if (experts > 0) {
        QPushButton *more =
            makeButton(QObject::tr("More settings"), QObject::tr("Settings that seldom need changing"), {},
                       ButtonStyle::Link);
        form->addRow(QString(), more);
        QObject::connect(more, &QPushButton::clicked, widget, [=] {
            addRows(true);
            form->setRowVisible(more, false);
        });
    }
    return widget;
}

QPushButton *makePanelButton(const QString &text, const QString &tip, const std::function<QWidget *()> &make)
{
    QPushButton *button = makeButton(text, tip);
    // An empty menu gives the button its arrow.
    button->setProperty("dropsDown", true);
    button->setMenu(new QMenu(button));
    button->disconnect(SIGNAL(pressed()));
    QObject::connect(button, &QPushButton::pressed, button, [button, make] {
        auto *panel = new QFrame(button, Qt::Popup);
        panel->setAttribute(Qt::WA_DeleteOnClose);
        panel->setAttribute(Qt::WA_NoMouseReplay);
        panel->setProperty("look", "panel");
        auto *layout = new QVBoxLayout(panel);
        layout->setContentsMargins(14, 12, 14, 12);
        layout->setSizeConstraint(QLayout::SetFixedSize);
        layout->addWidget(make());
        layout->activate();
        const QRect screen = button->screen()->availableGeometry();
        const QPoint below = button->mapToGlobal(QPoint(0, button->height() + 2));
        panel->move(std::max(screen.left(), std::min(below.x(), screen.right() - panel->width())),
                    std::max(screen.top(), std::min(below.y(), screen.bottom() - panel->height())));
        panel->show();
        panel->nextInFocusChain()->setFocus();
        button->setDown(false);
    });
    return button;
}

} // namespace hunch
