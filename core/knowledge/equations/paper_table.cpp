#include "core/knowledge/equations/paper_table.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/table/formulas/formula.h"
#include "core/table/formulas/value_names.h"
#include "core/table/written_values.h"

#include <sstream>

namespace hunch {
namespace {

using PaperWords = std::vector<std::string>;

/// With the dashes, points and signs of print as those of a keyboard.
std::string asTypedSigns(std::string_view printed)
{
    std::string text(printed);
    for (const auto &[sign, typed] :
         std::initializer_list<std::pair<std::string_view, std::string_view>>{{"−", "-"},
                                                                              {"–", "-"},
                                                                              {"—", "-"},
                                                                              {"·", "."},
                                                                              {"≥", ">="},
                                                                              {"≤", "<="},
                                                                              {"\u00a0", " "},
                                                                              {"\u2003", " "},
                                                                              {"\u2009", " "},
                                                                              {"|", "\t"},
                                                                              {"\r", "\n"}}) {
        for (std::size_t at = text.find(sign); at != std::string::npos;
             at = text.find(sign, at + typed.size()))
            text.replace(at, sign.size(), typed);
    }
    return text;
}

/// Words, numbers and runs of signs, in folded case: "CA125 >=35" has ca, 125, >= and 35.
PaperWords wordsOfLabel(std::string_view label)
{
    const std::string text = foldCase(label);
    PaperWords words;
    int before = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        const bool isPoint = letter == '.' && before == 1 && isAsciiDigit(text[i + 1]);
        const int sort = isAsciiDigit(letter) || isPoint                     ? 1
                         : (letter >= 'a' && letter <= 'z') || letter & 0x80 ? 2
                         : isAmong({&letter, 1}, {"<", ">", "=", "+"})       ? 3
                                                                             : 0;
        if (sort != 0 && sort != before)
            words.emplace_back();
        if (sort != 0)
            words.back() += letter;
        before = sort;
    }
    return words;
}

bool hasAnyWord(const PaperWords &words, std::initializer_list<std::string_view> wanted)
{
    return std::ranges::any_of(words, [&](const std::string &word) { return isAmong(word, wanted); });
}

std::optional<PaperMeasure> measureOfHeader(std::string_view cell)
{
    const PaperWords words = wordsOfLabel(cell);
    if (hasAnyWord(words, {"odds", "aor"}) ||
        (hasAnyWord(words, {"or"}) && cell.find("OR") != std::string_view::npos))
        return PaperMeasure::OddsRatios;
    if (hasAnyWord(words, {"hazard", "hr", "ahr"}))
        return PaperMeasure::HazardRatios;
    if (hasAnyWord(words, {"points", "point", "score"}))
        return PaperMeasure::Points;
    if (hasAnyWord(words, {"coefficient", "coefficients", "coef", "beta", "β", "b", "estimate"}))
        return PaperMeasure::Coefficients;
    return {};
}

std::optional<double> leadingNumber(std::string_view cell)
{
    cell = trimmed(cell);
    cell.remove_prefix(cell.starts_with('+'));
    cell = cell.substr(0, cell.find_first_not_of("0123456789.,", cell.starts_with('-')));
    cell.remove_suffix(cell.ends_with(','));
    const Result<double> number = parseTypedNumber(cell);
    return number ? std::optional(*number) : std::nullopt;
}

/// A band, such as 40-49, belongs to the label.
bool isPaperFigure(const std::string &cell)
{
    const std::string_view first = std::string_view(cell).substr(0, cell.find_first_of(" (["));
    return leadingNumber(first) && first.find('-', 1) == std::string_view::npos;
}

/// Without tabs, the figure is the one before an interval, or else the last.
PaperWords cellsOfPaperLine(std::string_view line)
{
    PaperWords cells;
    for (std::size_t start = 0; start <= line.size();) {
        const std::size_t end = std::min(line.find('\t', start), line.size());
        cells.emplace_back(trimmed(line.substr(start, end - start)));
        start = end + 1;
    }
    if (cells.size() > 1)
        return cells;
    const PaperWords words = splitList(line, ' ');
    long figure = 0;
    for (long i = 1; i < std::ssize(words); ++i) {
        if (!leadingNumber(words[i]))
            continue;
        const bool isLast = i + 1 == std::ssize(words);
        const PaperWords next = isLast ? PaperWords() : wordsOfLabel(words[i + 1]);
        const bool opensInterval = !next.empty() &&
                                   (words[i + 1][0] == '(' || words[i + 1][0] == '[' ||
                                    std::ranges::count(words[i + 1], '.') == 2) &&
                                   (isAsciiDigit(next[0][0]) || next[0].starts_with("ref"));
        if (isLast || opensInterval || hasAnyWord(next, {"point", "points"}))
            figure = i;
        if (opensInterval)
            break;
    }
    if (figure == 0)
        return cells;
    return {joinList({words.begin(), words.begin() + figure}, " "), words[figure]};
}

/// Long words need only share a stem, as "spiculation" and "spiculate" do.
bool areAlikeWords(const std::string &one, const std::string &other)
{
    const long shared = std::ranges::mismatch(one, other).in1 - one.begin();
    return one == other ||
           (!isAsciiDigit(one[0]) && shared >= 4 && shared + 2 >= long(std::min(one.size(), other.size())));
}

/// The letters of `name` that `words` have, less a little for those that they lack.
double likenessOfName(std::string_view name, const PaperWords &words, bool needsAll)
{
    const PaperWords own = wordsOfLabel(name);
    double found = 0;
    double lacking = 0;
    for (const std::string &word : own)
        (std::ranges::any_of(words, [&](const std::string &other) { return areAlikeWords(word, other); })
             ? found
             : lacking) += double(word.size());
    return (needsAll && lacking > 0) || found < 0.4 * (found + lacking) ? 0 : found - lacking / 4;
}

/// The one item that scores highest, above 0.
std::optional<int> soleBest(const std::vector<double> &scores)
{
    const auto best = std::ranges::max_element(scores);
    if (best == scores.end() || *best <= 0 || std::ranges::count(scores, *best) > 1)
        return {};
    return int(best - scores.begin());
}

std::optional<int> valueInLabel(const Feature &feature, const PaperWords &words)
{
    if (const auto named = soleBest(transformed(
            feature.values, [&](const std::string &value) { return likenessOfName(value, words, true); })))
        return named;
    return soleBest(transformed<double>(feature.values, [&](const std::string &value) {
        return (foldCase(value) == "m" && hasAnyWord(words, {"male", "men"})) ||
               (foldCase(value) == "f" && hasAnyWord(words, {"female", "women"}));
    }));
}

struct PaperBand {
    int row = 0;
    std::string name;
    double low = 0;
    double high = 0;
};

/// A band, such as 40-49, is also added to `bands`.
std::string termOfNumber(const std::string &name, const PaperWords &words, int row,
                         std::vector<PaperBand> &bands)
{
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (parseNumber(words[i]))
            places.push_back(i);
    }
    const auto signAt = [&](std::size_t place) -> std::string {
        std::string before = place > 0 ? words[place - 1] : "";
        if (isAmong(before, {"<", "<=", ">", ">="}))
            return before;
        if (hasAnyWord(words, {"older", "more", "above", "over", "+", "least"}))
            return hasAnyWord(words, {"or", "and", "+", "least"}) ? ">=" : ">";
        if (hasAnyWord(words, {"younger", "less", "below", "under", "fewer"}))
            return hasAnyWord(words, {"or", "and"}) ? "<=" : "<";
        return "=";
    };
    if (hasAnyWord(words, {"sd", "deviation", "quartile", "tertile", "quintile", "iqr"}) || places.size() > 2)
        return {};
    if (hasAnyWord(words, {"doubling"}))
        return fmt::format("ln({}) / ln(2)", name);
    if (hasAnyWord(words, {"ln", "log"}))
        return places.empty() ? fmt::format("ln({})", name)
                              : fmt::format("ln({}) / ln({})", name, words[places[0]]);
    if (hasAnyWord(words, {"decade"}))
        return name + " / 10";
    if (places.empty())
        return name;
    const std::string &first = words[places[0]];
    if (hasAnyWord(words, {"per", "each", "every", "increase", "increment"}))
        return first == "1" ? name : name + " / " + first;
    if (places.size() == 1)
        return fmt::format("{} {} {}", name, signAt(places[0]), first);
    const std::string &last = words[places[1]];
    const bool isAbove = signAt(places[0]) == ">";
    bands.push_back(
        {row, name, isAbove ? undefined : parseNumber(first).value_or(0), parseNumber(last).value_or(0)});
    return fmt::format("{0} {1} {2} and {0} {3} {4}", name, isAbove ? ">" : ">=", first,
                       signAt(places[1]) == "<" ? "<" : "<=", last);
}

/// It puts the heading before the label if that is one of its levels.
std::string termOfLabel(std::string &label, const std::string &heading, bool isLevel, const Schema &schema,
                        int row, std::vector<PaperBand> &bands)
{
    PaperWords words = wordsOfLabel(label);
    if (hasAnyWord(words, {"intercept", "constant"}))
        return std::string(interceptTerm);
    // What follows "versus" is the reference.
    words.erase(std::ranges::find_if(
                    words, [](const std::string &word) { return isAmong(word, {"vs", "versus", "ref"}); }),
                words.end());
    const auto named = [&](const PaperWords &among) {
        return soleBest(transformed(schema.features, [&](const Feature &feature) {
            return std::max(likenessOfName(feature.name, among, false),
                            likenessOfName(feature.label, among, false));
        }));
    };
    std::optional<int> found = named(words);
    const std::optional<int> above = named(wordsOfLabel(heading));
    isLevel |=
        above && (schema.features[*above].isCategory()
                      ? valueInLabel(schema.features[*above], words).has_value()
                      : !words.empty() && (words[0][0] < 'a' || isAmong(words[0], {"per", "over", "under"})));
    if (isLevel) {
        found = above;
        label = heading + ": " + label;
    }
    if (!found)
        found = soleBest(transformed<double>(schema.features, [&](const Feature &feature) {
            const std::optional<int> value = valueInLabel(feature, words);
            return value && !truthNamed(feature.values[*value]) && !parseNumber(feature.values[*value]);
        }));
    if (!found)
        return {};
    const Feature &feature = schema.features[*found];
    const std::string name = spelledInRules(feature.name, Dialect::Formulas);
    if (!feature.isCategory()) {
        // The 125 of CA125 is no threshold.
        for (const std::string &own : wordsOfLabel(feature.name)) {
            if (const auto place = std::ranges::find(words, own); place != words.end() && !isLevel)
                words.erase(place);
        }
        return termOfNumber(name, words, row, bands);
    }
    std::optional<int> value = valueInLabel(feature, words);
    if (!value && feature.values.size() == 2)
        value = findCategoryValue(feature.values,
                                  hasAnyWord(words, {"no", "absent", "without", "non"}) ? "no" : "yes");
    return value ? name + " = " + spelledInRules(feature.values[*value], Dialect::Formulas) : "";
}

/// Of 40-49 and 50-59, the first has 49.5; of 40-50 and 50-60, only the second has 50.
void closeBands(std::vector<PaperRow> &rows, const std::vector<PaperBand> &bands)
{
    for (const PaperBand &band : bands) {
        for (const double next : {band.high + 1, band.high}) {
            const std::string start = fmt::format("{} >= {}", band.name, next);
            if (!std::isnan(band.low) && std::ranges::any_of(rows, [&](const PaperRow &row) {
                    return &row != &rows[band.row] &&
                           (row.term == start || row.term.starts_with(start + " "));
                }))
                rows[band.row].term = fmt::format("{0} >= {1} and {0} < {2}", band.name, band.low, next);
        }
    }
}

} // namespace

PaperTable readPaperTable(std::string_view text, const Schema &schema, std::optional<PaperMeasure> measure)
{
    constexpr std::size_t mostRows = 500;
    PaperTable table;
    std::size_t figureColumn = 0;
    std::string heading;
    std::vector<PaperBand> bands;
    std::istringstream lines(asTypedSigns(text));
    for (std::string line; std::getline(lines, line);) {
        const PaperWords cells = cellsOfPaperLine(line);
        const auto label = std::ranges::find_if_not(cells, &std::string::empty);
        if (label == cells.end() || table.rows.size() == mostRows)
            continue;
        const bool isHeader =
            table.rows.empty() && figureColumn == 0 &&
            std::ranges::any_of(cells.begin() + (cells.size() > 1), cells.end(), [](const std::string &cell) {
                return !leadingNumber(cell) && measureOfHeader(cell);
            });
        if (isHeader) {
            // Of several columns with the measure, the last is the adjusted one.
            for (std::size_t i = cells.size() > 1; i < cells.size(); ++i) {
                const std::optional<PaperMeasure> stated = measureOfHeader(cells[i]);
                measure = measure ? measure : stated;
                figureColumn = stated && stated == measure ? i : figureColumn;
            }
            continue;
        }
        const auto figure = figureColumn == 0 ? std::find_if(label + 1, cells.end(), isPaperFigure)
                                              : cells.begin() + long(std::min(figureColumn, cells.size()));
        const std::optional<double> number =
            figure > label && figure != cells.end() ? leadingNumber(*figure) : std::nullopt;
        // A level stands in the second cell, or on a line below its heading.
        const bool hasLevel = figure - label > 1 && !label[1].empty() && !isPaperFigure(label[1]);
        if (hasLevel ||
            (!number && !hasAnyWord(wordsOfLabel(joinList(cells)), {"ref", "reference", "referent"})))
            heading = *label;
        if (!number)
            continue;
        PaperRow row{label[hasLevel], *number};
        row.term = termOfLabel(row.label, heading, hasLevel, schema, int(table.rows.size()), bands);
        table.rows.push_back(std::move(row));
    }
    closeBands(table.rows, bands);
    const auto allHave = [&](const auto &test) {
        return std::ranges::all_of(table.rows, test, &PaperRow::number);
    };
    table.measure = measure.value_or(
        allHave([](double number) { return number == std::round(number); }) ? PaperMeasure::Points
        : !allHave([](double number) { return number > 0; })                ? PaperMeasure::Coefficients
        : schema.kind.as<SurvivalOutcome>()                                 ? PaperMeasure::HazardRatios
                                                                            : PaperMeasure::OddsRatios);
    return table;
}

Result<std::string> equationOfPaperTable(const PaperTable &table, const Schema &schema)
{
    const bool areRatios = table.measure <= PaperMeasure::HazardRatios;
    std::string text;
    std::vector<std::string> terms;
    bool hasIntercept = false;
    for (const PaperRow &row : table.rows) {
        if (areRatios && row.number <= 0)
            return fail("{} has the ratio {}, but ratios lie above 0. Are these coefficients?",
                        quotedCell(row.label), row.number);
        if (row.number == (areRatios ? 1 : 0))
            continue;
        const std::string factor =
            areRatios ? fmt::format("ln({})", row.number) : fmt::format("{}", row.number);
        const std::string term = row.term.empty() ? spelledInRules(row.label, Dialect::Formulas) : row.term;
        const Result<Formula> parsed = parseFormula(term);
        if (!parsed)
            return failAt("The term of " + quotedCell(row.label), parsed.error());
        hasIntercept |= term == interceptTerm;
        terms.push_back(fmt::format("term{}", terms.size() + 1));
        text += fmt::format("{} = {}{}  % {}\n", terms.back(), factor,
                            term == interceptTerm   ? ""
                            : parsed->parts.empty() ? " * " + term
                                                    : " * (" + term + ")",
                            row.label);
    }
    if (terms.empty())
        return fail("The table has no row with a label and a figure that counts, such as \"Age, per 10 years "
                    " 1.45\".");
    const bool areCoefficients = table.measure == PaperMeasure::Coefficients;
    const char *result = hasIntercept ? "logit" : "log-odds-ratio";
    if (table.measure == PaperMeasure::HazardRatios || (areCoefficients && schema.kind.as<SurvivalOutcome>()))
        result = "log-hazard";
    else if (areCoefficients && schema.kind.as<NumberOutcome>())
        result = hasIntercept ? "mean" : "score";
    else if (table.measure == PaperMeasure::Points)
        result = "score";
    return fmt::format("{}{} = {}\n", text, result, joinList(terms, " + "));
}

} // namespace hunch
