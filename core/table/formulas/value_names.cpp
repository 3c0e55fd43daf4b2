#include "core/table/formulas/value_names.h"

#include "core/base/text.h"

namespace hunch {

std::optional<bool> truthNamed(std::string_view word)
{
    const std::string key = foldCase(word);
    if (key == "yes" || key == "true" || key == "y" || key == "present" || key == "1")
        return true;
    if (key == "no" || key == "false" || key == "n" || key == "absent" || key == "0")
        return false;
    return std::nullopt;
}

std::optional<int> findCategoryValue(const std::vector<std::string> &values, const std::string &value)
{
    if (const auto found = findName(values, value))
        return found;
    const auto number = parseNumber(value);
    const auto truth = values.size() <= 2 ? truthNamed(value) : std::nullopt;
    for (int i = 0; i < std::ssize(values); ++i) {
        if ((number && parseNumber(values[i]) == number) || (truth && truthNamed(values[i]) == truth))
            return i;
    }
    return std::nullopt;
}

} // namespace hunch
