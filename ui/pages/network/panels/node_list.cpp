#include "ui/pages/network/panels/node_list.h"

#include "ui/pages/network/network_session.h"

namespace hunch {

NodeList::NodeList(NetworkSession &session) : m_session(session)
{
    described(this, tr("Nodes"), tr("Choose a node to see it with its arcs and neighbours."));
    setFixedWidth(150);
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&session, &NetworkSession::changed, this, &NodeList::refresh);
    connect(this, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem *item) {
        if (item)
            emit m_session.placeWanted(item->data(Qt::UserRole).toInt(), -1);
    });
}

void NodeList::refresh()
{
    const QSignalBlocker quiet(this);
    if (std::exchange(m_names, m_session.network().nodeNames()) != m_names) {
        clear();
        std::multimap<QString, int> byName;
        for (int node = 0; node < std::ssize(m_names); ++node)
            byName.emplace(toQt(m_names[node]).toCaseFolded(), node);
        for (const auto &[key, node] : byName)
            (new QListWidgetItem(toQt(m_names[node]), this))->setData(Qt::UserRole, node);
    }
    for (int row = 0; row < count(); ++row) {
        if (item(row)->data(Qt::UserRole) == m_session.node())
            setCurrentRow(row);
    }
}

} // namespace hunch
