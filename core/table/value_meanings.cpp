#include "core/table/value_meanings.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/table/written_values.h"

namespace hunch {
namespace {

using SignPair = std::pair<std::string_view, std::string_view>;
constexpr std::array signPairs{SignPair{"-", "+"},
                               SignPair{"−", "+"},
                               SignPair{"n", "y"},
                               SignPair{"no", "yes"},
                               SignPair{"no", "si"},
                               SignPair{"no", "sí"},
                               SignPair{"false", "true"},
                               SignPair{"neg", "pos"},
                               SignPair{"negative", "positive"},
                               SignPair{"absent", "present"},
                               SignPair{"nein", "ja"},
                               SignPair{"nee", "ja"},
                               SignPair{"nej", "ja"},
                               SignPair{"non", "oui"},
                               SignPair{"não", "sim"},
                               SignPair{"否", "是"},
                               SignPair{"无", "有"},
                               SignPair{"阴性", "阳性"}};

bool isNegatingWord(std::string_view word)
{
    return isAmong(word, {"no", "non", "not", "without", "never", "none", "nil", "free", "absent", "absence",
                          "negative", "neg", "false"});
}

int polarityOfWord(std::string_view word)
{
    if (isAmong(word,
                {"yes",          "true",       "present",   "presence",  "positive",     "pos",
                 "abnormal",     "dead",       "died",      "death",     "deceased",     "expired",
                 "fatal",        "malignant",  "cancer",    "carcinoma", "tumour",       "tumor",
                 "ill",          "sick",       "disease",   "diseased",  "case",         "affected",
                 "infected",     "event",      "relapse",   "relapsed",  "recurred",     "recurrence",
                 "pathological", "pathologic", "unhealthy", "unwell",    "detected",     "failure",
                 "failed",       "bad",        "poor",      "high",      "elevated",     "raised",
                 "severe",       "resistant",  "impaired",  "exposed",   "unfavourable", "unfavorable"}))
        return 1;
    return -int(isAmong(word, {"normal",     "healthy",    "well",      "benign",     "control",
                               "controls",   "alive",      "living",    "lived",      "survived",
                               "survivor",   "survival",   "censored",  "good",       "unaffected",
                               "uninfected", "undetected", "unexposed", "favourable", "favorable"}));
}

/// X against noX, "not X", "X-free" or "X-" against "X+".
bool negates(const std::string &denial, const std::string &value)
{
    const std::string key = joinList(wordsOfName(value), "");
    const std::string denied = joinList(wordsOfName(denial), "");
    if (key.empty())
        return false;
    if (denied == key)
        return denial.ends_with('-') && value.ends_with('+');
    return denied == key + "free" ||
           (denied.ends_with(key) && isAmong(denied.substr(0, denied.size() - key.size()),
                                             {"no", "non", "not", "un", "without", "never"}));
}

/// The denial of "normal" is the finding.
std::optional<int> undeniedOf(const std::vector<std::string> &values)
{
    for (int i = 0; values.size() == 2 && i < 2; ++i) {
        if (negates(values[1 - i], values[i]))
            return isAmong(foldCase(values[i]), {"normal", "healthy", "well"}) ? 1 - i : i;
    }
    return std::nullopt;
}

} // namespace

int polarityOf(const std::string &words)
{
    int sum = 0;
    bool negated = false;
    for (const std::string &word : wordsOfName(words)) {
        sum += polarityOfWord(word);
        negated = negated || isNegatingWord(word);
    }
    if (negated)
        return sum < 0 ? 1 : -1;
    return int(sum > 0) - int(sum < 0);
}

std::optional<int> affirmingSign(const std::vector<std::string> &values)
{
    for (int i = 0; values.size() == 2 && i < 2; ++i) {
        const std::string yes = foldCase(values[i]);
        const std::string no = foldCase(values[1 - i]);
        const auto number = parseNumber(yes);
        const auto other = parseNumber(no);
        if ((number && other && *number > 0 && *other <= 0) || (yes == "t" && no == "f") ||
            (std::ranges::count(signPairs, yes, &SignPair::second) > 0 &&
             std::ranges::count(signPairs, no, &SignPair::first) > 0))
            return i;
    }
    return std::nullopt;
}

std::optional<std::string> affirmationOf(const std::string &denial)
{
    if (denial == "0")
        return "1";
    const auto pair = std::ranges::find(signPairs, foldCase(denial), &SignPair::first);
    if (pair == signPairs.end())
        return std::nullopt;
    std::string sign(pair->second);
    const auto isCapital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    const std::size_t capitals =
        std::ranges::all_of(denial, isCapital) ? sign.size() : isCapital(denial.front());
    std::transform(sign.begin(), sign.begin() + long(capitals), sign.begin(), asciiUpper);
    return sign;
}

bool areMereSigns(const std::vector<std::string> &values)
{
    return affirmingSign(values) || std::ranges::all_of(values, [](const std::string &value) {
               return value.size() == 1 || parseNumber(value);
           });
}

std::optional<int> positiveByMeaning(const std::vector<std::string> &classes)
{
    if (const auto sign = affirmingSign(classes))
        return sign;
    if (const auto undenied = undeniedOf(classes))
        return undenied;
    std::vector<int> polarities = transformed(classes, polarityOf);
    const auto most = std::ranges::max_element(polarities);
    if (most == polarities.end() || std::ranges::count(polarities, *most) > 1)
        return std::nullopt;
    return int(most - polarities.begin());
}

std::optional<int> plainlyHigher(const std::vector<std::string> &values)
{
    if (values.size() != 2)
        return std::nullopt;
    if (const auto first = parseNumber(values[0]), second = parseNumber(values[1]); first && second)
        return int(*second > *first);
    const std::optional<int> found = positiveByMeaning(values);
    if (!found || affirmingSign(values) || undeniedOf(values))
        return found;
    // "Reduced" is the finding beside "normal", and "poor" beside "good", yet each is the lower.
    const std::string other = foldCase(values[1 - *found]);
    const bool areOpposites = polarityOf(values[*found]) > 0 && polarityOf(other) < 0 &&
                              !isAmong(foldCase(values[*found]), {"poor", "bad", "impaired"});
    return areOpposites || isNegatingWord(other) ? found : std::nullopt;
}

} // namespace hunch
