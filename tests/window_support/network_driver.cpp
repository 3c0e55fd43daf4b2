#include "tests/window_support/network_driver.h"

#include "core/project/project_file.h"
#include "tests/support/results.h"
#include "ui/graph/network_canvas.h"
#include "ui/pages/network/node_table_view.h"

#include <QApplication>
#include <QTest>

namespace hunch::test {

void NetworkDriver::openNetwork(const Network &network)
{
    Project project;
    project.knowledge.setEdited(network);
    valueOf(writeProject(scratch() / "network.hunch", project, {}));
    open(scratch() / "network.hunch");
    goTo("network");
    settle();
}

void NetworkDriver::openOvarian()
{
    openSample("ovarian");
    goTo("network");
    settle();
}

NetworkCanvas &NetworkDriver::canvas() const
{
    return *find<NetworkCanvas>();
}

NodeTableView &NetworkDriver::table() const
{
    return *find<NodeTableView>();
}

double NetworkDriver::belief(const std::string &name, int state)
{
    settle();
    return canvas().contents().beliefs.at(indexOf(name)).at(state);
}

void NetworkDriver::type(const QString &keys)
{
    for (const QChar key : keys) {
        if (key == '\n')
            press(Qt::Key_Return);
        else if (key == '\t')
            press(Qt::Key_Tab);
        else
            QTest::keyClick(window().focusWidget(), key.toLatin1());
        QApplication::processEvents();
    }
}

QPoint NetworkDriver::titleOf(const std::string &name) const
{
    const QRect area = canvas().areaOfNode(indexOf(name));
    return {area.center().x(), area.top() + area.height() / 6};
}

void NetworkDriver::clickNode(const std::string &name)
{
    regainFocus();
    QTest::mouseClick(canvas().viewport(), Qt::LeftButton, {}, titleOf(name));
}

void NetworkDriver::clickState(const std::string &name, int state)
{
    QTest::mouseClick(canvas().viewport(), Qt::LeftButton, {},
                      canvas().areaOfState(indexOf(name), state).center());
}

void NetworkDriver::dragArc(const std::string &parent, const std::string &child)
{
    const QRect from = canvas().areaOfNode(indexOf(parent));
    drag(canvas().viewport(), {from.center().x(), from.bottom()},
         canvas().areaOfNode(indexOf(child)).center());
}

void NetworkDriver::clickCell(int row, int column, Qt::KeyboardModifiers modifiers)
{
    const QModelIndex cell = table().model()->index(row, column);
    table().scrollTo(cell);
    QTest::mouseClick(table().viewport(), Qt::LeftButton, modifiers, table().visualRect(cell).center());
}

} // namespace hunch::test
