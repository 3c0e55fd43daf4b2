#include "ui/charts/scale.h"

#include "core/base/text.h"
#include "ui/charts/lettering.h"

namespace hunch {

constexpr double tickTolerance = 1e-6;

void Span::include(double value)
{
    // Past this, a span's length would overflow.
    if (std::abs(value) < 1e300) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
}

static double roundStep(double length, int wanted)
{
    const double rough = length / std::max(1, wanted);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    // Quarters suit the span from 0 to 1 and read badly elsewhere.
    if (std::abs(length / power - 9.6) < 0.41 && rough > 2.2 * power && rough < 3.5 * power)
        return 2.5 * power;
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= rough * 0.75)
            return factor * power;
    }
    return 10 * power;
}

Span roundedSpan(const Axis &axis, Span data, int wantedTicks)
{
    const Scale scale{.logarithmic = axis.logarithmic};
    const auto bound = [&](const std::optional<double> &value) {
        return value && std::isfinite(scale.linear(*value)) ? std::optional(scale.linear(*value))
                                                            : std::nullopt;
    };
    const auto least = bound(axis.minimum);
    const auto most = bound(axis.maximum);
    if (data.isEmpty())
        data = {0, 1};
    Span span{least.value_or(data.low), most.value_or(data.high)};
    if (!(span.length() > 1e-12 * std::max(std::abs(span.low), 1e-200))) {
        const double middle = most && !least ? span.high : span.low;
        const double room = middle == 0 ? (axis.percent ? 0.1 : 1) : 0.1 * std::abs(middle);
        return {least ? middle : middle - room, most && !least ? middle : middle + room};
    }
    if (wantedTicks > 0 && !axis.logarithmic) {
        const double step = roundStep(span.length(), wantedTicks);
        span.low = least.value_or(std::floor(span.low / step + tickTolerance) * step);
        span.high = most.value_or(std::ceil(span.high / step - tickTolerance) * step);
    } else if (wantedTicks > 0) {
        // A whisker that ended on the edge would seem cut off.
        const double room = 0.04 * span.length();
        span = {least.value_or(span.low - room), most.value_or(span.high + room)};
    }
    return span;
}

static QString tickText(const Axis &axis, double value)
{
    const double shown = (axis.percent ? 100 * value : value) + 0.0;
    const bool extreme = shown != 0 && (std::abs(shown) >= 1e7 || std::abs(shown) < 1e-4);
    QString text = QString::number(shown, 'g', extreme ? 6 : 10);
    if (text.startsWith('-'))
        text[0] = u'−';
    return axis.percent ? text + '%' : text;
}

static std::vector<double> roundValues(Span span, int wanted, bool wholeNumbers)
{
    double step = roundStep(span.length(), wanted);
    if (wholeNumbers && span.length() >= 1)
        step = std::max(1.0, std::floor(step));
    std::vector<double> values;
    const double first = std::ceil(span.low / step - tickTolerance);
    for (int i = 0; i <= 3 * wanted && first + i <= span.high / step + tickTolerance; ++i)
        values.push_back((first + i) * step);
    return values;
}

static std::vector<double> roundLogarithmicValues(Span span, int wanted, bool wholeNumbers)
{
    if (span.length() < 0.8)
        return roundValues({std::pow(10, span.low), std::pow(10, span.high)}, wanted, wholeNumbers);
    const bool fine = span.length() < 2 || 3 * span.length() <= wanted + 2;
    const int stride = fine ? 1 : int(std::ceil(span.length() / (wanted + 1)));
    std::vector<double> values;
    for (int power = int(std::floor(span.low)); power <= span.high + tickTolerance; power += stride) {
        for (const double factor : {1, 2, 5}) {
            if (fine || factor == 1)
                values.push_back(factor * std::pow(10, power));
        }
    }
    return values;
}

std::vector<Tick> ticksOf(const Axis &axis, Span span, int wanted, bool wholeNumbers)
{
    const Scale scale{span, axis.logarithmic};
    std::vector<Tick> ticks;
    const auto shows = [&](double value) {
        return std::abs(scale.place(value) - 0.5) <= 0.5 + tickTolerance;
    };
    if (!axis.categories.empty()) {
        for (std::size_t i = 0; i < axis.categories.size(); ++i) {
            if (shows(double(i)))
                ticks.push_back({double(i), onOneLine(axis.categories[i])});
        }
        return ticks;
    }
    std::vector<double> values = axis.ticks;
    std::ranges::sort(values);
    // Zoomed in between the axis's own ticks, round ones take over.
    if (std::ranges::count_if(values, shows) < std::clamp<long>(long(values.size()), 1, 2))
        values = (axis.logarithmic ? roundLogarithmicValues : roundValues)(span, wanted, wholeNumbers);
    for (const double value : values) {
        if (shows(value))
            ticks.push_back({value, tickText(axis, value)});
    }
    return ticks;
}

QString valueText(const Axis &axis, double value)
{
    if (value >= 0 && value < double(axis.categories.size()))
        return onOneLine(
            axis.categories[std::min(std::size_t(std::lround(value)), axis.categories.size() - 1)]);
    return onOneLine(axis.percent ? formatPercent(value) : formatNumber(value, 4));
}

} // namespace hunch
