#include "core/cases/outcomes/classes/classes.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/table/conversion.h"
#include "core/table/limits.h"
#include "core/table/value_meanings.h"
#include "core/table/written_values.h"

#include <cmath>

namespace hunch {
namespace {

/// Stops counting past `most`.
int distinctValuesUpTo(const Column &column, int most)
{
    return int(column.kind == ColumnKind::Number ? distinctNumbers(column.numbers, most + 1).size()
                                                 : column.values.size());
}

bool hasFractions(const Column &column)
{
    return std::ranges::any_of(column.numbers, [](double number) { return number - std::floor(number) > 0; });
}

int outcomeNameScore(std::string_view name)
{
    int score = 0;
    const std::vector<std::string> words = wordsOfName(name);
    for (const std::string &word : words) {
        // "Stage at diagnosis" says when it was measured.
        if (isAmong(word, {"at", "since", "before"}))
            break;
        if (isAmong(word, {"class", "outcome", "target", "label", "diagnosis"}))
            score = std::max(score, words.size() == 1 ? 8 : 4);
        else if (isAmong(word, {"type", "status", "result", "response", "group", "y", "survived", "death",
                                "died", "disease", "malignant", "event", "species", "dx"}))
            score = std::max(score, words.size() == 1 ? 4 : 1);
    }
    return score;
}

} // namespace

Result<Classes> classesOf(const Column &column, const std::vector<std::string> &states)
{
    const std::string name = quotedCell(column.name);
    const int distinct = distinctValuesUpTo(column, tableLimits::classes);

    if (distinct > tableLimits::classes || (hasFractions(column) && distinct > 10))
        return fail(
            "The outcome {} has {} different values, which cannot be classes (up to a limit of {}). Choose "
            "another column, or predict measurements as a number (--outcome number).",
            name, distinct > tableLimits::classes ? "too many" : std::to_string(distinct),
            tableLimits::classes);
    Column category = asCategory(column, states);
    if (category.values.empty())
        return fail("The outcome {} is missing in every case. Choose another column.", name);
    if (category.values.size() == 1)
        return fail("The outcome {} has only one class, {}. Learning needs two classes or more: add cases of "
                    "another class, or choose another column.",
                    name, quotedCell(category.values[0]));
    Classes classes{std::move(category.values), {}, std::move(category.codes)};
    classes.counts = countsOfCodes(classes.ofRow, classes.names.size());
    return classes;
}

Result<int> findClass(const std::vector<std::string> &classes, const std::vector<std::string> &labels,
                      const std::string &wanted)
{
    for (const auto *names : {&classes, &labels}) {
        if (const int index = matchValues({std::string(trimmed(wanted))}, *names)[0]; index >= 0)
            return index;
    }
    return fail("The outcome has no class {}. Its classes are {}.", quotedCell(wanted), listInWords(classes));
}

std::optional<int> suggestOutcome(const Dataset &dataset)
{
    constexpr int mostClasses = 26;
    std::optional<int> best;
    int bestScore = -1;
    for (int i = 0; i < std::ssize(dataset.columns); ++i) {
        const Column &column = dataset.columns[i];
        if (column.name == dataset.reading.outcome)
            return i;
        const bool isCategory = column.kind == ColumnKind::Category;
        const bool isLast =
            !column.partOf && (i + 1 == std::ssize(dataset.columns) || dataset.columns[i + 1].partOf);
        const int score =
            outcomeNameScore(column.name) + (isLast ? 3 : 0) + int(isCategory) + int(isCategory && i < 2);
        if (score < bestScore || !(isCategory || column.kind == ColumnKind::Number) || hasFractions(column))
            continue;
        const int distinct = distinctValuesUpTo(column, mostClasses);
        if (distinct >= 2 && distinct <= (score > 0 ? mostClasses : 2) &&
            (distinct == 2 || distinct * 2 <= dataset.rowCount)) {
            best = i;
            bestScore = score;
        }
    }
    return best;
}

bool mayStandForPositive(const std::string &word, const Schema &schema)
{
    const std::optional<int> affirming = affirmingSign(schema.classLabels);
    const bool positiveDenies = affirming && *affirming != schema.positive;
    const int ofWord = polarityOf(word);
    const int ofOutcome = polarityOf(schema.outcome);
    if (wordsOfName(word) == wordsOfName(schema.outcome))
        return !positiveDenies &&
               ofWord * polarityOf(schema.classLabels[schema.positive]) * (affirming ? 0 : 1) >= 0;
    if (!areMereSigns(schema.classLabels))
        return false;
    if (affirming && ofOutcome != 0)
        return ofWord * (positiveDenies ? -ofOutcome : ofOutcome) >= 0;
    return ofWord >= 0 || positiveDenies;
}

PositiveClass suggestPositive(const Classes &classes, const std::map<std::string, std::string> &labels)
{
    std::vector<std::string> words = classes.names;
    for (std::string &word : words) {
        if (const auto label = labels.find(word); label != labels.end() && !label->second.empty())
            word = label->second;
    }
    for (const auto &names : {words, classes.names}) {
        if (const std::optional<int> meant = positiveByMeaning(names))
            return {*meant};
    }
    const auto rank = [&](int index) { return std::pair(-polarityOf(words[index]), classes.counts[index]); };
    int best = 0;
    for (int index = 1; index < std::ssize(words); ++index)
        best = rank(index) <= rank(best) ? index : best;
    return {best, true};
}

} // namespace hunch
