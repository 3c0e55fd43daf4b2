#include "ui/pages/page.h"

namespace hunch {

// Declares the function that a page's folder defines, and calls it.
#define HUNCH_PAGE(declaration)                                                                              \
    extern PageEntry declaration();                                                                          \
    pages.push_back(declaration())

static std::vector<PageEntry> declarePages()
{
    std::vector<PageEntry> pages;
    HUNCH_PAGE(dataPage);
    HUNCH_PAGE(importancePage);
    HUNCH_PAGE(rulesPage);
    HUNCH_PAGE(equationsPage);
    HUNCH_PAGE(networkPage);
    HUNCH_PAGE(modelPage);
    HUNCH_PAGE(predictPage);
    HUNCH_PAGE(reportPage);
    HUNCH_PAGE(comparePage);
    HUNCH_PAGE(auditPage);
    HUNCH_PAGE(trainPage);
    HUNCH_PAGE(priorPage);
    return pages;
}

const std::vector<PageEntry> &pageEntries()
{
    static const std::vector<PageEntry> pages = declarePages();
    return pages;
}

} // namespace hunch
