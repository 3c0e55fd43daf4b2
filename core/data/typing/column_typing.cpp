#include "core/data/typing/column_typing.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/data/limits.h"
#include "core/data/sequence.h"
#include "core/data/typing/kind_guess.h"
#include "core/data/written_values.h"

namespace hunch {
namespace {

/// What the user has said about one column.
struct ColumnCorrection {
    std::optional<ColumnKind> kind;
    std::vector<std::string> missingCodes;
};

Result<std::vector<ColumnCorrection>> correctionsByColumn(const ReadOptions &options, const Dataset &dataset)
{
    std::vector<ColumnCorrection> corrections(dataset.columns.size());
    for (const auto &[name, kind] : options.kinds) {
        HUNCH_TRY(const int column, dataset.findColumn(name));
        corrections[column].kind = kind;
    }
    for (const auto &[name, codes] : options.missingCodes) {
        std::span<ColumnCorrection> concerned = corrections;
        if (!name.empty()) {
            HUNCH_TRY(const int column, dataset.findColumn(name));
            concerned = concerned.subspan(column, 1);
        }
        for (ColumnCorrection &correction : concerned)
            correction.missingCodes.insert(correction.missingCodes.end(), codes.begin(), codes.end());
    }
    return corrections;
}

/// For each column: the user's word, or else its own numbers, those of the other columns, or what the format
/// makes all but certain. Failing those it is 0.
std::vector<char> decimalMarks(const std::vector<RawColumn> &raw, const ReadOptions &options,
                               Dataset &dataset)
{
    std::vector<char> marks(raw.size(), options.decimalMark.value_or(0));
    if (!options.decimalMark)
        parallelFor(int(raw.size()), [&](int i) { marks[i] = provenDecimalMark(raw[i], dataset.rowCount); });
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
        if (numbers && kind.value_or(ColumnKind::Number) == ColumnKind::Number)
            return std::move(*numbers);
    }
    TypedColumn typed = readWords(job);
    Column &column = typed.column;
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
            if (dataset.columns[i].kind == kind && !corrections[i].kind)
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

Result<> typeColumns(std::vector<RawColumn> raw, const ReadOptions &options, Dataset &dataset,
                     const Task &task)
{
    HUNCH_TRY(const std::vector<ColumnCorrection> corrections, correctionsByColumn(options, dataset));
    const std::vector<char> marks = decimalMarks(raw, options, dataset);
    std::vector<Notices> notices(raw.size());
    HUNCH_CHECK(parallelTry(int(raw.size()), [&](int i) -> Result<> {
        HUNCH_CHECK(task.proceed());
        const ColumnJob job{raw[i], dataset, corrections[i].missingCodes, marks[i]};
        HUNCH_TRY(TypedColumn typed, typeColumn(job, corrections[i].kind, i == 0));
        typed.column.missingCodes = job.missingCodes;
        typed.column.label = raw[i].label;
        std::ranges::copy(raw[i].missingCodes, std::back_inserter(typed.column.missingCodes));
        dataset.columns[i] = std::move(typed.column);
        notices[i] = std::move(typed.notices);
        raw[i].release();
        return {};
    }));
    noteGuessedKinds(corrections, dataset);
    for (const Notices &ofColumn : notices)
        dataset.notices.insert(dataset.notices.end(), ofColumn.begin(), ofColumn.end());
    return {};
}

} // namespace hunch
