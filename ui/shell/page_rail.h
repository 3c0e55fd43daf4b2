#pragma once

#include <QAbstractButton>
#include <QFrame>

namespace hunch {

struct Study;

/// Of a page by its index among pageEntries().
QKeySequence pageShortcut(int page);

/// The pages at the left, each with a count of what it holds: the numbered steps from cases to a report, and
/// under them, folded until asked for, the pages that look closer.
class PageRail : public QFrame
{
public:
    /// `chosen` gets the index of a page among pageEntries().
    explicit PageRail(const std::function<void(int)> &chosen, QWidget *parent = nullptr);

    void setCurrent(int page);
    void showBadges(const Study &study);
    void setUnfolded(bool unfolded);

private:
    class Item;

    QList<Item *> m_items;
    Item *m_fold;
};

} // namespace hunch
