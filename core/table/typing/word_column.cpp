#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/table/conversion.h"
#include "core/table/typing/column_typing.h"
#include "core/table/typing/missing_guess.h"
#include "core/table/written_values.h"

#include <set>
#include <unordered_map>
#include <unordered_set>

namespace hunch {
namespace {

std::string listOfQuoted(const std::vector<std::string> &values)
{
    return listInWords(transformed(values, quotedCell));
}

/// The codes of each set of values that share a key.
std::vector<std::vector<int>> valuesAlike(const Column &column, std::string (*keyOf)(std::string_view))
{
    std::map<std::string, std::vector<int>> byKey;
    for (int code = 0; code < std::ssize(column.values); ++code)
        byKey[keyOf(column.values[code])].push_back(code);
    std::vector<std::vector<int>> alike;
    for (auto &[key, codes] : byKey) {
        if (codes.size() > 1)
            alike.push_back(std::move(codes));
    }
    return alike;
}

std::string listOfSpellings(const Column &column, const std::vector<int> &codes)
{
    return listOfQuoted(transformed(codes, [&](int code) { return column.values[code]; }));
}

/// Letter case tells genotypes apart, but not the two answers of M/F or Y/N.
bool holdsOnePairOfLetters(const Column &column)
{
    std::set<std::string> letters;
    for (std::size_t i = 0; i < column.values.size() && letters.size() <= 2; ++i)
        letters.insert(foldCase(column.values[i]));
    return isAmong(joinList({letters.begin(), letters.end()}, "/"),
                   {"f/m", "m/w", "n/y", "j/n", "f/t", "l/r"});
}

/// The spelling that is kept is the declared one, or else the commonest.
void mergeSpellings(const std::unordered_set<std::string_view> &declared, bool foldsCodes, TypedColumn &typed)
{
    Column &column = typed.column;
    const auto isDeclared = [&](int code) { return declared.contains(column.values[code]); };
    std::vector<std::vector<int>> alike = valuesAlike(column, foldsCodes ? foldCase : spellingKey);
    std::erase_if(
        alike, [&](const std::vector<int> &codes) { return std::ranges::count_if(codes, isDeclared) > 1; });
    if (alike.empty())
        return;
    const std::vector<int> counts = countsOfCodes(column.codes, column.values.size());
    std::vector<int> mergedInto = indicesBelow(counts.size());
    std::vector<std::string> merged;
    for (const std::vector<int> &codes : alike) {
        const int kept = std::ranges::max(codes, {}, [&](int code) {
            return std::tuple(isDeclared(code), counts[code], std::string_view(column.values[code]));
        });
        for (const int code : codes)
            mergedInto[code] = kept;
        merged.push_back(
            fmt::format("{} as {}", listOfSpellings(column, codes), quotedCell(column.values[kept])));
    }
    for (int &code : column.codes)
        code = code < 0 ? code : mergedInto[code];
    typed.notices.push_back(
        fmt::format("In {}, words that differ only in letter case or spacing are merged: {}.",
                    quotedCell(column.name), listInWords(merged, 4)));
}

void noteCodesKeptApart(TypedColumn &typed)
{
    std::vector<std::string> apart;
    for (const std::vector<int> &codes : valuesAlike(typed.column, foldCase))
        apart.push_back(listOfSpellings(typed.column, codes));
    if (!apart.empty())
        typed.notices.push_back(
            fmt::format("In {}, short codes that differ in letter case are kept apart: {}.",
                        quotedCell(typed.column.name), listInWords(apart, 4)));
}

} // namespace

TypedColumn readWords(const ColumnJob &job)
{
    const std::unordered_set<std::string_view> declared(job.raw.declaredValues.begin(),
                                                        job.raw.declaredValues.end());
    const MissingCodes missingCodes(job.missingCodes);
    const MissingCodes kept(job.keptValues);
    Column column{.name = job.raw.name, .kind = ColumnKind::Category};
    column.codes.reserve(job.dataset.rowCount);
    std::unordered_map<std::string_view, int> codeOf;
    RawColumn::Cursor cursor(job.raw);
    for (int row = 0; row < job.dataset.rowCount; ++row) {
        const std::string_view cell = withoutFormulaGuard(withoutNumberMark(cursor.next()));
        const auto [entry, isNew] = codeOf.try_emplace(cell, -1);
        if (isNew && (!isMissingWord(cell) || declared.contains(cell) || (!cell.empty() && kept.has(cell))) &&
            !missingCodes.has(cell)) {
            entry->second = int(column.values.size());
            column.values.emplace_back(cell);
        }
        column.codes.push_back(entry->second);
        if (entry->second < 0 && !cell.empty() && cell != "?")
            column.spellings.push_back({row, std::string(cell)});
    }
    TypedColumn typed{std::move(column)};
    if (!job.isAsWritten)
        dropPlaceholders(job, typed);
    return typed;
}

void settleCategory(const ColumnJob &job, TypedColumn &typed)
{
    const std::unordered_set<std::string_view> declared(job.raw.declaredValues.begin(),
                                                        job.raw.declaredValues.end());
    mergeSpellings(declared, !job.isAsWritten && holdsOnePairOfLetters(typed.column), typed);
    sortValues(typed.column);
    if (declared.empty())
        return noteCodesKeptApart(typed);
    std::vector<std::string> undeclared;
    const std::vector<int> matches = matchValues(typed.column.values, job.raw.declaredValues);
    for (std::size_t code = 0; code < matches.size(); ++code) {
        if (matches[code] < 0)
            undeclared.push_back(typed.column.values[code]);
    }
    if (job.raw.isOrdinal && undeclared.empty() && declared.size() == job.raw.declaredValues.size() &&
        declared.size() > 2)
        typed.column.order = job.raw.declaredValues;
    if (!undeclared.empty())
        typed.notices.push_back(
            fmt::format("{} has values that the file does not declare; they are kept: {}.",
                        quotedCell(typed.column.name), listOfQuoted(undeclared)));
}

} // namespace hunch
