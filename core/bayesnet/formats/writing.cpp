#include "core/bayesnet/formats/writing.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace hunch {

namespace {

bool isAsciiLetter(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

std::string identifierLike(std::string name)
{
    std::ranges::replace_if(
        name, [](char letter) { return !isAsciiLetter(letter) && (letter < '0' || letter > '9'); }, '_');
    return !name.empty() && isAsciiLetter(name.front()) ? name : "x" + name;
}

} // namespace

std::string exactNumbers(std::span<const double> numbers, std::string_view separator)
{
    return fmt::format("{}", fmt::join(numbers, separator));
}

std::vector<std::string> asIdentifiers(const std::vector<std::string> &names,
                                       const std::vector<std::string> &reserved)
{
    std::unordered_set<std::string> taken(names.begin(), names.end());
    taken.insert(reserved.begin(), reserved.end());
    std::vector<std::string> identifiers;
    int suffix = 1;
    for (const std::string &name : names) {
        const std::string stem = identifierLike(name);
        std::string identifier = stem;
        if (stem != name || std::ranges::find(reserved, name) != reserved.end()) {
            while (!taken.insert(identifier).second)
                identifier = fmt::format("{}_{}", stem, ++suffix);
        }
        identifiers.push_back(std::move(identifier));
    }
    return identifiers;
}

void noteRespelling(const std::vector<std::string> &names, const std::vector<std::string> &identifiers,
                    std::string_view format, Notices &notices)
{
    const auto [name, identifier] = std::ranges::mismatch(names, identifiers);
    if (name != names.end())
        notices.push_back(fmt::format("{} allows only plain identifiers, so other programs will show \"{}\" "
                                      "as {}, and others likewise. Hunch reads the real names back.",
                                      format, *name, *identifier));
}

std::string positionProperty(const NodePosition &position)
{
    return fmt::format("position = ({:.0f}, {:.0f})", position.x, position.y);
}

} // namespace hunch
