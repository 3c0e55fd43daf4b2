#include "app/command.h"

#include "app/terminal.h"
#include "core/base/json.h"
#include "core/base/text.h"

namespace hunch {

std::string Invocation::text(const std::string &name) const
{
    const std::vector<std::string> given = texts(name);
    return given.empty() ? std::string() : given.back();
}

std::vector<std::string> Invocation::texts(const std::string &name) const
{
    return has(name) ? m_values.at(name) : std::vector<std::string>();
}

Result<std::optional<std::int64_t>> Invocation::integer(const std::string &name, std::int64_t least,
                                                        std::int64_t most) const
{
    if (!has(name))
        return std::nullopt;
    const std::optional<std::int64_t> number = parseWholeNumber(text(name), least, most);
    if (!number)
        return failUsage("{} must be a whole number from {} to {}, not \"{}\".", name, least, most,
                         text(name));
    return number;
}

Result<Seed> Invocation::seed(Seed otherwise) const
{
    HUNCH_TRY(const auto given, integer("--seed", 0, std::int64_t{1} << 53));
    return given ? Seed{std::uint64_t(*given)} : otherwise;
}

void Invocation::print(std::string_view text) const
{
    clearProgress();
    std::fwrite(text.data(), 1, text.size(), stdout);
}

void Invocation::printJson(const Json &json) const
{
    print(readableJson(json));
}

void Invocation::printAnswer(const Json &json, std::string_view text) const
{
    print(wantsJson() ? readableJson(json) : std::string(text));
}

void Invocation::notify(const Notices &notices) const
{
    for (const std::string &notice : notices)
        printMessage("Note: " + notice);
}

} // namespace hunch
