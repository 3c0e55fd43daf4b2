#include "core/knowledge/rules/case_derived.h"

#include "core/base/text.h"

#include <algorithm>
#include <ranges>
#include <span>

namespace hunch {

namespace {

constexpr std::string_view replacedLineMark = "%cases: ";
constexpr std::string_view addedLineMark = "% from the cases";

bool isAddedLine(const std::string &line)
{
    return !line.starts_with(replacedLineMark) && trimmed(line).ends_with(addedLineMark);
}

void appendReplacement(std::span<const std::string> old, std::span<const std::string> replacement,
                       RuleLines &marked)
{
    for (const std::string &line : old) {
        if (!isAddedLine(line))
            marked.push_back(line.starts_with(replacedLineMark) ? line
                                                                : std::string(replacedLineMark) + line);
    }
    for (const std::string &line : replacement) {
        if (trimmed(line).empty() || trimmed(line).starts_with('%'))
            continue;
        marked.push_back(
            isAddedLine(line)
                ? line
                : fmt::format("{}  {}", line.substr(0, line.find_last_not_of(" \t\r") + 1), addedLineMark));
    }
}

} // namespace

RuleLines linesOfRules(std::string_view text)
{
    RuleLines lines;
    for (const auto line : std::views::split(text, '\n'))
        lines.emplace_back(line.begin(), line.end());
    return lines;
}

std::string withChangesMarked(std::string_view rules, std::string_view changed)
{
    const RuleLines before = linesOfRules(rules);
    const RuleLines after = linesOfRules(changed);
    RuleLines marked;
    if (before.size() == after.size()) {
        for (std::size_t line = 0; line < before.size(); ++line) {
            if (before[line] == after[line])
                marked.push_back(before[line]);
            else
                appendReplacement({&before[line], 1}, {&after[line], 1}, marked);
        }
        return joinList(marked, "\n");
    }
    const auto [oldFirst, newFirst] = std::ranges::mismatch(before, after);
    const auto [oldLast, newLast] = std::mismatch(before.rbegin(), std::reverse_iterator(oldFirst),
                                                  after.rbegin(), std::reverse_iterator(newFirst));
    marked.assign(before.begin(), oldFirst);
    appendReplacement({oldFirst, oldLast.base()}, {newFirst, newLast.base()}, marked);
    marked.insert(marked.end(), oldLast.base(), before.end());
    return joinList(marked, "\n");
}

std::string statedRules(std::string_view rules)
{
    RuleLines lines = linesOfRules(rules);
    std::erase_if(lines, isAddedLine);
    for (std::string &line : lines) {
        if (line.starts_with(replacedLineMark))
            line.erase(0, replacedLineMark.size());
    }
    return joinList(lines, "\n");
}

} // namespace hunch
