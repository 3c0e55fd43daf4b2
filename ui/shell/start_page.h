#pragma once

#include "ui/document/recovery.h"

#include <QScrollArea>

namespace hunch {

struct StartActions {
    std::function<void()> newFromData;
    std::function<void()> newFromClipboard;
    std::function<void()> newFromNothing;
    std::function<void()> chooseProject;
    std::function<void(const Path &)> open;
    std::function<void(const Recoverable &)> recover;
};

/// What the window shows with no project: ways to begin, work to recover, recent projects and the samples.
class StartPage : public QScrollArea
{
public:
    explicit StartPage(const StartActions &actions, QWidget *parent = nullptr);
};

} // namespace hunch
