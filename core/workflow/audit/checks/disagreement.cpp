#include "core/cases/outcomes/survival/horizon_classes.h"
#include "core/cases/splits.h"
#include "core/knowledge/authors.h"
#include "core/workflow/audit/checks/suspicions.h"

#include <algorithm>
#include <array>
#include <unordered_set>

namespace hunch {

namespace {

/// Whatever more cases would reveal is too slight to matter, and hints must keep up with a slider.
constexpr int mostTestedCases = 5000;

/// One case of each patient or group, since the tests count every case as new evidence.
Cases casesToTest(const Cases &all)
{
    Cases cases = all.asGiven();
    if (!cases.groups().empty()) {
        std::unordered_set<int> seen;
        std::vector<int> rows = Random(Seed().child("one of each group")).permutation(cases.size());
        std::erase_if(rows, [&](int row) { return !seen.insert(cases.groups()[row]).second; });
        std::ranges::sort(rows);
        cases = cases.subset(rows);
    }
    if (cases.size() > mostTestedCases)
        cases = cases.subset(drawCases(cases, mostTestedCases, Seed().child("tested cases")).training);
    return cases;
}

/// Holm's correction within the source, whose share of the 5% is that of one of `sources`.
void keepSignificant(Suspicions suspicions, long sources, std::vector<Disagreement> &found)
{
    std::vector<double> pValues(suspicions.testCount, 1.0);
    std::ranges::transform(suspicions.candidates, pValues.begin(), &Disagreement::pValue);
    const std::vector<double> adjusted = holmAdjusted(pValues);
    for (std::size_t i = 0; i < suspicions.candidates.size(); ++i) {
        suspicions.candidates[i].adjustedPValue = adjusted[i] * double(sources);
        if (suspicions.candidates[i].adjustedPValue < significanceLevel)
            found.push_back(std::move(suspicions.candidates[i]));
    }
}

/// An arc without effect makes its child's rows look wrong, and misplaced rules look wrong one by one.
void dropSymptoms(std::vector<Disagreement> &found)
{
    std::unordered_set<std::string> withIdleArc;
    bool shifted = false;
    for (const Disagreement &cause : found) {
        if (cause.kind == DisagreementKind::IdleArc)
            withIdleArc.insert(cause.item);
        shifted = shifted || cause.kind == DisagreementKind::RuleShift;
    }
    std::erase_if(found, [&](const Disagreement &symptom) {
        return (symptom.kind == DisagreementKind::TableRow && withIdleArc.contains(symptom.item)) ||
               (shifted &&
                (symptom.kind == DisagreementKind::Rule || symptom.kind == DisagreementKind::Condition));
    });
}

} // namespace

std::string_view kindName(DisagreementKind kind)
{
    static constexpr std::array names{"importance", "direction", "rule",    "condition",
                                      "shift",      "row",       "add-arc", "drop-arc"};
    return names[std::size_t(kind)];
}

std::string_view editorOf(DisagreementKind kind)
{
    return kind <= DisagreementKind::Direction   ? "importance"
           : kind <= DisagreementKind::RuleShift ? "rules"
                                                 : "network";
}

const std::string &classWord(const Schema &schema, int outcomeClass)
{
    return (schema.classLabels.empty() ? schema.classes : schema.classLabels)[outcomeClass];
}

Result<Disagreements> findDisagreements(const Knowledge &knowledge, const Cases &cases, const Task &task)
{
    const Cases known = casesKnownAtHorizon(cases);
    const Cases tested = casesToTest(known);
    const std::vector<std::string> authors = authorsOf(knowledge);
    std::vector<std::array<Suspicions, 3>> byAuthor(authors.size());
    long sources = 0;
    for (std::size_t a = 0; a < authors.size(); ++a) {
        Knowledge own = knowledge;
        own.editedAuthor = authors[a];
        HUNCH_TRY(byAuthor[a][0], suspectImportances(*own.edited<Importances>(), tested, task));
        HUNCH_TRY(byAuthor[a][1], suspectRules(*own.edited<RulesText>(), tested, task));
        HUNCH_TRY(byAuthor[a][2], suspectNetwork(*own.edited<Network>(), tested, task));
        sources +=
            std::ranges::count_if(byAuthor[a], [](const Suspicions &source) { return source.testCount > 0; });
    }
    HUNCH_CHECK(task.proceed());

    Disagreements result{.caseCount = tested.size(), .knowledge = knowledge.fingerprint()};
    for (std::size_t a = 0; a < authors.size(); ++a) {
        std::vector<Disagreement> own;
        for (Suspicions &source : byAuthor[a]) {
            result.testCount += source.testCount;
            result.notices.insert(result.notices.end(), source.notices.begin(), source.notices.end());
            keepSignificant(std::move(source), sources, own);
        }
        dropSymptoms(own);
        for (Disagreement &found : own) {
            found.author = authors[a];
            found.key = fmt::format("{}{}:{}", found.author.empty() ? "" : found.author + ":",
                                    kindName(found.kind), found.key);
            if (authors.size() > 1)
                found.claim.insert(0, authorTitle(found.author) + ": ");
            result.found.push_back(std::move(found));
        }
    }
    if (known.size() < cases.size() && result.testCount > 0)
        result.notices.push_back(fmt::format(
            "They leave out the {} whose follow-up ended before the horizon.", cases.size() - known.size()));
    std::ranges::stable_sort(result.found, {}, &Disagreement::adjustedPValue);
    return result;
}

} // namespace hunch
