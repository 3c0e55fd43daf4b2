#include "core/table/typing/column_typing.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/table/formats/table_joining.h"
#include "core/table/limits.h"
#include "core/table/sequence.h"
#include "core/table/typing/column_parts.h"
#include "core/table/typing/kind_guess.h"
#include "core/table/typing/missing_guess.h"
#include "core/table/written_values.h"

#include <unordered_map>

namespace hunch {
namespace {

/// What the user has said about one column.
struct ColumnCorrection {
    std::optional<ColumnKind> kind;
    std::vector<std::string> missingCodes;
    std::vector<std::string> keptValues;
    bool isAsWritten = false;
    /// Its parts are the inputs, so it stays text.
    bool isSplit = false;
    const Feature *feature = nullptr;
};

/// Gives each column of new cases its input of the model.
void followModel(const ModelColumns &model, const Dataset &dataset,
                 std::vector<ColumnCorrection> &corrections)
{
    std::unordered_map<std::string, const Feature *> byName;
    for (const Feature &feature : model.features) {
        byName.emplace(nameKey(feature.name, Likeness::Case), &feature);
        if (feature.partOf)
            byName.emplace(nameKey(feature.partOf->column, Likeness::Case), nullptr);
    }
    for (std::size_t i = 0; i < corrections.size(); ++i) {
        const std::string name = nameKey(dataset.columns[i].name, Likeness::Case);
        const auto found = byName.find(name);
        // Without a header, the names may yet shift.
        if (found != byName.end() && dataset.reading.hasHeader) {
            corrections[i].feature = found->second;
            corrections[i].isSplit = !found->second;
        }
        const Feature *feature = corrections[i].feature;
        const bool isOutcome = name == nameKey(model.outcome, Likeness::Case);
        if (isOutcome || feature)
            std::ranges::copy_if(isOutcome ? model.classes : feature->values,
                                 std::back_inserter(corrections[i].keptValues), isPlaceholder);
    }
}

/// A name that no column has is an error, unless it `mayBePart` of a column that is not split yet.
Result<std::vector<ColumnCorrection>> correctionsByColumn(const ReadOptions &options, const Dataset &dataset,
                                                          bool mayBePart)
{
    std::vector<ColumnCorrection> corrections(dataset.columns.size());
    const auto correct = [&](const std::string &name, bool isForAll, const auto &change) -> Result<> {
        const Result<int> column = isForAll ? 0 : dataset.findColumn(name);
        if (!column && !mayBePart)
            return Failure(column.error());
        if (column)
            std::ranges::for_each(std::span(corrections).subspan(*column, isForAll ? corrections.size() : 1),
                                  change);
        return {};
    };
    for (const auto &entry : options.kinds)
        HUNCH_CHECK(correct(entry.first, false, [&](ColumnCorrection &one) { one.kind = entry.second; }));
    for (const auto &lists : {std::pair(&options.missingCodes, &ColumnCorrection::missingCodes),
                              std::pair(&options.keptValues, &ColumnCorrection::keptValues)}) {
        for (const auto &entry : *lists.first)
            HUNCH_CHECK(correct(entry.first, entry.first.empty(), [&](ColumnCorrection &one) {
                std::ranges::copy(entry.second, std::back_inserter(one.*lists.second));
            }));
    }
    for (const std::string &name : options.asWritten)
        HUNCH_CHECK(
            correct(name, name == everyColumn, [](ColumnCorrection &one) { one.isAsWritten = true; }));
    if (options.modelColumns)
        followModel(*options.modelColumns, dataset, corrections);
    return corrections;
}

void takeNotices(TypedColumn &typed, Dataset &dataset)
{
    std::ranges::move(typed.notices, std::back_inserter(dataset.notices));
    std::ranges::move(typed.overrulings, std::back_inserter(dataset.overrulings));
}

void noteSplit(const std::string &name, const std::vector<std::string> &parts, bool isPair, Dataset &dataset)
{
    TypedColumn typed{{.name = name}};
    typed.noteReading(fmt::format("{} holds {}: {}", quotedCell(name),
                                  isPair ? "pairs, which are read as two numbers"
                                         : "several answers in a cell, so each is a yes/no column",
                                  listInWords(parts, 4)));
    Overruling &overruling = typed.overrulings[0];
    overruling.apply = [asWritten = overruling.apply, parts](ReadOptions &options) {
        asWritten(options);
        for (const std::string &part : parts) {
            options.kinds.erase(part);
            options.missingCodes.erase(part);
            options.keptValues.erase(part);
            options.asWritten.erase(part);
        }
    };
    takeNotices(typed, dataset);
}

/// Adds the parts of pairs and lists after the file's columns, whose numbers thus stay. Returns the columns
/// split.
Result<std::vector<int>> addParts(std::vector<RawColumn> &raw, const ReadOptions &options, Dataset &dataset)
{
    std::vector<int> split;
    if (options.modelColumns)
        return split;
    HUNCH_TRY(const std::vector<ColumnCorrection> corrections, correctionsByColumn(options, dataset, true));
    std::vector<std::vector<ColumnPart>> parts(raw.size());
    parallelFor(int(raw.size()), [&](int i) {
        if (!corrections[i].isAsWritten && !corrections[i].kind && raw[i].declaredValues.empty() &&
            raw[i].isNamed && raw[i].name != dataset.reading.outcome)
            parts[i] = guessParts(raw[i], dataset.rowCount, options.decimalMark);
    });
    std::vector<std::string> names = dataset.columnNames();
    for (int i = 0; i < std::ssize(parts); ++i) {
        if (parts[i].empty())
            continue;
        HUNCH_CHECK(checkTableSize(dataset.rowCount, raw.size() + parts[i].size()));
        for (const ColumnPart &part : parts[i]) {
            RawColumn column = columnOfPart(raw[i], dataset.rowCount, part, corrections[i].missingCodes);
            column.name = names.emplace_back(unusedName(column.name, names));
            dataset.columns.push_back({.name = column.name, .partOf = part});
            raw.push_back(std::move(column));
        }
        noteSplit(raw[i].name, {names.end() - std::ssize(parts[i]), names.end()}, parts[i][0].answer.empty(),
                  dataset);
        split.push_back(i);
    }
    return split;
}

/// So that what a click has overruled can be taken back.
void noteKeptValues(const ReadOptions &options, Dataset &dataset)
{
    TypedColumn typed;
    for (const auto &[name, values] : options.keptValues)
        typed.note(fmt::format("In {}, you have said to keep {}.",
                               name.empty() ? "every column" : quotedCell(name), listInWords(values)),
                   "Take it back",
                   [column = name](ReadOptions &changed) { changed.keptValues.erase(column); });
    takeNotices(typed, dataset);
}

/// For each column: the user's word, or else its own numbers, those of the other columns, or what the format
/// makes all but certain. Failing those it is 0.
std::vector<char> decimalMarks(const std::vector<RawColumn> &raw, const ReadOptions &options,
                               const std::vector<ColumnCorrection> &corrections, Dataset &dataset)
{
    std::vector<char> marks(raw.size(), options.decimalMark.value_or(0));
    if (!options.decimalMark)
        parallelFor(int(raw.size()), [&](int i) {
            marks[i] = corrections[i].isSplit ? '\0' : provenDecimalMark(raw[i], dataset.rowCount);
        });
    const long points = std::ranges::count(marks, '.');
    const long commas = std::ranges::count(marks, ',');
    Reading &reading = dataset.reading;
    reading.decimalMark = commas > points ? ',' : '.';
    if (commas > 0 && !options.decimalMark)
        dataset.notices.emplace_back(points > 0
                                         ? "Numbers are read with a decimal comma in some columns and a "
                                           "decimal point in others."
                                         : "Numbers are read with a decimal comma.");
    for (std::size_t i = 0; i < raw.size(); ++i) {
        const bool hasCommas = raw[i].bytes().find(',') != std::string_view::npos;
        const bool isSettled =
            points != commas || reading.separator == ',' || (reading.separator != ';' && !hasCommas);
        if (!marks[i] && hasCommas && points == 0 && options.modelColumns &&
            options.modelColumns->decimalComma)
            marks[i] = ',';
        if (!marks[i] && isSettled)
            marks[i] = reading.decimalMark;
    }
    return marks;
}

/// A file may declare its ids as numbers or as a category, having no better word for them.
ColumnKind kindOfWords(const RawColumn &raw, const Column &column)
{
    if (raw.kind && raw.kind != ColumnKind::Category)
        return *raw.kind;
    if (!raw.kind && column.values.empty())
        return ColumnKind::Number;
    const ColumnKind guessed = guessKindOfWords(column);
    const bool isNearlyUnique = column.values.size() * 2 > column.codes.size();
    const bool namesCases = isNearlyUnique || idNameOf(column.name) == IdName::OfCase;
    return !raw.kind || (namesCases && guessed != ColumnKind::Date) ? guessed : ColumnKind::Category;
}

Result<> checkSequences(const ColumnJob &job, const Column &column)
{
    const auto isSequenceLetter = [](char letter) {
        return isAsciiLetter(letter) || letter == '-' || letter == '.' || letter == '*';
    };
    for (int row = 0; row < column.rowCount(); ++row) {
        if (!column.isMissing(row) &&
            !std::ranges::all_of(column.values[column.codes[row]], isSequenceLetter))
            return fail("{}: {} in the column {} is not a sequence of letters. Correct the cell, or give the "
                        "column another kind.",
                        job.dataset.placeOf(row), quotedCell(column.text(row)), quotedCell(column.name));
    }
    return {};
}

Result<TypedColumn> typeColumn(const ColumnJob &job, std::optional<ColumnKind> kind, bool isFirst)
{
    const std::optional<ColumnKind> stated = kind ? kind : job.raw.kind;
    if (stated.value_or(ColumnKind::Number) == ColumnKind::Number) {
        HUNCH_TRY(std::optional<TypedColumn> numbers, readNumbers(job, stated.has_value()));
        if (numbers && !kind && job.raw.name != job.dataset.reading.outcome)
            kind = guessKindOfNumbers(numbers->column, isFirst, job.raw.isNamed);
        if (numbers && kind.value_or(ColumnKind::Number) == ColumnKind::Number) {
            numbers->column.missingCodes = job.missingCodes;
            if (!job.isAsWritten && !job.isOfNewCases)
                dropFarCodes(job, *numbers);
            return std::move(*numbers);
        }
    }
    TypedColumn typed = readWords(job);
    Column &column = typed.column;
    column.missingCodes = job.missingCodes;
    const bool isMarkedOutcome = job.raw.name == job.dataset.reading.outcome;
    column.kind = kind ? *kind : isMarkedOutcome ? ColumnKind::Category : kindOfWords(job.raw, column);
    if (column.kind == ColumnKind::Number) {
        column.numbers.assign(column.codes.size(), std::numeric_limits<double>::quiet_NaN());
        column.codes = {};
    } else if (column.kind == ColumnKind::Sequence) {
        HUNCH_CHECK(checkSequences(job, column));
    } else if (column.kind == ColumnKind::Category) {
        if (column.values.size() > tableLimits::categoryValues)
            return fail("The column {} has {}, past the limit of {} for a category. Make it an id or text.",
                        quotedCell(column.name), counted(std::ssize(column.values), "different value"),
                        counted(tableLimits::categoryValues, "value"));
        settleCategory(job, typed);
    }
    return typed;
}

void noteGuessedKinds(const std::vector<ColumnCorrection> &corrections, Dataset &dataset)
{
    for (const auto &[kind, one, several] :
         {std::tuple(ColumnKind::Id, "an id", "ids"), std::tuple(ColumnKind::Date, "a date", "dates"),
          std::tuple(ColumnKind::Text, "free text", "free text")}) {
        std::vector<std::string> names;
        for (std::size_t i = 0; i < corrections.size(); ++i) {
            if (dataset.columns[i].kind == kind && !corrections[i].kind && !corrections[i].isSplit)
                names.push_back(quotedCell(dataset.columns[i].name));
        }
        if (names.size() == 1)
            dataset.notices.push_back(
                fmt::format("{} is taken for {}, so it is not an input.", names[0], one));
        else if (!names.empty())
            dataset.notices.push_back(
                fmt::format("{} are taken for {}, so they are not inputs.", listInWords(names), several));
    }
}

} // namespace

void TypedColumn::note(const std::string &notice, std::string action,
                       std::function<void(ReadOptions &)> apply)
{
    notices.push_back(notice);
    overrulings.push_back({notice, std::move(action), std::move(apply)});
}

void TypedColumn::noteReading(const std::string &sentence)
{
    note(fmt::format("{} (--as-written {} undoes this).", sentence, quotedCell(column.name)),
         "Take as written", [name = column.name](ReadOptions &options) { options.asWritten.insert(name); });
}

Result<> typeColumns(std::vector<RawColumn> raw, const ReadOptions &options, Dataset &dataset,
                     const Task &task)
{
    HUNCH_TRY(const std::vector<int> split, addParts(raw, options, dataset));
    HUNCH_TRY(std::vector<ColumnCorrection> corrections, correctionsByColumn(options, dataset, false));
    for (const int column : split)
        corrections[column].isSplit = true;
    const std::vector<char> marks = decimalMarks(raw, options, corrections, dataset);
    std::vector<TypedColumn> typed(raw.size());
    HUNCH_CHECK(parallelTry(int(raw.size()), [&](int i) -> Result<> {
        HUNCH_CHECK(task.proceed());
        const ColumnCorrection &said = corrections[i];
        const ColumnJob job{raw[i],
                            dataset,
                            said.missingCodes,
                            marks[i],
                            said.keptValues,
                            said.isAsWritten,
                            options.modelColumns != nullptr,
                            said.feature};
        HUNCH_TRY(typed[i], typeColumn(job, said.isSplit ? ColumnKind::Text : said.kind, i == 0));
        Column &column = typed[i].column;
        column.keptValues = said.keptValues;
        std::ranges::copy(raw[i].declaredValues, std::back_inserter(column.keptValues));
        column.isAsWritten = said.isAsWritten;
        column.label = raw[i].label;
        std::ranges::copy(raw[i].missingCodes, std::back_inserter(column.missingCodes));
        column.partOf = dataset.columns[i].partOf;
        dataset.columns[i] = std::move(column);
        raw[i].release();
        return {};
    }));
    noteGuessedKinds(corrections, dataset);
    for (TypedColumn &ofColumn : typed)
        takeNotices(ofColumn, dataset);
    noteKeptValues(options, dataset);
    return {};
}

} // namespace hunch
