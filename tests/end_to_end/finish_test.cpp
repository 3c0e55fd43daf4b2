#include "tests/window_support/window_driver.h"
#include "ui/pages/page.h"
#include "ui/theme/theme.h"

#include <QAbstractSpinBox>
#include <QComboBox>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QSlider>
#include <gtest/gtest.h>

namespace hunch::test {
namespace {

bool isControl(QWidget *widget)
{
    const bool isPart =
        qobject_cast<QComboBox *>(widget->parent()) || qobject_cast<QAbstractSpinBox *>(widget->parent());
    return !isPart && (qobject_cast<QPushButton *>(widget) || qobject_cast<QLineEdit *>(widget) ||
                       qobject_cast<QComboBox *>(widget) || qobject_cast<QAbstractSpinBox *>(widget) ||
                       qobject_cast<QSlider *>(widget) || widget->inherits("QCheckBox"));
}

void expectFinished(WindowDriver &user)
{
    EXPECT_EQ(user.window().size(), QSize(1280, 720));
    for (const QScrollArea *area : user.findAll<QScrollArea>()) {
        if (area->objectName() == "page area") {
            EXPECT_EQ(area->horizontalScrollBar()->maximum(), 0) << "the page needs a wider window";
            EXPECT_EQ(area->verticalScrollBar()->maximum(), 0) << "the page needs a higher window";
        }
    }
    for (QWidget *widget : user.findAll<QWidget>()) {
        if (!isControl(widget))
            continue;
        const auto *button = qobject_cast<QAbstractButton *>(widget);
        const std::string name = (widget->accessibleName() + (button ? button->text() : "")).toStdString();
        EXPECT_FALSE(name.empty()) << "a " << widget->metaObject()->className() << " has no name";
        EXPECT_FALSE(widget->toolTip().isEmpty()) << name << " has no tooltip";
        const bool reachedByArrows = button && button->autoExclusive();
        EXPECT_TRUE((widget->focusPolicy() & Qt::TabFocus) || reachedByArrows)
            << name << " is out of the keyboard's reach";
        if (button) {
            EXPECT_GE(button->width(), button->fontMetrics().horizontalAdvance(button->text()))
                << name << " is clipped";
        }
    }
}

void visitEveryPage(WindowDriver &user, const std::string &state)
{
    for (const PageEntry &page : pageEntries()) {
        SCOPED_TRACE(page.id.toStdString());
        user.goTo(page.id);
        expectFinished(user);
        user.settle();
        expectFinished(user);
        user.screenshot(state + "-" + page.id.toStdString());
    }
}

TEST(Finish, EveryControlOfAnEmptyProjectIsNamedExplainedAndInReach)
{
    WindowDriver user;
    expectFinished(user);
    user.click("Draw a network first");
    user.settle();
    visitEveryPage(user, "empty");
}

TEST(Finish, SoIsEveryControlOfASampleInTheDark)
{
    WindowDriver user;
    applyTheme(true);
    user.openSample("nodules");
    visitEveryPage(user, "dark");
    applyTheme(false);
}

} // namespace
} // namespace hunch::test
