#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace hunch {

/// In what two names may differ. Each allows all that those before it do.
enum class Likeness {
    Exact,
    /// Letter case and outer spaces.
    Case,
    /// Also the spaces and punctuation between words, which rules and network files turn into underscores.
    Spelling
};

/// Equal for names that are so alike.
std::string nameKey(std::string_view name, Likeness likeness = Likeness::Spelling);

/// The one matcher of names: the exact name wins, and else the only one of the closest likeness.
class NameIndex
{
public:
    explicit NameIndex(const std::vector<std::string> &names, Likeness loosest = Likeness::Case);

    std::optional<int> find(std::string_view name) const;

private:
    /// By likeness. A key that several names share has -1.
    std::vector<std::unordered_map<std::string, int>> m_indices;
};

/// For a single name; many are quicker with a NameIndex.
std::optional<int> findName(const std::vector<std::string> &names, std::string_view name,
                            Likeness loosest = Likeness::Case);

/// Whether one letter, but no digit, is added, lost, changed or swapped with the next.
bool isSlipOf(std::string_view one, std::string_view other);

/// " Did you mean \"CA125\"?" or, if no name is near, nothing. For the end of an error message.
std::string didYouMean(std::string_view name, const std::vector<std::string> &names);

} // namespace hunch
