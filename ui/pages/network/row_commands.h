#pragma once

#include <QObject>

class QAction;
class QMenu;

namespace hunch {

class NetworkSession;
class NodeTableView;
struct RowChoice;

/// What can be done to the chosen rows of a table, by key and by menu.
class RowCommands : public QObject
{
public:
    RowCommands(NetworkSession &session, NodeTableView &view);

    /// While the table shows causes, all rows.
    RowChoice choice() const;
    void fillMenu(QMenu &menu);

private:
    QAction *addShortcut(const QString &text, const QKeySequence &keys, void (RowCommands::*run)());
    bool showsCauses() const;
    void fillSelectMenu(QMenu &menu);
    void fillConfidenceMenu(QMenu &menu);
    void copy();
    void paste();
    void fillDown();
    void fillUnfilled();
    void clear();

    NetworkSession &m_session;
    NodeTableView &m_view;
    QList<QAction *> m_shortcuts;
};

} // namespace hunch
