#include "core/figure/figure_style.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/figure/figure.h"

#include <limits>
#include <map>
#include <utility>

namespace hunch {
namespace {

const std::string &stemOf(const Series &series)
{
    return series.stem.empty() ? series.name : series.stem;
}

bool liesInRows(const Series &series)
{
    return series.mark == Mark::Intervals || series.mark == Mark::LyingBars;
}

/// As in a forest plot, where a row is what a series is elsewhere.
bool hasRowsToStyle(const Figure &figure)
{
    constexpr std::size_t mostRows = 100;
    return figure.y.categories.size() <= mostRows && std::ranges::any_of(figure.series, liesInRows);
}

/// A row that starts with a space stands under a heading, which is the last row that does not.
struct NamedRow {
    int place = 0;
    std::string heading;
    std::string text;

    std::string name() const { return heading + text; }
};

/// Without the headings.
std::vector<NamedRow> namedRows(const Figure &figure)
{
    std::vector<NamedRow> rows;
    for (int place = 0; const std::string &text : figure.y.categories) {
        std::string heading;
        if (text.starts_with(' ') && !rows.empty()) {
            heading = rows.back().heading;
            if (heading.empty() && rows.back().text.ends_with(':')) {
                heading = rows.back().text;
                rows.pop_back();
            }
        }
        rows.push_back({place++, heading, text});
    }
    return rows;
}

const SeriesStyle *entryFor(const FigureStyle &style, const std::string &name)
{
    const auto found = std::ranges::find(style.series, name, &SeriesStyle::name);
    return name.empty() || found == style.series.end() ? nullptr : &*found;
}

/// The indices of the names that are shown. Unnamed series, such as a diagonal, stay behind the others.
std::vector<int> shownInOrder(const std::vector<std::string> &names, const FigureStyle &style)
{
    std::vector<int> order = indicesBelow(names.size());
    if (std::ranges::none_of(names, [&](const std::string &name) { return entryFor(style, name); }))
        return order;
    std::erase_if(order, [&](int index) {
        const SeriesStyle *entry = entryFor(style, names[index]);
        return entry && entry->hidden;
    });
    std::ranges::stable_sort(order, {}, [&](int index) {
        const SeriesStyle *entry = entryFor(style, names[index]);
        return entry ? entry - style.series.data() : names[index].empty() ? -1 : std::ssize(style.series);
    });
    return order;
}

/// What follows the stem, such as a score, stays.
std::string shownName(const std::string &name, const std::string &stem, const FigureStyle &style)
{
    const SeriesStyle *entry = entryFor(style, stem);
    return entry && !entry->shownAs.empty() ? entry->shownAs + name.substr(std::min(stem.size(), name.size()))
                                            : name;
}

void styleRows(Figure &figure, const FigureStyle &style)
{
    constexpr double leftOut = std::numeric_limits<double>::quiet_NaN();
    const std::vector<NamedRow> rows = namedRows(figure);
    const std::vector<int> order = shownInOrder(transformed(rows, &NamedRow::name), style);
    if (order.empty())
        return;
    std::vector<std::string> &texts = figure.y.categories;
    const auto earlierCount = double(texts.size());
    texts.clear();
    std::map<double, double> places;
    std::string heading;
    for (const int index : order) {
        NamedRow row = rows[index];
        if (const std::string shown = shownName(row.name(), row.name(), style); shown != row.name())
            row = {row.place, "", shown};
        if (std::exchange(heading, row.heading) != row.heading && !heading.empty())
            texts.push_back(heading);
        places[row.place] = double(texts.size());
        texts.push_back(row.text);
    }
    for (Series &series : figure.series) {
        // A guide line still runs past the last row.
        if (series.mark == Mark::Line)
            std::ranges::replace(series.y, earlierCount - 0.5, double(texts.size()) - 0.5);
        for (std::size_t i = 0; liesInRows(series) && i < series.y.size(); ++i) {
            const double row = std::round(series.y[i]);
            const auto place = std::isnan(row) ? places.end() : places.find(row);
            if (place != places.end())
                series.y[i] += place->second - row;
            for (auto *values : {&series.x, &series.y, &series.low, &series.high}) {
                if (place == places.end() && i < values->size())
                    (*values)[i] = leftOut;
            }
        }
    }
}

void styleAxis(Axis &axis, const AxisStyle &style)
{
    if (!style.label.empty())
        axis.label = style.label;
    if (!axis.categories.empty())
        return;
    const auto usable = [&](std::optional<double> end) { return end && (!axis.logarithmic || *end > 0); };
    const auto minimum = usable(style.minimum) ? style.minimum : axis.minimum;
    const auto maximum = usable(style.maximum) ? style.maximum : axis.maximum;
    if (minimum && maximum && *minimum >= *maximum)
        return;
    axis.minimum = minimum;
    axis.maximum = maximum;
}

} // namespace

std::vector<SeriesStyle> seriesStyles(const Figure &figure, const FigureStyle &style)
{
    std::vector<std::string> names = transformed(figure.series, stemOf);
    if (hasRowsToStyle(figure))
        std::ranges::transform(namedRows(figure), std::back_inserter(names), &NamedRow::name);
    std::vector<SeriesStyle> entries = style.series;
    std::erase_if(entries,
                  [&](const SeriesStyle &entry) { return std::ranges::count(names, entry.name) == 0; });
    for (const std::string &name : names) {
        if (!name.empty() && std::ranges::count(entries, name, &SeriesStyle::name) == 0)
            entries.push_back({name});
    }
    return entries;
}

std::vector<int> shownSeries(const Figure &figure, const FigureStyle &style)
{
    return shownInOrder(transformed(figure.series, stemOf), style);
}

Figure styled(Figure figure, const FigureStyle &style)
{
    if (style == FigureStyle())
        return figure;
    if (hasRowsToStyle(figure))
        styleRows(figure, style);
    figure.series = transformed(shownSeries(figure, style), [&](int index) {
        Series series = std::move(figure.series[index]);
        series.name = series.name.empty() ? "" : shownName(series.name, stemOf(series), style);
        return series;
    });
    styleAxis(figure.x, style.x);
    styleAxis(figure.y, style.y);
    if (style.bands)
        figure.bands = style.bands;
    return figure;
}

Result<> checkRange(const Axis &axis, const AxisStyle &style)
{
    if ((style.minimum || style.maximum) && !axis.categories.empty())
        return failUsage("An axis of categories has no range. Hide those that you do not want.");
    if (axis.logarithmic && std::min(style.minimum.value_or(1), style.maximum.value_or(1)) <= 0)
        return failUsage("A logarithmic axis needs ends above 0.");
    if (style.minimum.value_or(axis.minimum.value_or(-HUGE_VAL)) >=
        style.maximum.value_or(axis.maximum.value_or(HUGE_VAL)))
        return failUsage("An axis must start below its end.");
    return {};
}

Result<std::optional<double>> parseAxisEnd(const Axis &axis, std::string_view text)
{
    if (trimmed(text).empty())
        return std::optional<double>();
    HUNCH_TRY(const double number, parseTypedNumber(text));
    return std::optional(axis.percent ? number / 100 : number);
}

bool showsBands(const Figure &figure)
{
    constexpr int mostBands = 2;
    return figure.bands.value_or(std::ranges::count_if(figure.series, hasBand) <= mostBands);
}

bool hasBand(const Series &series)
{
    const std::size_t points = std::min(series.x.size(), series.y.size());
    return series.mark == Mark::Line && points > 0 && series.low.size() >= points &&
           series.high.size() >= points;
}

} // namespace hunch
