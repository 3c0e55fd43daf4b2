#pragma once

#include "core/cases/screening/stray_classes.h"
#include "core/table/dataset.h"
#include "ui/pages/further_files.h"

#include <QListWidget>

namespace hunch {

/// What the reader guessed, merged or left out, a sentence each, with a button for each way to overrule it.
class NoticeList : public QListWidget
{
public:
    explicit NoticeList(std::function<void(const Overruling &)> overrule,
                        std::function<void(const StrayMerge &)> merge = {});

    void setNotices(const Notices &notices, const std::vector<Overruling> &overrulings,
                    const std::vector<StrayMerge> &merges = {});

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    struct Offer {
        std::string notice;
        QString text;
        QString tip;
        std::function<void()> take;
    };

    QWidget *makeNoticeRow(const QString &text, const std::vector<std::size_t> &offers);
    void fitRows();

    std::function<void(const Overruling &)> m_overrule;
    std::function<void(const StrayMerge &)> m_merge;
    Notices m_notices;
    std::vector<Offer> m_offers;
};

} // namespace hunch
