#include "core/project/project_file.h"
#include "tests/support/results.h"
#include "tests/window_support/window_driver.h"
#include "ui/pages/page.h"

#include <QAbstractScrollArea>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QScrollArea>
#include <QTest>
#include <QUndoStack>

namespace hunch {
namespace {

/// A user who clicks, drags and types at random, and never waits for a job.
class Monkey
{
public:
    Monkey(test::WindowDriver &user, Seed seed) : m_user(user), m_random(seed) {}

    void act()
    {
        if (QWidget *front = QApplication::activePopupWidget() ? QApplication::activePopupWidget()
                                                               : QApplication::activeModalWidget())
            return answer(front);
        const int die = m_random.below(100);
        if (die < 8)
            m_user.press(Qt::Key_Z, Qt::ControlModifier);
        else if (die < 11)
            m_user.press(Qt::Key_Y, Qt::ControlModifier);
        else if (die < 22)
            m_user.press(Qt::Key_Period, Qt::ControlModifier);
        else
            touchSomethingIn(m_user.find<Page>());
    }

    void closeWhatIsOpen()
    {
        while (QWidget *front = QApplication::activePopupWidget() ? QApplication::activePopupWidget()
                                                                  : QApplication::activeModalWidget()) {
            front->close();
            QApplication::processEvents();
        }
    }

private:
    template <typename Items>
    const typename Items::value_type &anyOf(const Items &items)
    {
        return items[m_random.below(int(items.size()))];
    }

    QPoint anyPointOf(const QWidget *widget)
    {
        return {m_random.below(widget->width()), m_random.below(widget->height())};
    }

    void answer(QWidget *front)
    {
        auto *menu = qobject_cast<QMenu *>(front);
        if (qobject_cast<QFileDialog *>(front) || m_random.below(3) == 0 || (menu && menu->isEmpty())) {
            front->close();
        } else if (menu) {
            menu->setActiveAction(anyOf(menu->actions()));
            QTest::keyClick(menu, Qt::Key_Return);
        } else {
            touchSomethingIn(front);
        }
        QApplication::processEvents();
    }

    void touchSomethingIn(QWidget *area)
    {
        QList<QWidget *> controls = area->findChildren<QWidget *>();
        controls.removeIf([](QWidget *widget) {
            return !widget->isVisible() || !widget->isEnabled() || widget->focusPolicy() == Qt::NoFocus ||
                   qobject_cast<QScrollArea *>(widget);
        });
        if (controls.isEmpty())
            return;
        QWidget *control = anyOf(controls);
        if (qobject_cast<QAbstractButton *>(control))
            QTest::mouseClick(control, Qt::LeftButton, {}, {6, control->height() / 2});
        else if (qobject_cast<QLineEdit *>(control))
            m_user.typeInto(
                control, anyOf(QStringList{"", "0", "1", "3", "12", "0.5", "-1", "1e99", "<b>größe", "2,3"}));
        else if (auto *view = qobject_cast<QAbstractScrollArea *>(control))
            workIn(view, view->viewport());
        else
            workIn(control, control);
        QApplication::processEvents();
    }

    void workIn(QWidget *control, QWidget *surface)
    {
        const int die = m_random.below(4);
        if (die == 0 && !qobject_cast<QComboBox *>(control)) {
            m_user.drag(surface, anyPointOf(surface), anyPointOf(surface));
        } else if (die == 1) {
            QTest::mouseDClick(surface, Qt::LeftButton, {}, anyPointOf(surface));
        } else {
            control->setFocus();
            QTest::keyClick(control, anyOf(std::array{Qt::Key_Down, Qt::Key_Up, Qt::Key_Left, Qt::Key_Right,
                                                      Qt::Key_Delete, Qt::Key_Space, Qt::Key_Return,
                                                      Qt::Key_5, Qt::Key_Escape}));
        }
    }

    test::WindowDriver &m_user;
    Random m_random;
};

class RandomSession : public testing::TestWithParam<const char *>
{
};

TEST_P(RandomSession, NeverCrashesAndUndoingEverythingGivesTheStartingProject)
{
    constexpr int actionsOnPage = 40;
    test::WindowDriver user;
    const Seed seed = Seed{unsigned(qEnvironmentVariableIntValue("HUNCH_MONKEY_SEED"))}.child(GetParam());
    Monkey monkey(user, seed);
    user.openSample(GetParam());
    const Project start = user.document().project();
    for (const int page : Random(seed.child("pages")).permutation(int(pageEntries().size()))) {
        user.goTo(pageEntries()[page].id);
        for (int action = 0; action < actionsOnPage; ++action)
            monkey.act();
        monkey.closeWhatIsOpen();
    }
    user.goTo("data");
    ASSERT_TRUE(user.waitUntil([&] { return !user.document().isEditing(); }));
    const Project reached = user.document().project();
    Project reopened = test::valueOf(parseProject(projectText(reached, {}, "/"), "/")).project;
    // Whose view is on show is not saved.
    reopened.knowledge.editedAuthor = reached.knowledge.editedAuthor;
    EXPECT_TRUE(reopened == reached);

    EXPECT_GT(user.document().undoStack().count(), 0);
    while (user.document().undoStack().canUndo())
        user.chooseFromMenu("Edit", "Undo");
    EXPECT_TRUE(user.document().project() == start);

    // Closed with a job still running.
    user.goTo("compare");
    user.press(Qt::Key_R, Qt::ControlModifier);
    user.chooseFromMenu("File", "Close project");
    if (QApplication::activeModalWidget())
        user.click("Don't save");
    user.settle();
}

INSTANTIATE_TEST_SUITE_P(Samples, RandomSession,
                         testing::Values("promoters", "ovarian", "nodules", "liver-survival", "body-fat"));

} // namespace
} // namespace hunch
