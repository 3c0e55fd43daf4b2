#pragma once

#include <QListWidget>

namespace hunch {

class NetworkSession;

/// The nodes by name. Choosing one goes to it.
class NodeList : public QListWidget
{
public:
    explicit NodeList(NetworkSession &session);

private:
    void refresh();

    NetworkSession &m_session;
    std::vector<std::string> m_names;
};

} // namespace hunch
