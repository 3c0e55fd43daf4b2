#include "core/evaluation/pooled.h"

#include "core/cases/outcomes/classes/metrics.h"
#include "core/cases/outcomes/outcome_kind.h"

#include <unordered_set>

namespace hunch {

Pooled pooled(const Comparison &comparison, int entrant)
{
    const Cases &scored = comparison.scored;
    Pooled all{.predictions = Predictions(0, scored.schema().kind->width(scored.schema())),
               .schema = scored.sharedSchema()};
    if (!comparison.hasResults(entrant))
        return all;
    std::vector<double> &values = all.predictions.values;
    for (const auto &fold : comparison.folds) {
        const std::vector<double> &more = fold->predictions[entrant].values;
        values.insert(values.end(), more.begin(), more.end());
        all.cases.insert(all.cases.end(), fold->test.begin(), fold->test.end());
    }
    all.ranking = risksOf(all.predictions, scored.schema().kind->rankedBy(scored.schema()));
    const auto &own = comparison.entrants[entrant].ranking;
    all.asItStands = comparison.entrants[entrant].asItStands;
    std::vector<bool> seen(scored.size());
    for (std::size_t i = 0; i < all.cases.size(); ++i) {
        all.outcomes.push_back(scored.outcomes()[all.cases[i]]);
        if (!scored.rows().values.empty())
            all.values.push_back(scored.rows().values[all.cases[i]]);
        seen[all.cases[i]] = true;
        if (own)
            all.ranking[i] = (*own)[all.cases[i]];
    }
    all.appearances = double(all.cases.size()) / double(std::ranges::count(seen, true));
    all.unitAppearances = all.appearances;
    if (!scored.groups().empty()) {
        std::unordered_set<int> groups;
        for (const int i : all.cases)
            groups.insert(scored.groups()[i]);
        all.unitAppearances = double(all.cases.size()) / double(groups.size());
    }
    return all;
}

Comparison restrictedTo(const Comparison &comparison, const std::vector<bool> &kept)
{
    const Schema &schema = comparison.scored.schema();
    Comparison part = comparison;
    part.folds.clear();
    for (const auto &fold : comparison.folds) {
        ScoredFold smaller{fold->repeat, 0, {}, {}, fold->seconds};
        smaller.predictions.resize(fold->predictions.size(), Predictions(0, schema.kind->width(schema)));
        for (int i = 0; i < std::ssize(fold->test); ++i) {
            if (!kept[fold->test[i]])
                continue;
            smaller.test.push_back(fold->test[i]);
            for (std::size_t entrant = 0; entrant < fold->predictions.size(); ++entrant) {
                if (comparison.hasResults(int(entrant)))
                    std::ranges::copy(fold->predictions[entrant].row(i),
                                      std::back_inserter(smaller.predictions[entrant].values));
            }
        }
        // The overlap of the folds is what it was, so the training cases shrink in proportion.
        smaller.trainingCases = int(std::lround(double(fold->trainingCases) * double(smaller.test.size()) /
                                                double(fold->test.size())));
        if (!smaller.test.empty())
            part.folds.push_back(std::make_shared<ScoredFold>(std::move(smaller)));
    }
    part.foldsPlanned -= int(comparison.folds.size() - part.folds.size());
    return part;
}

std::vector<Mistake> mistakesOf(const Pooled &pooled)
{
    if (pooled.cases.empty())
        return {};
    const int caseCount = std::ranges::max(pooled.cases) + 1;
    std::vector<Mistake> mistakes(caseCount);
    std::vector<int> outcomes(caseCount);
    Predictions sums(caseCount, pooled.predictions.width);
    for (int i = 0; i < std::ssize(pooled.cases); ++i) {
        const int scored = pooled.cases[i];
        mistakes[scored].scoredCase = scored;
        mistakes[scored].timesWrong += pooled.predictions.likeliest(i) != pooled.outcomes[i];
        ++mistakes[scored].timesScored;
        outcomes[scored] = pooled.outcomes[i];
        std::ranges::transform(sums.row(scored), pooled.predictions.row(i), sums.row(scored).begin(),
                               std::plus());
    }
    std::erase_if(mistakes,
                  [](const Mistake &m) { return m.timesWrong == 0 || 2 * m.timesWrong < m.timesScored; });
    for (Mistake &mistake : mistakes) {
        double &truth = sums.row(mistake.scoredCase)[outcomes[mistake.scoredCase]];
        mistake.probabilityOfTruth = std::exchange(truth, -1) / mistake.timesScored;
        mistake.predicted = sums.likeliest(mistake.scoredCase);
    }
    std::ranges::stable_sort(mistakes, {}, &Mistake::probabilityOfTruth);
    return mistakes;
}

} // namespace hunch
