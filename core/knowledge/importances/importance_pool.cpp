#include "core/knowledge/importances/importance_pool.h"

#include <algorithm>

namespace hunch {
namespace {

struct ImportanceTally {
    /// Of the values less the default, which is what an author's silence stands for.
    double excess = 0;
    /// By the value that a direction speaks of: those who say that it raises, less those who say otherwise.
    std::map<std::string, int> votes;

    void add(const Importance &stated)
    {
        const auto vote = [](Direction direction) {
            return int(direction == Direction::Raises) - int(direction == Direction::Lowers);
        };
        excess += stated.value - defaultImportance;
        if (stated.effects.empty() || stated.directionBeforeCases) {
            votes[stated.directionOf] += vote(stated.direction);
            return;
        }
        for (const StatedEffect &effect : stated.effects)
            votes[effect.value] += vote(effect.direction());
    }

    Importance pooled(long raters) const
    {
        Importance importance;
        // So that what all call irrelevant is exactly 0.
        const double value = defaultImportance + excess / double(std::max(1L, raters));
        if (excess != 0)
            importance.setValue({value < 1e-9 ? 0 : value, ImportanceSource::List, "authors"});
        std::vector<StatedEffect> signs;
        for (const auto &[of, lead] : votes) {
            if (lead != 0)
                signs.push_back({StatedEffect::Scale::Sign, lead > 0 ? 1.0 : -1.0, of});
        }
        importance.setEffects(std::move(signs));
        return importance;
    }
};

} // namespace

Importances pooledImportances(const std::vector<const Importances *> &authors)
{
    std::map<std::string, ImportanceTally> tallies;
    long raters = 0;
    Importances pooled;
    int shares = 0;
    for (const Importances *author : authors) {
        raters += std::ranges::any_of(*author, [](const auto &entry) {
            return entry.second.source != ImportanceSource::Default ||
                   entry.second.value != defaultImportance;
        });
        for (const auto &[name, importance] : *author)
            tallies[name].add(importance);
        if (author->share) {
            ++shares;
            pooled.share = pooled.share.value_or(0) + (*author->share - pooled.share.value_or(0)) / shares;
        }
    }
    for (const auto &[name, tally] : tallies)
        pooled.emplace_hint(pooled.end(), name, tally.pooled(raters));
    return pooled;
}

} // namespace hunch
