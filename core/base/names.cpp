#include "core/base/names.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <algorithm>
#include <utility>

namespace hunch {
namespace {

int editDistance(std::string_view from, std::string_view to)
{
    std::vector<int> row = indicesBelow(to.size() + 1);
    for (const char letter : from) {
        int diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j)
            diagonal = std::exchange(
                row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + int(letter != to[j - 1])}));
    }
    return row.back();
}

} // namespace

std::string nameKey(std::string_view name, Likeness likeness)
{
    if (likeness != Likeness::Spelling)
        return likeness == Likeness::Exact ? std::string(name) : foldCase(trimmed(name));
    const std::string folded = foldCase(name);
    std::string key;
    for (std::size_t i = 0; i < folded.size(); ++i) {
        // Beside a digit, a dash or a point is part of a number; at the end, a dash is a sign.
        const bool numeric = i + 1 == folded.size() ? folded[i] == '-'
                                                    : isAsciiDigit(folded[i + 1]) && folded[i] != ' ' &&
                                                          (i == 0 || isAsciiDigit(folded[i - 1]) || i == 1);
        if (numeric || std::string_view(" _-./()[],").find(folded[i]) == std::string_view::npos)
            key += folded[i];
    }
    return key;
}

NameIndex::NameIndex(const std::vector<std::string> &names, Likeness loosest) : m_indices(int(loosest) + 1)
{
    for (int level = 0; level < std::ssize(m_indices); ++level) {
        for (int i = 0; i < std::ssize(names); ++i) {
            const auto [entry, isNew] = m_indices[level].try_emplace(nameKey(names[i], Likeness(level)), i);
            if (level > 0 && (!isNew || entry->first.empty()))
                entry->second = -1;
        }
    }
}

std::optional<int> NameIndex::find(std::string_view name) const
{
    for (int level = 0; level < std::ssize(m_indices); ++level) {
        const auto entry = m_indices[level].find(nameKey(name, Likeness(level)));
        if (entry != m_indices[level].end() && entry->second >= 0)
            return entry->second;
    }
    return std::nullopt;
}

std::optional<int> findName(const std::vector<std::string> &names, std::string_view name, Likeness loosest)
{
    const auto exact = std::ranges::find(names, name);
    return exact != names.end() ? int(exact - names.begin()) : NameIndex(names, loosest).find(name);
}

bool isSlipOf(std::string_view one, std::string_view other)
{
    while (!one.empty() && !other.empty() && one.front() == other.front()) {
        one.remove_prefix(1);
        other.remove_prefix(1);
    }
    while (!one.empty() && !other.empty() && one.back() == other.back()) {
        one.remove_suffix(1);
        other.remove_suffix(1);
    }
    if (std::ranges::any_of(one, isAsciiDigit) || std::ranges::any_of(other, isAsciiDigit))
        return false;
    return (one.size() <= 1 && other.size() <= 1) ||
           (one.size() == 2 && other.size() == 2 && one[0] == other[1] && one[1] == other[0]);
}

std::string didYouMean(std::string_view name, const std::vector<std::string> &names)
{
    constexpr std::size_t comparedLetters = 60;
    const std::string key = foldCase(name.substr(0, comparedLetters));
    const std::string *nearest = nullptr;
    int distance = int(key.size() + 2) / 3 + 1;
    for (const std::string &candidate : names) {
        if (const int d = editDistance(key, foldCase(candidate.substr(0, comparedLetters))); d < distance) {
            distance = d;
            nearest = &candidate;
        }
    }
    return nearest ? fmt::format(" Did you mean \"{}\"?", *nearest) : std::string();
}

} // namespace hunch
