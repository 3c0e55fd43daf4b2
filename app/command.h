#pragma once

#include "core/base/json_fwd.h"
#include "core/base/random.h"
#include "core/base/task.h"

#include <cstdint>
#include <map>
#include <optional>

namespace hunch {

enum class Arity { Flag, One, Many };

/// A name with dashes ("--folds") is an option; one without ("PROJECT") is a positional argument.
struct Option {
    std::string name;
    /// For the help: "K", "FILE".
    std::string valueName;
    std::string help;
    Arity arity = Arity::One;
    bool required = false;
};

/// One run of a command: its arguments, and where its output goes.
class Invocation
{
public:
    using Values = std::map<std::string, std::vector<std::string>>;

    Invocation(Values values, Task task) : m_values(std::move(values)), m_task(std::move(task)) {}

    bool has(const std::string &name) const { return m_values.contains(name); }
    /// Empty when not given.
    std::string text(const std::string &name) const;
    std::vector<std::string> texts(const std::string &name) const;
    /// Nothing when not given; a usage error when it is no whole number in the range.
    Result<std::optional<std::int64_t>> integer(const std::string &name, std::int64_t least,
                                                std::int64_t most) const;
    Result<Seed> seed(Seed otherwise = {}) const;
    /// The options that begin with `prefix`, such as "--importance-", as if they began with "--".
    Invocation within(const std::string &prefix) const
    {
        Values values;
        for (const auto &[name, texts] : m_values) {
            if (name.starts_with(prefix))
                values["--" + name.substr(prefix.size())] = texts;
        }
        return {std::move(values), m_task};
    }
    bool wantsJson() const { return has("--json"); }

    /// Stops on Ctrl-C and shows progress on a terminal.
    const Task &task() const { return m_task; }
    /// To standard output, with no line end added.
    void print(std::string_view text) const;
    void printJson(const Json &json) const;
    /// The first with --json, and else the second.
    void printAnswer(const Json &json, std::string_view text) const;
    /// To standard error.
    void notify(const Notices &notices) const;

private:
    Values m_values;
    Task m_task;
};

/// Every command also takes --seed, --threads and --json.
struct Command {
    std::string name;
    std::string summary;
    std::vector<Option> options;
    std::function<Result<>(const Invocation &)> run;
};

const std::vector<Command> &commands();

} // namespace hunch
