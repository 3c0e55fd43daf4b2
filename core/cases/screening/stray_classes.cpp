#include "core/cases/screening/stray_classes.h"

#include "core/base/text.h"
#include "core/table/data_source.h"
#include "core/table/written_values.h"

#include <numeric>

namespace hunch {
namespace {

constexpr int mostOfTinyClass = 2;

struct StrayClass {
    int index = 0;
    /// The common class that it is nearly spelled like, if any.
    std::string likely;
};

/// One letter added, lost, changed or swapped with the next, or the word cut short. Digits and a last single
/// letter or numeral tell real classes apart: "type 1", "stage II", "group B".
bool isSlipFor(const std::string &rare, const std::string &common)
{
    const std::string one = foldCase(rare);
    const std::string other = foldCase(common);
    const std::vector<std::string> words = wordsOfName(common);
    if (other.size() < 3 || std::ranges::any_of(one + other, isAsciiDigit) ||
        (words.size() > 1 && words.back().size() <= 3) ||
        other.find_first_not_of("ivxabc") == std::string::npos)
        return false;
    return other.starts_with(one) || isSlipOf(one, other);
}

/// Slips for a common class, and one or two cases beside what are otherwise two classes.
std::vector<StrayClass> strayClassesOf(const Column &outcome, const Classes &classes,
                                       const std::vector<std::string> &states)
{
    std::vector<StrayClass> strays;
    if (outcome.isAsWritten || classes.names.size() < 3)
        return strays;
    const MissingCodes kept(outcome.keptValues);
    const int total = std::reduce(classes.counts.begin(), classes.counts.end());
    const auto isTiny = [&](int count) { return count <= mostOfTinyClass && count * 40 <= total; };
    const bool isOtherwiseBinary =
        std::ssize(classes.counts) - std::ranges::count_if(classes.counts, isTiny) == 2;
    for (int i = 0; i < std::ssize(classes.names); ++i) {
        if (kept.has(classes.names[i]) || findName(states, classes.names[i]))
            continue;
        StrayClass stray{i};
        for (std::size_t other = 0; other < classes.names.size(); ++other) {
            if (classes.counts[i] * 8 <= classes.counts[other] &&
                isSlipFor(classes.names[i], classes.names[other]))
                stray.likely = classes.names[other];
        }
        if (!stray.likely.empty() || (isOtherwiseBinary && isTiny(classes.counts[i])))
            strays.push_back(std::move(stray));
    }
    return strays;
}

std::string strayInWords(const Dataset &dataset, const Column &outcome, const Classes &classes,
                         const StrayClass &stray)
{
    const auto row = int(std::ranges::find(classes.ofRow, stray.index) - classes.ofRow.begin());
    return fmt::format("The outcome {} is {} in only {} ({}){}.", quotedCell(outcome.name),
                       quotedCell(classes.names[stray.index]), counted(classes.counts[stray.index], "case"),
                       dataset.placeOf(row),
                       stray.likely.empty() ? "" : ", perhaps for " + quotedCell(stray.likely));
}

} // namespace

Result<> checkStrayClasses(const Dataset &dataset, const Column &outcome, const Classes &classes,
                           const std::vector<std::string> &states)
{
    const std::vector<StrayClass> strays = strayClassesOf(outcome, classes, states);
    if (strays.empty())
        return {};
    const std::string &name = classes.names[strays[0].index];
    return fail(
        "{0} Count it as missing (--missing \"{1}={2}\"), merge it into a class (--recode \"{1}:{2}={3}\"), "
        "or say that it is a class (--keep \"{1}={2}\").",
        strayInWords(dataset, outcome, classes, strays[0]), outcome.name, name,
        strays[0].likely.empty() ? "CLASS" : strays[0].likely);
}

void StrayMerge::apply(Shaping &shaping) const
{
    Recoding &recoding = shaping.recodings[column];
    for (auto &[was, now] : recoding)
        now = now == stray ? into : now;
    recoding.try_emplace(stray, into);
}

std::vector<StrayMerge> offerToPlaceStrays(const Dataset &dataset, const std::string &outcome,
                                           Notices &notices, std::vector<Overruling> &overrulings)
{
    const Column *column = dataset.columnCalled(outcome);
    const Classes classes = column ? classesOf(*column).value_or(Classes()) : Classes();
    std::vector<StrayMerge> merges;
    if (classes.names.empty())
        return merges;
    for (const StrayClass &stray : strayClassesOf(*column, classes, {})) {
        const std::string notice = strayInWords(dataset, *column, classes, stray);
        const std::string &name = classes.names[stray.index];
        notices.insert(notices.begin(), notice);
        for (std::size_t other = 0; other < classes.names.size(); ++other) {
            if (stray.likely.empty() ? classes.counts[other] > mostOfTinyClass
                                     : classes.names[other] == stray.likely)
                merges.push_back({notice, outcome, name, classes.names[other]});
        }
        overrulings.push_back({notice, "It is missing", [outcome, name](ReadOptions &options) {
                                   options.missingCodes[outcome].push_back(name);
                               }});
        overrulings.push_back({notice, "It is a class", [outcome, name](ReadOptions &options) {
                                   options.keptValues[outcome].push_back(name);
                               }});
    }
    return merges;
}

} // namespace hunch
