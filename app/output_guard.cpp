#include "app/output_guard.h"

#include "app/project_options.h"
#include "core/base/files.h"
#include "core/figure/table_text.h"
#include "core/project/model_file.h"
#include "core/project/project_file.h"
#include "core/workflow/compare/comparison_settings.h"
#include "core/workflow/hand_on/hand_on.h"

#include <array>

namespace hunch {
namespace {

constexpr std::array outputOptions{"--out", "OUT", "--figure", "--table"};

std::vector<Path> filesReadBy(const Invocation &call)
{
    std::vector<Path> inputs;
    for (const char *name : {"PROJECT", "NETWORK", "MODEL", "DATA", "FASTA", "--cases", "--test-file"}) {
        // Data may be given as CLASS=FILE.
        for (const std::string &text : call.texts(name))
            inputs.insert(inputs.end(), {text, text.substr(text.find('=') + 1)});
    }
    if (const auto file = readProject(call.text(call.has("PROJECT") ? "PROJECT" : "NETWORK"))) {
        const Project &project = file->project;
        for (const DataFile &data : project.data.files)
            inputs.push_back(data.path);
        std::vector<Project> runs{project, withSetOptions(project, call).value_or(project)};
        for (const Experiment &experiment : project.experiments)
            runs.push_back(withExperiment(project, experiment));
        for (const Project &run : runs)
            inputs.push_back(testFileOf(run));
    }
    return inputs;
}

bool holdsSomething(const Path &file)
{
    std::error_code ignored;
    return std::filesystem::is_regular_file(file, ignored) && !std::filesystem::is_empty(file, ignored);
}

Result<> checkSameKind(const Invocation &call, const Path &file, const std::function<bool()> &isSameKind)
{
    if (call.has("--force") || !holdsSomething(file) || isSameKind())
        return {};
    return failUsage("{} holds something else, which would be lost. Give the output a name of its own, or "
                     "add --force to replace it.",
                     file.string());
}

/// Where a name leads, whether or not the file exists.
Path placeOf(const Path &file)
{
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(file, ignored), ignored);
}

using Header = std::vector<std::string>;

Result<> checkHeader(const Invocation &call, const Path &file,
                     const std::function<bool(const Header &)> &fits)
{
    return checkSameKind(call, file, [&] {
        DataSource source{{{file}}};
        source.options.hasHeader = true;
        source.options.skippedLines = 0;
        // A scan that found nothing wrote its header alone.
        source.options.allowsNoCases = true;
        const Result<Dataset> earlier = readDataset(source, call.task());
        return earlier && !earlier->columns.empty() && fits(earlier->columnNames());
    });
}

} // namespace

std::vector<Option> withForceOption(std::vector<Option> options)
{
    if (std::ranges::any_of(options, [](const Option &option) {
            return std::ranges::find(outputOptions, option.name) != outputOptions.end();
        }))
        options.push_back({"--force", "", "Let an output replace a file of another kind", Arity::Flag});
    return options;
}

Result<> checkOutputs(const Invocation &call)
{
    std::map<Path, const char *> optionOfPlace;
    for (const char *option : outputOptions) {
        if (!call.has(option))
            continue;
        const Path output = call.text(option);
        if (const auto [earlier, isNew] = optionOfPlace.emplace(placeOf(output), option); !isNew)
            return failUsage("{} and {} both name {}. Give each a name of its own.", earlier->second, option,
                             output.string());
        std::error_code ignored;
        if (!std::filesystem::exists(output, ignored))
            continue;
        const auto isOutput = [&](const Path &input) {
            return std::filesystem::equivalent(input, output, ignored);
        };
        if (fileType(output) == "hunch" || std::ranges::any_of(filesReadBy(call), isOutput))
            return failUsage("{} would replace {}. Give the output a name of its own.", option,
                             output.string());
    }
    return {};
}

Result<> checkReplacesModel(const Invocation &call, const Path &file)
{
    HUNCH_CHECK(checkModelEnding(file));
    return checkSameKind(call, file, [&] { return readModel(file).has_value(); });
}

Result<> checkReplacesCalculator(const Invocation &call, const Path &file)
{
    // A page says what made it, and a workbook is known by its sheets.
    return checkSameKind(call, file, [&] {
        if (fileType(file) != "xlsx")
            return readBytes(file).value_or("").find(calculatorMark) != std::string::npos;
        const Result<Dataset> book = readDataset({{{file}}}, call.task());
        return book && book->reading.sheets == calculatorSheets;
    });
}

Result<> checkReplacesScores(const Invocation &call, const Path &file, const OutputTable &scores)
{
    return checkHeader(call, file,
                       [&](const Header &header) { return header.back() == scores.header.back(); });
}

Result<> checkReplacesCases(const Invocation &call, const Path &file, const OutputTable &cases)
{
    return checkHeader(call, file, [&](const Header &header) { return header == cases.header; });
}

Result<> checkReplacesResults(const Invocation &call, const Path &file, const Table &results)
{
    if (const std::string type = fileType(file); type == "md" || type == "tex") {
        // The mark of a title, or of the comment before a table.
        const std::string opening = (type == "md" ? markdownText(results) : latexText(results)).substr(0, 2);
        return checkSameKind(call, file, [&] { return readBytes(file).value_or("").starts_with(opening); });
    }
    const Header own = spreadsheetOf(results).header;
    return checkHeader(call, file, [&](const Header &header) {
        return header.back() == own.back() || (header.front() == own.front() && header.size() == own.size());
    });
}

} // namespace hunch
