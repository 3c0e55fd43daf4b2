#include "ui/shell/installed_files.h"

#include "ui/document/qt_text.h"

#include <QCoreApplication>

namespace hunch {
namespace {

Path installedOrSource(const Path &installedName, const Path &sourceName)
{
    const Path programFolder = toPath(QCoreApplication::applicationDirPath());
    // On Windows the program is at the top of its folder, and not in bin.
    for (const Path &prefix : {programFolder, programFolder.parent_path()}) {
        std::error_code ignored;
        if (Path installed = prefix / "share/hunch" / installedName; is_directory(installed, ignored))
            return installed;
    }
    return HUNCH_SOURCE_DIR / sourceName;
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
