#include "app/command_line.h"

#include "app/output_guard.h"
#include "app/terminal.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/base/version.h"

#include <CLI/CLI.hpp>

namespace hunch {
namespace {

constexpr int usageExitCode = 2;

std::vector<Option> allOptionsOf(const Command &command)
{
    std::vector<Option> options = withForceOption(command.options);
    options.push_back({"--seed", "N", "Seed of every random choice"});
    options.push_back({"--threads", "N", "Threads to use; all cores by default"});
    options.push_back({"--json", "", "Print the result as JSON", Arity::Flag});
    return options;
}

void declareOption(CLI::App &parser, const Option &option)
{
    if (option.arity == Arity::Flag) {
        parser.add_flag(option.name, option.help);
        return;
    }
    CLI::Option *declared = parser.add_option(option.name, CLI::callback_t(), option.help);
    declared->type_name(option.valueName)->required(option.required);
    if (option.arity == Arity::One)
        return;
    declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    // Only lists of files run on; "--set a=1 PROJECT" must leave PROJECT alone.
    if (!option.name.starts_with('-') || option.valueName.ends_with("..."))
        declared->expected(1, -1)->allow_extra_args();
}

/// A first word that is neither a command nor a file is most likely a mistyped command.
std::optional<std::string> unknownCommand(const std::string &word)
{
    auto names = transformed(commands(), &Command::name);
    std::error_code ignored;
    if (word.starts_with('-') || word.find_first_of("./") != std::string::npos ||
        std::ranges::count(names, word) > 0 || std::filesystem::exists(word, ignored))
        return std::nullopt;
    return fmt::format("hunch: There is no command or file \"{}\".{} Try hunch --help.", word,
                       didYouMean(word, names));
}

} // namespace

std::variant<WindowRequest, CommandRequest, int> parseCommandLine(int count, char **arguments)
{
    if (const auto message = count > 1 ? unknownCommand(arguments[1]) : std::nullopt) {
        printMessage(*message);
        return usageExitCode;
    }
    CLI::App parser("Learns from few cases and what you know. With no command it opens the window.", "hunch");
    parser.set_version_flag("--version", fmt::format("Hunch {}", programVersion()));
    parser.require_subcommand(0, 1);
    WindowRequest window;
    parser.add_option("PROJECT", window.file, "A project, table or network to open in the window")
        ->type_name("");
    for (const Command &command : commands()) {
        CLI::App *own = parser.add_subcommand(command.name, command.summary);
        for (const Option &option : allOptionsOf(command))
            declareOption(*own, option);
    }
    try {
        parser.parse(count, arguments);
    } catch (const CLI::ParseError &problem) {
        return parser.exit(problem) == 0 ? 0 : usageExitCode;
    }

    for (const Command &command : commands()) {
        const CLI::App *own = parser.get_subcommand(command.name);
        if (!own->parsed())
            continue;
        CommandRequest request{&command};
        for (const Option &option : allOptionsOf(command)) {
            if (const CLI::Option *given = own->get_option(option.name); given->count() > 0)
                request.values[option.name] = given->results();
        }
        return request;
    }
    return window;
}

} // namespace hunch
