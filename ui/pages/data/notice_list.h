#pragma once

#include "core/table/dataset.h"
#include "ui/pages/further_files.h"

#include <QListWidget>

namespace hunch {

/// What the reader guessed, merged or left out, a sentence each, with a button for each way to overrule it.
class NoticeList : public QListWidget
{
public:
    explicit NoticeList(std::function<void(const Overruling &)> overrule, QWidget *parent = nullptr);

    void setNotices(const Notices &notices, std::vector<Overruling> overrulings);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    QWidget *makeNoticeRow(const QString &text, const std::vector<std::size_t> &overrulings);
    void fitRows();

    std::function<void(const Overruling &)> m_overrule;
    Notices m_notices;
    std::vector<Overruling> m_overrulings;
};

} // namespace hunch
