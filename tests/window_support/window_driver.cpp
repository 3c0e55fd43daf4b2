#include "tests/window_support/window_driver.h"

#include "ui/controls/widgets.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QPainter>
#include <QSettings>
#include <QTest>

namespace hunch::test {
namespace {

constexpr int patienceMilliseconds = 180'000;

QString withoutMarks(QString text)
{
    return text.replace("&&", "\n").remove('&').replace('\n', '&').remove(QChar(0x2026));
}

/// The exact text, or else the first that begins with it: "Undo" for "Undo set importance".
QAction *actionNamed(const QWidget &menu, const QString &name)
{
    for (const bool exact : {true, false}) {
        for (QAction *action : menu.actions()) {
            const QString text = withoutMarks(action->text());
            if (exact ? text == withoutMarks(name) : text.startsWith(withoutMarks(name)))
                return action;
        }
    }
    return nullptr;
}

void require(bool condition, const QString &complaint)
{
    if (!condition)
        throw std::runtime_error(complaint.toStdString());
}

} // namespace

WindowDriver::WindowDriver()
{
    QSettings().clear();
    m_window = std::make_unique<MainWindow>();
    m_window->resize(1280, 720);
    m_window->show();
    m_window->activateWindow();
    require(QTest::qWaitForWindowActive(m_window.get(), patienceMilliseconds), "The window did not open");
}

WindowDriver::~WindowDriver() = default;

QWidget &WindowDriver::window() const
{
    return *m_window;
}

Document &WindowDriver::document() const
{
    require(m_window->document(), "No project is open: " + toQt(visibleText()));
    return *m_window->document();
}

void WindowDriver::open(const Path &project)
{
    m_window->openFiles({project});
    settle();
}

void WindowDriver::openSample(const std::string &name)
{
    click("Sample " + toQt(name));
    settle();
}

void WindowDriver::goTo(const QString &page)
{
    auto *item = m_window->findChild<QAbstractButton *>("rail/" + page);
    require(item, "No page " + page);
    if (item->isHidden())
        click("Look closer");
    QTest::mouseClick(item, Qt::LeftButton);
    QApplication::processEvents();
}

std::vector<QWidget *> WindowDriver::visibleWidgets() const
{
    QApplication::processEvents();
    // What is in front comes first.
    std::vector<QWidget *> widgets;
    for (QWidget *top : {QApplication::activePopupWidget(), QApplication::activeModalWidget(), &window()}) {
        if (!top)
            continue;
        for (QWidget *widget : QList{top} + top->findChildren<QWidget *>()) {
            if (widget->isVisible() && std::ranges::count(widgets, widget) == 0)
                widgets.push_back(widget);
        }
    }
    return widgets;
}

bool WindowDriver::isNamed(QWidget *widget, const QString &name)
{
    const auto *button = qobject_cast<QAbstractButton *>(widget);
    const bool isRailItem = widget->objectName().startsWith("rail/");
    return widget->accessibleName() == name ||
           (button && !isRailItem && withoutMarks(button->text()) == withoutMarks(name));
}

void WindowDriver::click(const QString &buttonText)
{
    auto *button = find<QAbstractButton>(buttonText);
    require(button->isEnabled(), buttonText + " is disabled");
    // Near the left edge, where a check box has its box.
    QTest::mouseClick(button, Qt::LeftButton, {},
                      QPoint(std::min(8, button->width() / 2), button->height() / 2));
    QApplication::processEvents();
}

void WindowDriver::chooseFromMenu(const QString &menu, const QString &item)
{
    QMenuBar *bar = m_window->menuBar();
    const QAction *title = actionNamed(*bar, menu);
    if (title && withoutMarks(title->text()) == menu)
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->actionGeometry(actionNamed(*bar, menu)).center());
    else
        click(menu);
    auto *open = qobject_cast<QMenu *>(QApplication::activePopupWidget());
    require(open, "No menu opened for " + menu);
    QAction *action = actionNamed(*open, item);
    require(action && action->isEnabled(), "No enabled item " + item + " in " + menu);
    open->setActiveAction(action);
    QTest::keyClick(open, Qt::Key_Return);
    QApplication::processEvents();
}

void WindowDriver::drag(QWidget *widget, QPoint from, QPoint to)
{
    constexpr int steps = 8;
    QTest::mousePress(widget, Qt::LeftButton, {}, from);
    for (int step = 1; step <= steps; ++step) {
        const QPoint at = from + (to - from) * step / steps;
        QMouseEvent move(QEvent::MouseMove, at, widget->mapToGlobal(at), Qt::NoButton, Qt::LeftButton, {});
        QApplication::sendEvent(widget, &move);
        QApplication::processEvents();
    }
    QTest::mouseRelease(widget, Qt::LeftButton, {}, to);
    QApplication::processEvents();
}

void WindowDriver::typeInto(QWidget *field, const QString &text)
{
    field->setFocus();
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    if (text.isEmpty())
        QTest::keyClick(field, Qt::Key_Delete);
    // QTest's own typing knows only ASCII.
    for (const QChar letter : text)
        QTest::sendKeyEvent(QTest::Click, field, Qt::Key_unknown, QString(letter), {});
    QTest::keyClick(field, Qt::Key_Return);
    QApplication::processEvents();
}

void WindowDriver::regainFocus()
{
    // With no window manager, nothing gives the focus back after a dialog.
    if (!QApplication::activePopupWidget() && !QApplication::activeModalWidget() &&
        !m_window->isActiveWindow()) {
        m_window->activateWindow();
        require(QTest::qWaitForWindowActive(m_window.get(), patienceMilliseconds),
                "The window did not get the focus back");
    }
}

void WindowDriver::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    regainFocus();
    QTest::keyClick(QApplication::focusWidget() ? QApplication::focusWidget() : &window(), key, modifiers);
    QApplication::processEvents();
}

void WindowDriver::chooseFile(const Path &file)
{
    require(waitUntil([&] { return !findAll<QFileDialog>().empty(); }), "No file dialog opened");
    auto *name = find<QFileDialog>()->findChild<QLineEdit *>("fileNameEdit");
    name->setText(pathToQt(file));
    QTest::keyClick(name, Qt::Key_Return);
    QApplication::processEvents();
}

bool WindowDriver::waitUntil(const std::function<bool()> &condition)
{
    return QTest::qWaitFor(condition, patienceMilliseconds);
}

void WindowDriver::settle()
{
    // Several times in a row, since one job's end may queue the start of the next.
    int calmTurns = 0;
    require(waitUntil([&] { return (calmTurns = m_window->isIdle() ? calmTurns + 1 : 0) > 2; }),
            "A job did not end");
}

void WindowDriver::awaitProject()
{
    require(waitUntil([this] { return m_window->document() != nullptr; }), "No project opened");
    settle();
}

std::string WindowDriver::visibleText() const
{
    QStringList texts;
    for (QWidget *widget : visibleWidgets()) {
        if (const auto *banner = dynamic_cast<Banner *>(widget))
            texts << banner->text();
        else if (const auto *label = qobject_cast<QLabel *>(widget);
                 label && !dynamic_cast<Banner *>(label->parent()))
            texts << label->text();
    }
    return texts.join('\n').toStdString();
}

void WindowDriver::screenshot(const std::string &name)
{
    const QString folder = qEnvironmentVariable("HUNCH_SCREENSHOTS");
    if (folder.isEmpty())
        return;
    QTest::qWait(100);
    QPixmap picture = m_window->grab();
    for (QWidget *front : {QApplication::activeModalWidget(), QApplication::activePopupWidget()}) {
        if (!front)
            continue;
        const QPoint centred = m_window->rect().center() - front->rect().center();
        const QPoint at = front->isModal() ? centred : m_window->mapFromGlobal(front->pos());
        QPainter painter(&picture);
        painter.fillRect(m_window->rect(), QColor(0, 0, 0, front->isModal() ? 70 : 0));
        painter.drawPixmap(at, front->grab());
    }
    QDir().mkpath(folder);
    require(picture.save(folder + "/" + toQt(name) + ".png"), "Cannot save the screenshot");
}

} // namespace hunch::test
