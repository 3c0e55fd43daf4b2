#include "core/table/conversion.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/table/typing/quantity.h"

#include <cmath>
#include <limits>
#include <unordered_map>

namespace hunch {
namespace {

std::optional<double> plainNumberIn(std::string_view text)
{
    const std::optional<WrittenNumber> number = parseWrittenNumber(text);
    return number && !number->isBound && !number->hasUnit ? std::optional(number->value) : std::nullopt;
}

Column numbersAsCategory(const Column &column)
{
    Column category{.name = column.name,
                    .spellings = column.spellings,
                    .missingCodes = column.missingCodes,
                    .partOf = column.partOf};
    std::unordered_map<double, int> codeOf;
    category.codes.reserve(column.numbers.size());
    for (int row = 0; row < column.rowCount(); ++row) {
        if (column.isMissing(row)) {
            category.codes.push_back(-1);
            continue;
        }
        const auto [entry, isNew] = codeOf.try_emplace(column.numbers[row], int(category.values.size()));
        if (isNew)
            category.values.push_back(column.text(row));
        category.codes.push_back(entry->second);
    }
    return category;
}

bool isShortCode(std::string_view value)
{
    std::string letters;
    for (const char letter : value) {
        if (letter & 0x80)
            return value.size() <= 2;
        if (isAsciiLetter(letter))
            letters += asciiUpper(letter);
    }
    if (letters.size() <= 2)
        return !isAmong(letters, {"NO", "JA", "SI", "DA", "OK", "ON", "UP"});
    // Genotypes of several genes, such as AaBb, double every letter.
    for (std::size_t i = 0; i < letters.size(); ++i) {
        if (!(i > 0 && letters[i - 1] == letters[i]) && letters[i] != letters[i + 1])
            return false;
    }
    return true;
}

/// Finds the one key of its kind; a key that several values share finds nothing.
template <typename Key>
class UniqueIndex
{
public:
    void add(const Key &key, int index)
    {
        if (const auto [entry, isNew] = m_indices.try_emplace(key, index); !isNew)
            entry->second = -1;
    }

    int find(const Key &key) const
    {
        const auto entry = m_indices.find(key);
        return entry == m_indices.end() ? -1 : entry->second;
    }

private:
    std::unordered_map<Key, int> m_indices;
};

} // namespace

Column asCategory(const Column &column, const std::vector<std::string> &states)
{
    Column category = column.kind == ColumnKind::Number ? numbersAsCategory(column) : column;
    category.kind = ColumnKind::Category;
    std::unordered_map<std::string, int> codeOfState;
    for (const std::string &state : states)
        codeOfState.emplace(foldCase(state), -1);
    std::erase_if(category.spellings, [&](const Column::Spelling &spelling) {
        const auto state = states.empty() ? codeOfState.end() : codeOfState.find(foldCase(spelling.text));
        if (state == codeOfState.end())
            return false;
        if (state->second < 0) {
            state->second = int(category.values.size());
            category.values.push_back(spelling.text);
        }
        category.codes[spelling.row] = state->second;
        return true;
    });
    sortValues(category);
    return category;
}

std::vector<double> asNumbers(const Column &column)
{
    if (column.kind == ColumnKind::Number)
        return column.numbers;
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    std::vector<double> ofValue;
    ofValue.reserve(column.values.size());
    for (const std::string &value : column.values)
        ofValue.push_back(parseQuantity(value).value_or(Quantity{{none}}).number.value);
    return transformed<double>(column.codes, [&](int code) { return code < 0 ? none : ofValue[code]; });
}

std::string spellingKey(std::string_view value)
{
    if (value.size() > 1 && value.ends_with('.') && !value.ends_with(".."))
        value.remove_suffix(1);
    return joinList(splitList(isShortCode(value) ? std::string(value) : foldCase(value), ' '), " ");
}

std::vector<int> matchValues(const std::vector<std::string> &values, const std::vector<std::string> &known)
{
    UniqueIndex<std::string_view> bySpelling;
    UniqueIndex<std::string> byFoldedCase;
    UniqueIndex<std::string> byKey;
    UniqueIndex<double> byNumber;
    for (int i = 0; i < std::ssize(known); ++i) {
        bySpelling.add(known[i], i);
        byKey.add(spellingKey(known[i]), i);
        byFoldedCase.add(foldCase(known[i]), i);
        if (const std::optional<double> number = plainNumberIn(known[i]))
            byNumber.add(*number, i);
    }
    std::vector<int> matches;
    for (const std::string &value : values) {
        int match = bySpelling.find(value);
        if (const auto number = match < 0 ? plainNumberIn(value) : std::nullopt)
            match = byNumber.find(*number);
        if (match < 0)
            match = byKey.find(spellingKey(value));
        // "m" may stand for "M" and the stage "ii" for "II", but the genotype "aa" is never "AA".
        if (match < 0 && (value.size() <= 1 || isAmong(foldCase(value), {"ii", "iii"}) ||
                          asciiUpper(value[0]) != asciiUpper(value.back())))
            match = byFoldedCase.find(foldCase(value));
        matches.push_back(match);
    }
    return matches;
}

void sortValues(Column &column)
{
    struct Entry {
        std::ptrdiff_t place;
        double number;
        std::string folded;
        std::string text;
        int code;
        auto operator<=>(const Entry &) const = default;
    };
    std::vector<int> newCodes(column.values.size(), -1);
    std::vector<Entry> entries;
    bool fitsOrder = true;
    for (const int code : column.codes) {
        if (code >= 0 && std::exchange(newCodes[code], 0) < 0) {
            std::string &value = column.values[code];
            // By the number that a value starts with, so that "5-9" comes before "10-14".
            const std::size_t digits = value.find_first_not_of("0123456789.");
            const double number = plainNumberIn(value).value_or(
                parseNumber(value.substr(0, digits)).value_or(std::numeric_limits<double>::max()));
            const auto place = std::ranges::find(column.order, value);
            fitsOrder = fitsOrder && place != column.order.end();
            entries.push_back(
                {place - column.order.begin(), number, foldCase(value), std::move(value), code});
        }
    }
    if (!fitsOrder) {
        column.order.clear();
        for (Entry &entry : entries)
            entry.place = 0;
    }
    std::sort(entries.begin(), entries.end());
    column.values.clear();
    for (Entry &entry : entries) {
        newCodes[entry.code] = int(column.values.size());
        column.values.push_back(std::move(entry.text));
    }
    for (int &code : column.codes)
        code = code < 0 ? -1 : newCodes[code];
}

} // namespace hunch
