#include "app/figure_option.h"

#include "app/output_guard.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/figure/figure_numbers.h"
#include "ui/export/exhibit_files.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QLoggingCategory>
#include <QSysInfo>

#include <clocale>

namespace hunch {

std::vector<Option> withPrintOptions(std::vector<Option> own)
{
    own.insert(own.end(),
               {{"--figure-size", "SIZE",
                 "one-column, medium (the default), two-column, slide, or such as 85x60mm or 7x4in"},
                {"--dpi", "N", "Dots per inch of a PNG or TIFF (300)"},
                {"--font-size", "POINTS", "The size of a figure's labels (8)"},
                {"--greyscale", "", "Tell lines and points apart by dashes and shapes", Arity::Flag}});
    return own;
}

std::vector<Option> withFigureOptions(std::vector<Option> own)
{
    own.push_back(
        {"--figure", "FILE", "Draw the result as .png, .tiff, .svg or .pdf, or write its numbers as .csv"});
    own.push_back({"--figure-title", "TEXT", "Another title for the figure; \"\" for none"});
    return withPrintOptions(std::move(own));
}

static Result<QSizeF> parseFigureSize(const std::string &text)
{
    const std::string size = foldCase(trimmed(text));
    const bool inches = size.ends_with("in");
    const auto sides = splitList(size.substr(0, size.size() - (inches || size.ends_with("mm") ? 2 : 0)), 'x');
    const auto side = [&](int i) {
        return parseNumber(sides[i]).value_or(0) * (inches ? millimetresPerInch : 1);
    };
    const auto [least, most] = printSizeRange;
    if (sides.size() != 2 || std::min(side(0), side(1)) < least || std::max(side(0), side(1)) > most)
        return failUsage(
            "--figure-size {}: give one-column, medium, two-column, slide, or a width and height of "
            "{} to {} mm, such as 85x60mm or 7x4in.",
            text, least, most);
    return QSizeF(side(0), side(1));
}

Result<PrintStyle> printStyleOf(const Invocation &call)
{
    PrintStyle style{.greyscale = call.has("--greyscale")};
    const std::string size = call.text("--figure-size");
    if (const auto preset = std::ranges::find(printPresets(), size, &PrintPreset::id);
        preset != printPresets().end()) {
        style.millimetres = preset->millimetres;
        style.fontPoints = preset->fontPoints;
    } else if (call.has("--figure-size")) {
        HUNCH_TRY(style.millimetres, parseFigureSize(size));
    }
    HUNCH_TRY(const auto resolution,
              call.integer("--dpi", printResolutionRange.first, printResolutionRange.second));
    style.dotsPerInch = int(resolution.value_or(style.dotsPerInch));
    if (call.has("--font-size"))
        style.fontPoints = parseNumber(call.text("--font-size")).value_or(0);
    if (const auto [least, most] = printFontRange; style.fontPoints < least || style.fontPoints > most)
        return failUsage("--font-size {}: give a size of {} to {} points.", call.text("--font-size"), least,
                         most);
    return style;
}

Result<> checkFigureOptions(const Invocation &call)
{
    HUNCH_CHECK(printStyleOf(call));
    if (!call.has("--figure"))
        return {};
    return checkFigureFile(call.text("--figure"));
}

Result<> drawWithoutDisplay(const std::function<Result<>()> &work)
{
    // Windows needs no display, and its fonts are known only to its own platform.
    if (QSysInfo::kernelType() != "winnt")
        qputenv("QT_QPA_PLATFORM", "offscreen");
    // A desktop's theme plug-in would look for its display.
    qunsetenv("QT_QPA_PLATFORMTHEME");
    QApplication::setDesktopSettingsAware(false);
    // Such as that there is no runtime folder, as on any server.
    QLoggingCategory::setFilterRules("*.warning=false");
    int count = 0;
    const QApplication application(count, nullptr);
    std::setlocale(LC_NUMERIC, "C");
    applyTheme(false);
    return work();
}

Result<> writeFigureIfAsked(const Invocation &call, const Figure &figure)
{
    if (!call.has("--figure"))
        return {};
    HUNCH_TRY(const PrintStyle style, printStyleOf(call));
    if (fileType(call.text("--figure")) == "csv")
        HUNCH_CHECK(checkReplacesResults(call, call.text("--figure"), numbersOf(figure)));
    Figure titled = figure;
    if (call.has("--figure-title"))
        titled.title = call.text("--figure-title");
    return drawWithoutDisplay([&] { return writeFigureFile(call.text("--figure"), titled, style); });
}

} // namespace hunch
