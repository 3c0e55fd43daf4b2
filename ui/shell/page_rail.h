#pragma once

#include <QAbstractButton>
#include <QFrame>

namespace hunch {

struct Study;

/// The list of pages at the left, by section, each with a count of what it holds.
class PageRail : public QFrame
{
public:
    /// `chosen` gets the index of a page among pageEntries().
    explicit PageRail(const std::function<void(int)> &chosen, QWidget *parent = nullptr);

    void setCurrent(int page);
    void showBadges(const Study &study);

private:
    class Item;

    QList<Item *> m_items;
};

} // namespace hunch
