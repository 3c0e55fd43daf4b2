#include "core/table/typing/quantity.h"

#include "core/base/text.h"

#include <cmath>
#include <unordered_map>

namespace hunch {
namespace {

enum class Dimension { Time, Mass, Length, Volume, Other };

struct KnownUnit {
    /// In lower case, with spaces between.
    std::string_view spellings;
    Dimension dimension = Dimension::Other;
    double seconds = 0;
};

constexpr double secondsInDay = 86'400;
constexpr double secondsInYear = 365.25 * secondsInDay;

const KnownUnit *knownUnit(std::string_view unit)
{
    using enum Dimension;
    static const std::unordered_map<std::string, KnownUnit> bySpelling = [] {
        std::vector<KnownUnit> units{{"ms msec", Time, 0.001},
                                     {"s sec secs second seconds", Time, 1},
                                     {"min mins minute minutes", Time, 60},
                                     {"h hr hrs hour hours", Time, 3600},
                                     {"d day days", Time, secondsInDay},
                                     {"w wk wks week weeks", Time, 7 * secondsInDay},
                                     {"mo mos mth mths month months", Time, secondsInYear / 12},
                                     {"y yr yrs year years yo y/o", Time, secondsInYear},
                                     {"kg kgs kilo kilos kilogram kilograms", Mass},
                                     {"g gm gr gram grams", Mass},
                                     {"mg", Mass},
                                     {"ug µg μg mcg", Mass},
                                     {"lb lbs pound pounds", Mass},
                                     {"oz", Mass},
                                     {"km", Length},
                                     {"m metre metres meter meters", Length},
                                     {"cm cms", Length},
                                     {"mm", Length},
                                     {"um µm μm", Length},
                                     {"in inch inches", Length},
                                     {"ft feet", Length},
                                     {"l litre litres liter liters", Volume},
                                     {"dl", Volume},
                                     {"ml cc cm3 cm³", Volume},
                                     {"ul µl μl mm3 mm³", Volume},
                                     {"% percent pct"},
                                     {"°c ºc ℃ degc"},
                                     {"°f ºf ℉ degf"},
                                     {"° º deg degrees"},
                                     {"m2 m²"},
                                     {"cm2 cm²"},
                                     {"mm2 mm²"},
                                     {"iu"}};
        for (const std::string_view unit :
             {"mmhg", "kpa", "hpa", "cmh2o", "bpm", "ng", "pg",   "fl", "nm",  "mmol",
              "meq",  "gy",  "hz",  "khz",   "db",  "mv", "kcal", "kj", "ppm", "ppb",
              "ppt",  "psu", "ntu", "ha",    "km2", "kb", "kda",  "‰"})
            units.push_back({unit});
        std::unordered_map<std::string, KnownUnit> found;
        for (const KnownUnit &known : units) {
            for (const std::string &spelling : splitList(known.spellings, ' '))
                found.emplace(spelling, known);
        }
        return found;
    }();
    std::string key;
    for (const char letter : unit) {
        if (letter != ' ' && letter != '.')
            key += isAsciiLetter(letter) ? char(letter | 0x20) : letter;
    }
    const auto found = bySpelling.find(key);
    return found == bySpelling.end() ? nullptr : &found->second;
}

bool isUnit(std::string_view text)
{
    // 45M is a man and 4D a stage.
    if (text.size() == 1 && text[0] >= 'A' && text[0] <= 'Z')
        return text == "L";
    const std::size_t stroke = text.find('/');
    if (knownUnit(text) || stroke == std::string_view::npos)
        return knownUnit(text) != nullptr;
    std::string_view per = text.substr(text.rfind('/') + 1);
    per.remove_prefix(std::min(per.size(), per.find_first_not_of("0123456789. ")));
    const bool isPair = stroke + 1 < text.size() && isAsciiDigit(text[stroke + 1]) && knownUnit(per) &&
                        (stroke == 0 || unitKey(text.substr(0, stroke)) == unitKey(per));
    return !isPair && text.size() <= 20 && (knownUnit(per) || isAmong(per, {"hpf", "HPF", "mol"}));
}

/// Where the first number of a text ends; 0 if a word comes before it.
std::size_t endOfNumber(std::string_view text)
{
    std::size_t end = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool isExponent = end > 0 && i == end && asciiUpper(text[i]) == 'E' && i + 1 < text.size() &&
                                (isAsciiDigit(text[i + 1]) || text[i + 1] == '+' || text[i + 1] == '-');
        if (isAsciiDigit(text[i]))
            end = i + 1;
        else if (isExponent)
            end = ++i + 1;
        else if (end == 0 ? isAsciiLetter(text[i]) : std::string_view(".,' ").find(text[i]) == text.npos)
            break;
    }
    return end;
}

std::string_view withoutSpaces(std::string_view text)
{
    for (const std::string_view space : {"\u00a0", "\u202f", "\u2009"})
        text.remove_prefix(text.starts_with(space) ? space.size() : 0);
    return trimmed(text);
}

std::string_view takeMark(std::string_view &rest)
{
    for (const std::string_view mark :
         {"(H)", "(L)",  "[H]", "[L]",  "(high)", "(low)", "HH", "LL", "H*", "L*", "H",
          "L",   "High", "Low", "high", "low",    "**",    "*",  "!",  "↑",  "↓"}) {
        if (!rest.ends_with(mark))
            continue;
        const std::string_view before = rest.substr(0, rest.size() - mark.size());
        if (before.empty() || before.ends_with(' ') || !isAsciiLetter(mark[0])) {
            rest = trimmed(before);
            return mark;
        }
    }
    return {};
}

/// 1:30 and 1:30:15 in minutes, and a pregnancy's 38+2 in weeks.
std::optional<Quantity> parseClockOrWeeks(double first, std::string_view rest, std::string_view ownUnit)
{
    const auto sixtieths = [&](std::size_t at) {
        return rest[at] == ':' && isAsciiDigit(rest[at + 1]) && rest[at + 1] < '6' &&
                       isAsciiDigit(rest[at + 2])
                   ? parseNumber(rest.substr(at + 1, 2))
                   : std::nullopt;
    };
    if (rest.size() == 2 && rest[0] == '+' && rest[1] >= '0' && rest[1] <= '6' && first >= 10 && first <= 45)
        return Quantity{{first + (rest[1] - '0') / 7.0}, "weeks", {}, true};
    if ((rest.size() != 3 && rest.size() != 6) || rest[0] != ':' || secondsIn(ownUnit) != 60)
        return std::nullopt;
    const std::optional<double> minutes = sixtieths(0);
    const std::optional<double> seconds = rest.size() == 6 ? sixtieths(3) : 0;
    if (!minutes || !seconds)
        return std::nullopt;
    return Quantity{{first * 60 + *minutes + *seconds / 60}, "min", {}, true};
}

/// "1 h 30 min", "2y 3m", "38w2d", in the unit of the first part.
std::optional<Quantity> parseDuration(std::string_view text)
{
    Quantity total{.hasSeveralParts = true};
    int parts = 0;
    for (double larger = 0; !text.empty(); ++parts) {
        const std::size_t end = endOfNumber(text);
        const std::optional<double> count = parseNumber(text.substr(0, end));
        const std::size_t next = std::min(text.size(), text.find_first_of("0123456789", end));
        std::string_view unit = trimmed(text.substr(end, next - end));
        unit.remove_suffix(unit.ends_with(',') ? 1 : 0);
        if (unit == "m" || (unit.empty() && larger == 3600))
            unit = larger == secondsInYear ? "months" : "min";
        const double seconds = secondsIn(unit);
        if (!count || seconds == 0 || (parts > 0 && seconds >= larger))
            return std::nullopt;
        total.unit = parts == 0 ? unit : total.unit;
        total.number.value += *count * seconds / secondsIn(total.unit);
        larger = seconds;
        text.remove_prefix(next);
    }
    return parts > 1 ? std::optional(total) : std::nullopt;
}

} // namespace

std::optional<Quantity> parseQuantity(std::string_view text, char decimalMark, std::string_view ownUnit)
{
    text = trimmed(text);
    if (const std::optional<WrittenNumber> number = parseWrittenNumber(text, decimalMark))
        return Quantity{*number, text.ends_with('%') ? "%" : ""};
    const std::size_t end = endOfNumber(text);
    std::string_view rest = withoutSpaces(text.substr(end));
    const auto number = rest.empty() ? std::nullopt : parseWrittenNumber(text.substr(0, end), decimalMark);
    if (!number)
        return std::nullopt;
    if (std::optional<Quantity> duration = parseClockOrWeeks(number->value, rest, ownUnit))
        return duration;
    Quantity quantity{*number};
    if (rest.starts_with('+')) {
        quantity.number.isBound = true;
        rest = trimmed(rest.substr(1));
    }
    if (rest != "L" || !isVolume(ownUnit))
        quantity.mark = takeMark(rest);
    if (rest.ends_with(" old"))
        rest.remove_suffix(4);
    quantity.unit = rest;
    if (rest.empty() || isUnit(rest) || (!ownUnit.empty() && unitKey(rest) == unitKey(ownUnit)))
        return quantity;
    return parseDuration(text);
}

std::string unitKey(std::string_view unit)
{
    if (const KnownUnit *known = knownUnit(unit))
        return std::string(known->spellings.substr(0, known->spellings.find(' ')));
    if (const std::size_t stroke = unit.find('/'); stroke != std::string_view::npos)
        return unitKey(unit.substr(0, stroke)) + "/" + unitKey(unit.substr(stroke + 1));
    std::string key = foldCase(trimmed(unit));
    if (key.starts_with("μ"))
        key.replace(0, std::string_view("μ").size(), "u");
    if (key.ends_with('s'))
        key.pop_back();
    return key;
}

double secondsIn(std::string_view unit)
{
    const KnownUnit *known = knownUnit(unit);
    return known ? known->seconds : 0;
}

bool isVolume(std::string_view unit)
{
    const KnownUnit *known = knownUnit(unit);
    return known && known->dimension == Dimension::Volume;
}

bool mayGoUnsaid(std::string_view unit)
{
    return secondsIn(unit) == 0 || secondsIn(unit) == secondsInYear;
}

std::string unitInName(std::string_view name, std::string_view unit)
{
    const std::vector<std::string> words = wordsOfName(name);
    // In weight_mg_kg or "dose (mg/kg)" the last word is not the whole unit.
    const bool isRatio =
        name.find('/') != name.npos ||
        (words.size() > 2 && knownUnit(words[words.size() - 2]) && words[words.size() - 2] != "in");
    const KnownUnit *named = words.size() < 2 || isRatio ? nullptr : knownUnit(words.back());
    const KnownUnit *given = knownUnit(unit);
    const bool measuresTheSame =
        named && given && named->dimension == given->dimension && named->dimension != Dimension::Other;
    return measuresTheSame && words.back().size() > 1 && words.back() != "in" ? words.back() : "";
}

std::optional<double> valueInUnit(const Quantity &quantity, std::string_view unit, Rescaling rescaling)
{
    const double value = quantity.number.value;
    // So that 1h05 is 65 minutes, not a hair less.
    const auto rounded = [](double number) { return std::round(number * 1e9) / 1e9; };
    if (quantity.unit.empty())
        return rescaling == Rescaling::FractionsToPercent && value <= 1 ? rounded(value * 100) : value;
    if (unit.empty() || quantity.unit == unit || unitKey(quantity.unit) == unitKey(unit))
        return value;
    if (rescaling == Rescaling::Durations && secondsIn(quantity.unit) > 0 && secondsIn(unit) > 0)
        return rounded(value * secondsIn(quantity.unit) / secondsIn(unit));
    return std::nullopt;
}

} // namespace hunch
