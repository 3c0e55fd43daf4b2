#pragma once

#include "core/bayesnet/network.h"
#include "tests/window_support/window_driver.h"

namespace hunch {
class NetworkCanvas;
class NodeTableView;
} // namespace hunch

namespace hunch::test {

/// The window on its Network page. Nodes are found by name.
class NetworkDriver : public WindowDriver
{
public:
    /// A project that has this network and no data.
    void openNetwork(const Network &network);
    void openOvarian();

    const Network &network() const { return *document().project().knowledge.edited<Network>(); }
    int indexOf(const std::string &name) const { return network().findNode(name).value(); }
    const Node &node(const std::string &name) const { return network().nodes[indexOf(name)]; }
    NetworkCanvas &canvas() const;
    NodeTableView &table() const;
    /// Waits for inference.
    double belief(const std::string &name, int state);

    /// To the widget with the focus, whichever that is after each key. '\n' is Enter.
    void type(const QString &keys);
    QPoint titleOf(const std::string &name) const;
    void clickNode(const std::string &name);
    void clickState(const std::string &name, int state);
    void dragArc(const std::string &parent, const std::string &child);
    void clickCell(int row, int column, Qt::KeyboardModifiers modifiers = {});
};

} // namespace hunch::test
