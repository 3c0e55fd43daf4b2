#pragma once

#include "ui/pages/network/network_session.h"

namespace hunch {

/// A panel of the Network page, refreshed when it is shown and whenever the session changes.
template <typename Widget>
class SessionPanel : public Widget
{
protected:
    explicit SessionPanel(NetworkSession &session) : m_session(session)
    {
        QObject::connect(&session, &NetworkSession::changed, this, [this] { refresh(); });
    }

    virtual void refresh() = 0;

    void showEvent(QShowEvent *event) override
    {
        Widget::showEvent(event);
        // A panel is shown before its page is.
        m_session.follow();
        refresh();
    }

    NetworkSession &m_session;
};

} // namespace hunch
