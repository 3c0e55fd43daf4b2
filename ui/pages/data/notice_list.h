#pragma once

#include "core/base/result.h"

#include <QListWidget>

namespace hunch {

/// What the reader guessed, merged or left out, a sentence each.
class NoticeList : public QListWidget
{
public:
    explicit NoticeList(QWidget *parent = nullptr);

    void setNotices(const Notices &notices);

private:
    Notices m_notices;
};

} // namespace hunch
