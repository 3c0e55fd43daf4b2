#pragma once

#include "core/bayesnet/editing/arcs.h"
#include "ui/controls/hint_banner.h"

namespace hunch {

/// A disagreement with the cases, and the row or arc that it concerns.
struct NetworkHint {
    Disagreement disagreement;
    int node = 0;
    int row = -1;
    std::optional<Arc> arc;

    QString text() const;
};

/// Those that are not dismissed and still have a place in the network, strongest first.
std::vector<NetworkHint> hintsInNetwork(const HintWatcher &watcher, const Project &project);

/// One hint in little room, with its evidence and the two ways to answer it.
class NetworkHintBox : public QFrame
{
public:
    explicit NetworkHintBox(HintWatcher &watcher, QWidget *parent = nullptr);

    /// Null hides the box.
    void showHint(const NetworkHint *hint);

private:
    HintWatcher &m_watcher;
    Disagreement m_shown;
    QLabel *m_text;
    QPushButton *m_accept;
};

} // namespace hunch
