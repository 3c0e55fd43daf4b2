#include "app/output_guard.h"

#include "app/project_options.h"
#include "core/base/files.h"
#include "core/project/project_file.h"
#include "core/workflow/comparison_settings.h"

namespace hunch {

static std::vector<Path> filesReadBy(const Invocation &call)
{
    std::vector<Path> inputs;
    for (const char *name : {"PROJECT", "NETWORK", "MODEL", "DATA", "--cases", "--test-file"}) {
        // Data may be given as CLASS=FILE.
        for (const std::string &text : call.texts(name))
            inputs.insert(inputs.end(), {text, text.substr(text.find('=') + 1)});
    }
    if (const auto file = readProject(call.text(call.has("PROJECT") ? "PROJECT" : "NETWORK"))) {
        for (const DataFile &data : file->project.data.files)
            inputs.push_back(data.path);
        const Project asRun = withSetOptions(file->project, call).value_or(file->project);
        if (const Result<Settings> settings = compareSettings(asRun))
            inputs.push_back(chosenTestFile(file->project, *settings));
    }
    return inputs;
}

Result<> checkOutputsSpareInputs(const Invocation &call)
{
    std::error_code ignored;
    for (const char *option : {"--out", "OUT", "--figure", "--table"}) {
        const Path output = call.text(option);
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

} // namespace hunch
