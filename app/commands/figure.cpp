#include "app/figure_option.h"
#include "app/project_options.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "core/workflow/analyses.h"

namespace hunch {

/// Those that --series names, in its order; the others are hidden.
static Result<std::vector<SeriesStyle>> seriesAsked(const Invocation &call, std::vector<SeriesStyle> entries)
{
    const auto names = transformed(entries, &SeriesStyle::name);
    std::vector<SeriesStyle> chosen;
    for (const std::string &text : call.texts("--series")) {
        // A name may hold an equals sign itself.
        const std::size_t sign = findName(names, text) ? std::string::npos : text.rfind('=');
        const auto index = findName(names, trimmed(std::string_view(text).substr(0, sign)));
        if (!index)
            return failUsage("--series {}: the figure has no such series. It has {}.", text,
                             names.empty() ? "none with a name" : joinList(names, "; "));
        chosen.push_back(
            {names[*index], sign == std::string::npos ? "" : std::string(trimmed(text.substr(sign + 1)))});
    }
    for (SeriesStyle &entry : entries) {
        entry.hidden = true;
        if (std::ranges::count(chosen, entry.name, &SeriesStyle::name) == 0)
            chosen.push_back(entry);
    }
    return chosen;
}

static Result<> readAxisOptions(const Invocation &call, const std::string &prefix, const Axis &axis,
                                AxisStyle &style)
{
    if (call.has(prefix + "-label"))
        style.label = call.text(prefix + "-label");
    const std::string option = prefix + "-range";
    if (!call.has(option))
        return {};
    const std::string range = call.text(option);
    const std::size_t colon = range.find(':');
    const auto from = parseAxisEnd(axis, range.substr(0, colon));
    const auto to = parseAxisEnd(axis, range.substr(colon + 1));
    if (colon == std::string::npos || !from || !to)
        return failUsage("{} {}: give two ends, such as 0:50. Either may be left out.", option, range);
    style.minimum = *from;
    style.maximum = *to;
    const Result<> sound = checkRange(axis, style);
    return sound ? sound : failAt(option, sound.error());
}

static Result<FigureStyle> styleAsked(const Invocation &call, const Figure &figure, FigureStyle style)
{
    if (call.has("--series")) {
        HUNCH_TRY(style.series, seriesAsked(call, seriesStyles(figure, style)));
    }
    HUNCH_CHECK(readAxisOptions(call, "--x", figure.x, style.x));
    HUNCH_CHECK(readAxisOptions(call, "--y", figure.y, style.y));
    if (call.has("--bands")) {
        if (call.text("--bands") != "on" && call.text("--bands") != "off")
            return failUsage("--bands {}: give on or off.", call.text("--bands"));
        style.bands = call.text("--bands") == "on";
    }
    return style;
}

static Result<> runFigure(const Invocation &call)
{
    HUNCH_CHECK(checkFigureOptions(call));
    HUNCH_TRY(const OpenedProject opened, openProjectArgument(call));
    const FigureRecipe recipe{call.text("--view")};
    HUNCH_TRY(const Exhibit exhibit, makeExhibit({opened.study, *opened.results, call.task(), recipe}));
    const auto *figure = std::get_if<Figure>(&exhibit);
    if (!figure)
        return failUsage("\"{}\" is a table, and only figures have a style.", recipe.id);
    const FigureStyle kept =
        call.has("--reset") ? FigureStyle() : styleOf(opened.study.project.report, recipe);
    HUNCH_TRY(const FigureStyle style, styleAsked(call, *figure, kept));
    HUNCH_CHECK(writeFigureIfAsked(call, styled(*figure, style)));
    if (call.has("--keep-style")) {
        HUNCH_TRY(ProjectFile file, readProject(call.text("PROJECT")));
        keepStyle(file.project.report, recipe, style);
        HUNCH_CHECK(writeProject(call.text("PROJECT"), file.project, file.record));
    }
    Json series = Json::array();
    std::string text = figure->title + "\n";
    for (const SeriesStyle &entry : seriesStyles(*figure, style)) {
        series.push_back({{"name", entry.name}, {"shownAs", entry.shownAs}, {"hidden", entry.hidden}});
        text += fmt::format("  {}{}\n", entry.name,
                            entry.hidden            ? ": hidden"
                            : entry.shownAs.empty() ? ""
                                                    : ": shown as " + entry.shownAs);
    }
    call.printAnswer({{"title", figure->title}, {"series", series}}, text);
    return {};
}

Command figureCommand()
{
    return {"figure", "Draw a figure with your choice of series, labels and ranges, and keep that choice",
            withProjectOptions(withFigureOptions(
                {{.name = "--view",
                  .valueName = "ID",
                  .help = "The figure, such as roc or network",
                  .required = true},
                 {"--series", "NAME[=NEW]", "Show only these series, in this order, under these names",
                  Arity::Many},
                 {"--x-label", "TEXT", "The label of the x axis"},
                 {"--y-label", "TEXT", "The label of the y axis"},
                 {"--x-range", "FROM:TO", "The ends of the x axis, as its ticks read"},
                 {"--y-range", "FROM:TO", "The ends of the y axis"},
                 {"--bands", "on|off", "Intervals around lines; by default, of at most two"},
                 {"--reset", "", "Start from the figure as it is made, not from the kept style", Arity::Flag},
                 {"--keep-style", "", "Keep the style in the project, for pages, exports and the report",
                  Arity::Flag}})),
            runFigure};
}

} // namespace hunch
