#include "ui/shell/recent_projects.h"

#include "ui/document/qt_text.h"

#include <QFileInfo>
#include <QSettings>

namespace hunch {

std::vector<Path> recentProjects()
{
    std::vector<Path> files;
    for (const QString &file : QSettings().value("recent").toStringList()) {
        if (QFileInfo::exists(file))
            files.push_back(toPath(file));
    }
    return files;
}

void rememberProject(const Path &file)
{
    constexpr int mostRemembered = 8;
    QSettings settings;
    QStringList files = settings.value("recent").toStringList();
    files.removeAll(pathToQt(file));
    files.prepend(pathToQt(file));
    settings.setValue("recent", files.mid(0, mostRemembered));
}

} // namespace hunch
