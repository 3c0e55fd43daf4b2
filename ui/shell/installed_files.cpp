#include "ui/shell/installed_files.h"

#include "ui/document/qt_text.h"

#include <QCoreApplication>

namespace hunch {
namespace {

Path installedOrSource(const Path &installedName, const Path &sourceName)
{
    const Path installed =
        toPath(QCoreApplication::applicationDirPath()).parent_path() / "share/hunch" / installedName;
    std::error_code ignored;
    return std::filesystem::is_directory(installed, ignored) ? installed : HUNCH_SOURCE_DIR / sourceName;
}

} // namespace

Path samplesFolder()
{
    return installedOrSource("samples", "sample_projects");
}

Path manualFolder()
{
    return installedOrSource("docs", "docs");
}

} // namespace hunch
