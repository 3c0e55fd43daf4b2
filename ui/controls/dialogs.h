#pragma once

#include "core/base/path.h"

#include <QString>

#include <functional>
#include <vector>

class QWidget;

namespace hunch {

// No dialog runs an event loop of its own: each opens, returns, and calls back if the user accepts.
// Filters are Qt's: "Tables (*.csv *.xlsx);;All files (*)".

/// For every format of cases.
QString dataFileFilter();

void askFileToOpen(QWidget *parent, const QString &title, const QString &filters,
                   const std::function<void(const Path &)> &chosen);
void askFilesToOpen(QWidget *parent, const QString &title, const QString &filters,
                    const std::function<void(const std::vector<Path> &)> &chosen);
/// A name typed without an ending gets that of the chosen filter.
void askFileToSave(QWidget *parent, const QString &title, const QString &filters,
                   const QString &suggestedName, const std::function<void(const Path &)> &chosen);
void askFolder(QWidget *parent, const QString &title, const std::function<void(const Path &)> &chosen);

struct Answer {
    QString text;
    std::function<void()> chosen;
};

/// A question with a button for each answer, the first the default, and Cancel.
void askQuestion(QWidget *parent, const QString &question, const QString &detail,
                 const std::vector<Answer> &answers);
void askText(QWidget *parent, const QString &title, const QString &label, const QString &text,
             const std::function<void(const QString &)> &entered);

} // namespace hunch
