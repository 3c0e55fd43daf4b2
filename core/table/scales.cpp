#include "core/table/scales.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/table/conversion.h"
#include "core/table/value_meanings.h"
#include "core/table/written_values.h"

#include <array>
#include <cmath>
#include <set>

namespace hunch {
namespace {

constexpr std::size_t mostScaleValues = 40;

/// Each from low to high. Words that share a step are separated by a bar.
constexpr std::array wordScales{
    "none|no|absent|nil|normal|negative|asymptomatic,trace|minimal|very mild,mild|slight|minor|light|a "
    "little,"
    "mild to moderate|mild moderate,moderate|mod,moderate to severe|moderate severe|moderately severe,"
    "severe|marked|major|heavy|serious,very severe|profound|extreme|critical|life threatening",
    "none|no,very low|lowest,low,low normal|medium low,normal|medium|med|mid|middle|moderate|intermediate|"
    "average,high normal|medium high|borderline,high,very high|highest",
    "never,almost never|very rarely,rarely|seldom,occasionally,sometimes,often|frequently,"
    "usually|very often|mostly|most of the time,almost always,always",
    "never,yearly,less than monthly,monthly,weekly,daily",
    "not at all,a little|slightly|a little bit,somewhat,moderately,quite a bit,very|very much|a "
    "lot,extremely",
    "very poor|very bad,poor|bad,fair|average|moderate,good,very good|better,excellent|best",
    "strongly disagree,disagree,somewhat disagree|slightly disagree,neutral|neither agree nor disagree|"
    "undecided,somewhat agree|slightly agree,agree,strongly agree",
    "very dissatisfied,dissatisfied,neutral,satisfied,very satisfied",
    "much worse,worse,same|unchanged|no change,better|improved,much better|much improved",
    "very small|tiny,small,medium,large|big,very large|huge",
    "underweight,normal|normal weight|healthy weight,overweight,obese,severely obese|morbidly obese",
    "well|well differentiated,moderate|moderately|moderately differentiated,"
    "poor|poorly|poorly differentiated,undifferentiated",
    "neonate|newborn,infant,child,adolescent,young|young adult,adult,middle aged|middle,old|elderly|senior",
    "none,primary,secondary,tertiary",
    "early,intermediate|middle|mid,late|advanced",
    "first,second,third,fourth,fifth,sixth,seventh,eighth,ninth,tenth",
    "-|neg|negative|nil|none|0,trace|±|+/-,+|1+,++|2+,+++|3+,++++|4+"};

using Ranks = std::vector<double>;

/// "Very_High" gives "very high". Signs stay as they are.
std::string scaleKey(const std::string &value)
{
    const bool hasSign = value.ends_with('+') || value.ends_with('-');
    return hasSign ? foldCase(value) : joinList(wordsOfName(value), " ");
}

/// "low risk" and "high risk" give "low" and "high".
std::vector<std::string> withoutSharedWords(const std::vector<std::string> &keys)
{
    auto phrases = transformed(keys, [&](const std::string &key) { return splitList(key, ' '); });
    std::vector<std::string> rest;
    for (std::vector<std::string> words : phrases) {
        std::erase_if(words, [&](const std::string &word) {
            return std::ranges::all_of(
                phrases, [&](const auto &other) { return std::ranges::count(other, word) > 0; });
        });
        rest.push_back(joinList(words, " "));
    }
    return rest;
}

Ranks ranksOfWords(const std::vector<std::string> &values)
{
    static const auto scales = [] {
        std::vector<std::map<std::string, double>> all;
        for (const char *scale : wordScales) {
            auto &steps = all.emplace_back();
            for (const std::string &step : splitList(scale)) {
                const auto rank = double(steps.size());
                for (const std::string &word : splitList(step, '|'))
                    steps.emplace(word, rank);
            }
        }
        return all;
    }();
    std::vector<std::string> keys = transformed(values, scaleKey);
    for (const auto &phrases : {keys, withoutSharedWords(keys)}) {
        for (const auto &steps : scales) {
            Ranks ranks = ownNumbersOf(phrases, [&](const std::string &phrase) {
                const auto step = steps.find(phrase);
                return step == steps.end() ? std::nullopt : std::optional(step->second);
            });
            if (!ranks.empty())
                return ranks;
        }
    }
    return {};
}

/// "3rd", "III", "2b", "IIIC1", with no spaces and in lower case.
std::optional<double> rankOfNumeral(std::string_view text)
{
    constexpr std::array<std::string_view, 10> romans{"i",  "ii",  "iii",  "iv", "v",
                                                      "vi", "vii", "viii", "ix", "x"};
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    const std::string_view numeral = digits.empty() ? text.substr(0, text.find_first_not_of("ivx")) : digits;
    const auto *const roman = std::ranges::find(romans, numeral);
    const std::optional<double> whole =
        roman == romans.end() ? parseNumber(numeral) : double(roman - romans.begin() + 1);
    text.remove_prefix(numeral.size());
    if (!whole || text.empty() || isAmong(text, {"st", "nd", "rd", "th"}))
        return whole;
    if (text[0] < 'a' || text[0] > 'd' || text.size() > 2 || (text.size() == 2 && !isAsciiDigit(text[1])))
        return std::nullopt;
    return *whole + 0.1 * (text[0] - 'a' + 1) + (text.size() == 2 ? 0.005 * (text[1] - '0') : 0);
}

/// "Site 2" and "type II" are names, so only words of grading may come first.
Ranks ranksOfNumerals(const std::vector<std::string> &values)
{
    std::vector<std::string> keys;
    for (const std::string &value : values) {
        keys.push_back(foldCase(value));
        std::erase_if(keys.back(), [](char letter) { return letter == ' ' || letter == '_'; });
    }
    if (std::ranges::all_of(keys, [](const std::string &key) { return key.size() == 1 || parseNumber(key); }))
        return {};
    for (const std::string_view prefix : {"", "stage", "grade", "level", "nyha", "asa", "ecog", "killip",
                                          "figo", "who", "t", "pt", "ct", "n", "pn", "cn", "g", "q"}) {
        Ranks ranks = ownNumbersOf(keys, [&](std::string_view key) -> std::optional<double> {
            // TX and NX say that it could not be assessed.
            if (!key.starts_with(prefix) || (!prefix.empty() && key.substr(prefix.size()) == "x"))
                return std::nullopt;
            return key == "tis" ? 0.9 : rankOfNumeral(key.substr(prefix.size()));
        });
        if (!ranks.empty())
            return ranks;
    }
    return {};
}

struct NumberBand {
    double low = 0;
    double high = 0;
};

/// "<40", "40-59", "[40,60)", "60+", "over 60 years", "3".
std::optional<NumberBand> bandNamed(const std::string &value)
{
    const std::string text = foldCase(value);
    std::vector<double> numbers;
    // What stands before, between and after the numbers.
    std::vector<std::string> around(1);
    for (std::size_t at = 0; at < text.size();) {
        if (!isAsciiDigit(text[at])) {
            if (std::string_view(" _[]()").find(text[at]) == std::string_view::npos)
                around.back() += text[at];
            ++at;
            continue;
        }
        const std::string digits = text.substr(at, text.find_first_not_of("0123456789.", at) - at);
        numbers.push_back(parseNumber(digits).value_or(std::nan("")));
        around.emplace_back();
        at += digits.size();
    }
    if (numbers.size() == 2 && around[0].empty() && isAmong(around[1], {"-", "–", "to", ",", "-<", "to<"}) &&
        numbers[0] < numbers[1])
        return NumberBand{numbers[0], numbers[1]};
    if (numbers.size() != 1 || std::isnan(numbers[0]))
        return std::nullopt;
    const auto endsWith = [&](std::initializer_list<std::string_view> words) {
        return around[0].empty() &&
               std::ranges::any_of(words, [&](std::string_view word) { return around[1].ends_with(word); });
    };
    if (isAmong(around[0], {"<", "<=", "≤", "under", "below", "lessthan", "upto", "lt"}) ||
        endsWith({"less", "under", "younger", "below"}))
        return NumberBand{-HUGE_VAL, numbers[0]};
    if (isAmong(around[0], {">", ">=", "≥", "over", "above", "morethan", "ge", "gt"}) ||
        (around[0].empty() && around[1].starts_with('+')) ||
        endsWith({"+", "more", "over", "older", "above"}))
        return NumberBand{numbers[0], HUGE_VAL};
    return around[0].empty() && around[1].empty() ? std::optional(NumberBand{numbers[0], numbers[0]})
                                                  : std::nullopt;
}

Ranks ranksOfBands(const std::vector<std::string> &values)
{
    std::vector<NumberBand> bands;
    for (const std::string &value : values) {
        const auto band = foldCase(value) == "none" ? NumberBand() : bandNamed(value);
        if (!band)
            return {};
        bands.push_back(*band);
    }
    if (std::ranges::all_of(bands, [](const NumberBand &band) { return band.low == band.high; }))
        return {};
    Ranks ranks;
    for (const NumberBand &band : bands) {
        const auto overlaps = [&](const NumberBand &other) {
            return &other != &band && other.low < band.high && band.low < other.high;
        };
        if (std::ranges::any_of(bands, overlaps))
            return {};
        ranks.push_back(double(std::ranges::count_if(
            bands, [&](const NumberBand &other) { return &other != &band && other.high <= band.low; })));
    }
    return ranks;
}

} // namespace

std::vector<std::string> recognisedOrder(const std::vector<std::string> &values)
{
    if (values.size() < 2 || values.size() > mostScaleValues)
        return {};
    for (const auto ranksOf : {ranksOfWords, ranksOfNumerals, ranksOfBands}) {
        const Ranks ranks = ranksOf(values);
        if (ranks.empty())
            continue;
        // Of "low" and "normal", or "poor" and "good", either may be meant as the higher.
        if (values.size() == 2 && positiveByMeaning(values) == int(ranks[1] < ranks[0]))
            return {};
        // A bare "+" and "-" are two answers, not steps.
        if (values.size() == 2 &&
            std::ranges::all_of(values, [](const std::string &value) { return isAmong(value, {"+", "-"}); }))
            return {};
        std::vector<int> places = indicesBelow(values.size());
        std::ranges::stable_sort(places, {}, [&](int place) { return ranks[place]; });
        return transformed(places, [&](int place) { return values[place]; });
    }
    return {};
}

Result<Column> inStatedOrder(const Dataset &dataset, const std::string &column,
                             const std::vector<std::string> &order)
{
    HUNCH_TRY(const int index, dataset.findColumn(column));
    Column category = dataset.columns[index];
    category.order.clear();
    category = asCategory(category, order);
    if (order.empty())
        return category;
    if (order.size() < 2 || std::set(order.begin(), order.end()).size() < order.size())
        return fail("The order of {} must list two values or more, each once.", quotedCell(category.name));
    const std::vector<int> places = matchValues(category.values, order);
    category.order = order;
    for (std::size_t value = 0; value < places.size(); ++value) {
        if (places[value] < 0 || std::ranges::count(places, places[value]) > 1)
            return fail(
                "The order of {} has no place for {}. List all its values, from low to high: it has {}.",
                quotedCell(category.name), quotedCell(category.values[value]),
                listInWords(category.values, 12));
        category.order[places[value]] = category.values[value];
    }
    category.label = dataset.columns[index].label;
    category.unit = dataset.columns[index].unit;
    sortValues(category);
    return category;
}

void orderColumns(Dataset &dataset, const ReadOptions &options)
{
    for (Column &column : dataset.columns) {
        if (column.kind != ColumnKind::Category)
            continue;
        if (column.order.empty() && options.recognisesScales && !options.kinds.contains(column.name))
            column.order = recognisedOrder(column.values);
        if (!column.order.empty())
            sortValues(column);
    }
    for (const auto &[name, order] : options.orders) {
        const Result<int> index = dataset.findColumn(name);
        if (!index || (order.empty() && dataset.columns[*index].order.empty()))
            continue;
        if (Result<Column> ordered = inStatedOrder(dataset, name, order))
            dataset.columns[*index] = std::move(*ordered);
        else
            dataset.notices.push_back("A stated order is not used. " + ordered.error().message);
    }
}

Column withUnseenValues(Column category, const std::vector<std::string> &unseen)
{
    const std::size_t rows = category.codes.size();
    const std::vector<int> seen = matchValues(unseen, category.values);
    const std::vector<int> places = matchValues(unseen, category.order);
    bool allPlaced = true;
    for (std::size_t value = 0; value < unseen.size(); ++value) {
        if (seen[value] >= 0)
            continue;
        // A row for the moment, since sorting drops the values that have none.
        category.codes.push_back(int(category.values.size()));
        category.values.push_back(places[value] < 0 ? unseen[value] : category.order[places[value]]);
        allPlaced = allPlaced && places[value] >= 0;
    }
    if (category.codes.size() == rows)
        return category;
    if (!allPlaced && !category.order.empty())
        category.order = recognisedOrder(category.values);
    sortValues(category);
    category.codes.resize(rows);
    return category;
}

} // namespace hunch
