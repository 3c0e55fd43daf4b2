#include "ui/export/exhibit_files.h"

#include "core/base/files.h"
#include "core/figure/figure_numbers.h"
#include "core/figure/table_text.h"
#include "ui/document/qt_text.h"

#include <QRegularExpression>

namespace hunch {

const std::vector<PrintPreset> &printPresets()
{
    static const std::vector<PrintPreset> presets{{"one-column", "One column (85 mm)", {85, 65}, 7},
                                                  {"medium", "One and a half columns (120 mm)", {120, 85}, 8},
                                                  {"two-column", "Two columns (180 mm)", {180, 110}, 8},
                                                  {"slide", "Slide (16:9)", {254, 143}, 14}};
    return presets;
}

Result<> checkFigureFile(const Path &file)
{
    const std::string type = fileType(file);
    if (type != "png" && type != "svg" && type != "pdf" && type != "csv" && type != "tif" && type != "tiff")
        return failUsage("{}: a figure's file name must end in .png, .tiff, .svg, .pdf or .csv.",
                         file.string());
    return {};
}

Result<> writeFigureFile(const Path &file, const Figure &figure, const PrintStyle &style, const Task &task)
{
    HUNCH_CHECK(checkFigureFile(file));
    const std::string type = fileType(file);
    if (type == "csv")
        return writeTableFile(file, numbersOf(figure));
    HUNCH_TRY(const Drawing drawing, Drawing::of(figure, style, task));
    HUNCH_TRY(const std::string bytes, type == "png"   ? drawing.png()
                                       : type == "svg" ? drawing.svg()
                                       : type == "pdf" ? drawing.pdf()
                                                       : drawing.tiff());
    return writeFile(file, bytes);
}

Result<> writeExhibitFolder(const Path &folder, const std::vector<Exhibit> &exhibits, const PrintStyle &style,
                            const Task &task)
{
    std::error_code problem;
    std::filesystem::create_directories(folder, problem);
    if (problem)
        return fail("{}: the folder cannot be made: {}.", folder.string(), problem.message());
    int figures = 0;
    int tables = 0;
    for (const Exhibit &exhibit : exhibits) {
        HUNCH_CHECK(task.proceed());
        task.report("Exporting", figures + tables, long(exhibits.size()));
        const auto *figure = std::get_if<Figure>(&exhibit);
        const std::string stem =
            fmt::format("{}-{}-{}", figure ? "figure" : "table", figure ? ++figures : ++tables,
                        fileStemOf(titleOf(exhibit)).toStdString());
        for (const char *ending :
             figure ? std::vector{".png", ".svg", ".pdf", ".csv"} : std::vector{".csv", ".md", ".tex"})
            HUNCH_CHECK(figure ? writeFigureFile(folder / (stem + ending), *figure, style, task)
                               : writeTableFile(folder / (stem + ending), std::get<Table>(exhibit)));
    }
    return {};
}

QString fileStemOf(const std::string &title)
{
    const QStringList words =
        toQt(title).toLower().split(QRegularExpression("[^\\p{L}\\p{N}]+"), Qt::SkipEmptyParts);
    return words.isEmpty() ? "untitled" : words.mid(0, 7).join('-').left(60);
}

} // namespace hunch
