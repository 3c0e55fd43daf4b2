#pragma once

#include "tests/support/places.h"
#include "ui/document/document.h"

#include <QAbstractButton>

namespace hunch {
class MainWindow;
}

namespace hunch::test {

/// Works the real window with mouse and keyboard events. What it cannot find fails the test.
class WindowDriver
{
public:
    WindowDriver();
    ~WindowDriver();

    /// Opens a project as File ▸ Open would, and waits for it.
    void open(const Path &project);
    /// Clicks a sample on the start page, by its file's stem: "splice".
    void openSample(const std::string &name);
    /// Clicks a page of the rail, by id.
    void goTo(const QString &page);

    QWidget &window() const;
    MainWindow &mainWindow() const { return *m_window; }
    Document &document() const;
    const ScratchFolder &scratch() const { return m_scratch; }

    /// Every visible widget of the class, in the window or an open dialog.
    template <typename Widget>
    std::vector<Widget *> findAll() const
    {
        std::vector<Widget *> found;
        for (QWidget *widget : visibleWidgets()) {
            if (auto *match = dynamic_cast<Widget *>(widget))
                found.push_back(match);
        }
        return found;
    }

    /// The first whose text or accessible name is `name`, or simply the first.
    template <typename Widget>
    Widget *find(const QString &name = {}) const
    {
        for (Widget *widget : findAll<Widget>()) {
            if (name.isEmpty() || isNamed(widget, name))
                return widget;
        }
        throw std::runtime_error("No visible widget \"" + name.toStdString() + "\"");
    }

    void click(const QString &buttonText);
    /// Opens a menu of the menu bar, or a button's, and clicks an item.
    void chooseFromMenu(const QString &menu, const QString &item);
    /// Presses the left button, moves in steps and releases.
    void drag(QWidget *widget, QPoint from, QPoint to);
    /// Replaces a field's text and presses Enter.
    void typeInto(QWidget *field, const QString &text);
    /// To the widget with the focus.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Types a path into the open file dialog and accepts it.
    void chooseFile(const Path &file);

    /// Until no job runs.
    void settle();
    /// Until a project is open, as after an import, and then until no job runs.
    void awaitProject();
    bool waitUntil(const std::function<bool()> &condition);
    /// The text of all visible labels and banners.
    std::string visibleText() const;
    /// Saves NAME.png if HUNCH_SCREENSHOTS names a folder.
    void screenshot(const std::string &name);

protected:
    void regainFocus();

private:
    std::vector<QWidget *> visibleWidgets() const;
    static bool isNamed(QWidget *widget, const QString &name);

    ScratchFolder m_scratch;
    std::unique_ptr<MainWindow> m_window;
};

} // namespace hunch::test
