#pragma once

#include "ui/controls/hint_banner.h"

namespace hunch {

/// Every disagreement, strongest first, each with its evidence and what can be done about it.
class HintListCard : public Card
{
public:
    HintListCard(Document &document, QWidget *page);

private:
    void showHints();
    QWidget *makeEntry(const Disagreement &hint);
    void fillMenu(QMenu &menu);

    Document &m_document;
    HintWatcher *m_watcher;
    QVBoxLayout *m_entries;
    QLabel *m_tests;
};

} // namespace hunch
