#include "app/data_options.h"

#include "core/base/settings.h"
#include "core/base/text.h"
#include "core/cases/outcomes/classes/classes.h"
#include "core/cases/outcomes/outcome_choice.h"
#include "core/cases/screening/screening.h"
#include "core/cases/shaping/lineage.h"
#include "core/table/limits.h"
#include "core/table/scales.h"
#include "core/table/written_values.h"

namespace hunch {
namespace {

template <typename T>
Result<T> asUsageOf(std::string_view option, Result<T> result)
{
    return result ? std::move(result) : failUsage("{}: {}", option, result.error().message);
}

/// "age=number" gives age and number; the name is empty where there is no mark.
std::pair<std::string, std::string> splitAtLast(const std::string &text, char mark)
{
    const std::size_t at = text.rfind(mark);
    return {at == std::string::npos ? "" : text.substr(0, at), text.substr(at + 1)};
}

/// Which of two things an option says, if it is given.
Result<std::optional<bool>> eitherOf(const Invocation &call, const std::string &option,
                                     std::initializer_list<std::string_view> first,
                                     std::initializer_list<std::string_view> second)
{
    if (!call.has(option))
        return std::nullopt;
    const std::string word = foldCase(call.text(option));
    if (!isAmong(word, first) && !isAmong(word, second))
        return failUsage("{} takes {} or {}, not {}.", option, *first.begin(), *second.begin(),
                         quotedCell(word));
    return isAmong(word, first);
}

Result<> takeColumnOptions(const Invocation &call, ReadOptions &options)
{
    for (const std::string &text : call.texts("--kind")) {
        const auto [column, kind] = splitAtLast(text, '=');
        if (column.empty())
            return failUsage("--kind takes COLUMN=KIND, such as stage=category, not {}.", quotedCell(text));
        HUNCH_TRY(options.kinds[column], asUsageOf("--kind", kindNamed(kind)));
    }
    for (const std::string &text : call.texts("--order")) {
        // A value may hold the sign too, as ">=60" does.
        const std::size_t mark = text.find('=');
        if (mark == 0 || mark == std::string::npos)
            return failUsage("--order takes COLUMN=A,B,C, such as pain=dull,sharp,crushing, not {}.",
                             quotedCell(text));
        options.orders[text.substr(0, mark)] = splitList(text.substr(mark + 1));
    }
    for (const std::string &text : call.texts("--missing")) {
        const auto [column, code] = splitAtLast(text, '=');
        options.missingCodes[column].push_back(code);
    }
    for (const std::string &text : call.texts("--keep")) {
        const auto [column, value] = splitAtLast(text, '=');
        options.keptValues[column].push_back(value);
    }
    for (const std::string &column : call.texts("--as-written"))
        options.asWritten.insert(column);
    for (const std::string &text : call.texts("--sequence")) {
        const auto [first, last] = splitAtLast(text, ':');
        if (first.empty())
            return failUsage("--sequence takes FIRST:LAST, such as 2:61, not {}.", quotedCell(text));
        options.letterRuns.push_back({first, last});
    }
    return {};
}

Result<ReadOptions> readOptionsArgument(const Invocation &call)
{
    ReadOptions options{.encoding = call.text("--encoding"), .sheet = call.text("--sheet")};
    if (call.has("--separator")) {
        HUNCH_TRY(options.separator, asUsageOf("--separator", separatorNamed(call.text("--separator"))));
    }
    HUNCH_TRY(const std::optional<bool> isComma, eitherOf(call, "--decimal", {"comma", ","}, {"point", "."}));
    if (isComma)
        options.decimalMark = *isComma ? ',' : '.';
    HUNCH_TRY(options.hasHeader, eitherOf(call, "--header", {"yes", "true"}, {"no", "false"}));
    HUNCH_TRY(options.skippedLines, call.integer("--skip", 0, tableLimits::rows));
    HUNCH_TRY(options.headerRows, call.integer("--header-rows", 1, 9));
    options.isTransposed = call.has("--transpose");
    options.skipsHiddenRows = call.has("--skip-hidden-rows");
    for (const std::string &name : call.texts("--as-is")) {
        HUNCH_TRY(const Tidying tidying, asUsageOf("--as-is", tidyingNamed(name)));
        options.asIs.insert(tidying);
    }
    HUNCH_CHECK(takeColumnOptions(call, options));
    return options;
}

/// A file that exists is never split, even if its name holds "=".
DataFile dataFileArgument(const std::string &text)
{
    std::error_code ignored;
    const std::size_t mark = std::filesystem::exists(text, ignored) ? std::string::npos : text.find('=');
    return {std::filesystem::absolute(text.substr(mark + 1), ignored).lexically_normal(),
            mark == std::string::npos ? "" : text.substr(0, mark)};
}

Result<int> columnArgument(const Dataset &dataset, std::string_view option, const std::string &text)
{
    const Result<int> column = dataset.findColumn(text);
    return column ? column : failAt(option, column.error());
}

Result<> takeKindOptions(const Invocation &call, const Dataset &dataset, const Column &outcome, Roles &roles)
{
    const bool namesClasses = call.has("--positive") || call.has("--label");
    if (call.has("--outcome")) {
        const Parameter kinds{
            .key = "--outcome", .kind = ParameterKind::Choice, .choices = {"classes", "number", "survival"}};
        HUNCH_TRY(roles.kind, checkValue(kinds, call.text("--outcome")));
    } else {
        roles.kind = call.has("--time") ? "survival" : namesClasses ? "classes" : suggestedKind(outcome);
        if (roles.kind == "number")
            call.notify(
                {fmt::format("{} is predicted as a number. If its values are codes, give --outcome classes.",
                             quotedCell(outcome.name))});
    }
    if (roles.kind == "number" && (namesClasses || call.has("--time")))
        return failUsage("--positive, --label and --time do not apply to a number.");
    if (roles.kind == "classes" && call.has("--time"))
        return failUsage(
            "--time predicts a time to an event, not classes. Leave out one of --time and --outcome.");
    if (!call.has("--time"))
        return call.has("--start") || call.has("--horizon") || roles.kind == "survival"
                   ? failUsage("Name the column of follow-up time with --time.")
                   : Result<>();
    for (const auto &[option, name] :
         {std::pair("--time", &roles.time), std::pair("--start", &roles.start)}) {
        if (call.has(option)) {
            HUNCH_TRY(const int column, columnArgument(dataset, option, call.text(option)));
            *name = dataset.columns[column].name;
        }
    }
    if (call.has("--horizon")) {
        HUNCH_TRY(roles.horizon, asUsageOf("--horizon", parseTypedNumber(call.text("--horizon"))));
    }
    return {};
}

Result<> takeOutcomeOptions(const Invocation &call, const Dataset &dataset, Roles &roles)
{
    if (!call.has("--target") && dataset.reading.outcome.empty()) {
        const std::optional<int> likely = suggestOutcome(dataset);
        return failUsage("Name the column to predict with --target{}.",
                         likely ? ", perhaps " + quotedCell(dataset.columns[*likely].name) : "");
    }
    HUNCH_TRY(const int outcome,
              columnArgument(dataset, "--target",
                             call.has("--target") ? call.text("--target") : dataset.reading.outcome));
    roles.outcome = dataset.columns[outcome].name;
    HUNCH_CHECK(takeKindOptions(call, dataset, dataset.columns[outcome], roles));
    const bool namesClasses = call.has("--label") || call.has("--positive");
    if (!namesClasses && roles.time.empty())
        return {};
    HUNCH_TRY(const OutcomeValues values, outcomeValuesOf(dataset, roles));
    const Classes &classes = values.classes;
    // With one ending only, it is for makeCases() to say that there are no events.
    if (classes.names.size() == 1) {
        roles.positive = call.text("--positive");
        return {};
    }
    if (!namesClasses && values.positive.isGuess)
        return failUsage("Say with --positive which value of {} is the event. It has {}.",
                         quotedCell(roles.outcome), listInWords(classes.names));
    std::vector<std::string> labels = classes.names;
    for (const std::string &text : call.texts("--label")) {
        const auto [name, label] = splitAtLast(text, '=');
        if (name.empty())
            return failUsage("--label takes CLASS=WORD, such as 0=cancer, not {}.", quotedCell(text));
        HUNCH_TRY(const int index, findClass(classes.names, {}, name));
        roles.classLabels[classes.names[index]] = labels[index] = label;
    }
    if (call.has("--positive")) {
        HUNCH_TRY(const int index, findClass(classes.names, labels, call.text("--positive")));
        roles.positive = classes.names[index];
    }
    return {};
}

Result<> takeColumnRoles(const Invocation &call, const Dataset &dataset, Roles &roles)
{
    // These options overrule what screening finds, so they must know it.
    if (call.has("--input") || call.has("--ignore") || call.has("--no-groups"))
        roles = screenColumns(dataset, std::move(roles));
    for (const auto &[option, role] :
         {std::pair("--input", Role::Input), std::pair("--ignore", Role::Ignored),
          std::pair("--group", Role::Group)}) {
        for (const std::string &text : call.texts(option)) {
            HUNCH_TRY(const int column, columnArgument(dataset, option, text));
            if (tellsOutcome(roles, dataset.columns[column].name))
                return failUsage("{}: {} is the outcome, so it can have no other role.", option,
                                 quotedCell(dataset.columns[column].name));
            if (role == Role::Input) {
                HUNCH_CHECK(checkNotTiedToOutcome(dataset, roles.outcome, dataset.columns[column].name));
                HUNCH_CHECK(checkNotTiedToOutcome(dataset, roles.time, dataset.columns[column].name));
            }
            // Leaving a patient's id out of the inputs is no reason to split that patient's cases.
            if (role != Role::Ignored || columnRoles(dataset, roles)[column] != Role::Group)
                roles = withRole(dataset, std::move(roles), std::array{column}, role);
            for (int part = 0; role == Role::Ignored && part < std::ssize(dataset.columns); ++part) {
                const std::optional<ColumnPart> &whole = dataset.columns[part].partOf;
                if (whole && whole->column == dataset.columns[column].name)
                    roles = withRole(dataset, std::move(roles), std::array{part}, role);
            }
        }
    }
    if (call.has("--no-groups"))
        roles = withoutGroups(dataset, std::move(roles));
    roles.hidesSmallGroups = !call.has("--show-small-groups");
    for (const std::string &text : call.texts("--meaningful-blanks")) {
        HUNCH_TRY(const int column, columnArgument(dataset, "--meaningful-blanks", text));
        roles.meaningfulBlanks.insert(dataset.columns[column].name);
    }
    return {};
}

} // namespace

std::vector<Option> withDataOptions(std::vector<Option> own)
{
    own.insert(
        own.end(),
        {{"--encoding", "NAME", "The text's encoding, such as windows-1252 or GBK, if it is not UTF-8"},
         {"--sheet", "SHEET", "The sheet of a workbook, by name or number"},
         {"--separator", "NAME", "What separates cells: comma, semicolon, tab, space, bar or a character"},
         {"--decimal", "MARK", "The decimal mark: point or comma"},
         {"--header", "yes|no", "Whether the first row names the columns"},
         {"--skip", "N", "The number of lines above the table"},
         {"--header-rows", "N", "The number of rows that make up the names of the columns"},
         {"--transpose", "", "The file has a column for each case", Arity::Flag},
         {"--skip-hidden-rows", "", "Leave out the rows that a sheet hides", Arity::Flag},
         {"--as-is", "WHAT",
          "Do not tidy merged-cells, header-rows, summaries, hidden-columns, repeat-rows, cell-formats or "
          "escapes",
          Arity::Many},
         {"--missing", "[COLUMN=]CODE", "A code for a missing value, such as 9999", Arity::Many},
         {"--keep", "[COLUMN=]VALUE",
          "A value that only looks like a code for missing, or like a stray class", Arity::Many},
         {"--as-written", "COLUMN",
          "Look for no codes, units, pairs or lists in this column; * is every column", Arity::Many},
         {"--kind", "COLUMN=KIND", "A column's kind: number, category, sequence, id, date or text",
          Arity::Many},
         {"--order", "COLUMN=A,B,C", "A category's values from low to high; none takes its order away",
          Arity::Many},
         {"--sequence", "FIRST:LAST", "Read a run of one-letter columns as one sequence", Arity::Many}});
    return own;
}

std::vector<Option> withDataOptionsOf(const std::string &file, std::vector<Option> own)
{
    for (Option &option : withDataOptions({})) {
        option.help = fmt::format("As {}, for the file of {}", option.name, file);
        option.name.replace(0, 1, file);
        own.push_back(std::move(option));
    }
    return own;
}

Result<DataSource> dataSourceArgument(const Invocation &call, const std::string &name)
{
    DataSource source;
    for (const std::string &text : call.texts(name))
        source.files.push_back(dataFileArgument(text));
    HUNCH_TRY(source.options, readOptionsArgument(call));
    return source;
}

Result<> checkOrders(const Dataset &dataset, const ReadOptions &options)
{
    for (const auto &[column, order] : options.orders) {
        if (const Result<Column> ordered = inStatedOrder(dataset, column, order); !ordered)
            return failAt("--order", ordered.error());
    }
    return {};
}

std::vector<Option> withRoleOptions(std::vector<Option> own)
{
    own.insert(
        own.end(),
        {{"--target", "COLUMN", "The outcome to predict, by name or by number from 1"},
         {"--outcome", "classes|number", "The kind of outcome; by default what its values suggest"},
         {"--time", "COLUMN",
          "Predict the time to the event --positive: the follow-up time, or its last date"},
         {"--start", "COLUMN", "The date on which follow-up began, where --time is a date"},
         {"--horizon", "T", "The time by which risks are told, in the unit of --time; in days for dates"},
         {"--positive", "VALUE",
          "The positive class or the event; by default the one that its name tells, or else the rarer"},
         {"--label", "CLASS=WORD", "A word for a coded class, such as 0=cancer", Arity::Many},
         {"--ignore", "COLUMN", "Leave a column out of the inputs", Arity::Many},
         {"--input", "COLUMN", "Take in a column that would be left out, such as follow-up time",
          Arity::Many},
         {"--group", "COLUMN", "Keep cases that share its value together; by default, an id that repeats"},
         {"--no-groups", "", "Let cases that share an id fall on both sides of a split", Arity::Flag},
         {"--meaningful-blanks", "COLUMN", "Being blank in this column says something about a case",
          Arity::Many},
         {"--show-small-groups", "", "For cases that are not people, or are public: pool and blur nothing",
          Arity::Flag},
         {"--first-position", "N", "The number of a sequence's first letter (default 1)"},
         {"--align", "start|end", "The end at which sequences of unequal lengths line up"}});
    return own;
}

Result<Roles> rolesArgument(const Invocation &call, const Dataset &dataset)
{
    Roles roles;
    HUNCH_TRY(const std::optional<long> first,
              call.integer("--first-position", -tableLimits::farthestPosition / 2,
                           tableLimits::farthestPosition / 2));
    if (first == 0)
        return failUsage("--first-position cannot be 0: positions go from -1 to +1.");
    roles.firstPosition = int(first.value_or(1));
    HUNCH_TRY(const std::optional<bool> atStart,
              eitherOf(call, "--align", {"start", "left"}, {"end", "right"}));
    if (atStart)
        roles.alignedEnd = *atStart ? SequenceEnd::Start : SequenceEnd::End;
    HUNCH_CHECK(takeOutcomeOptions(call, dataset, roles));
    HUNCH_CHECK(takeColumnRoles(call, dataset, roles));
    return roles;
}

} // namespace hunch
