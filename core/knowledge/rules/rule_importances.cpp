#include "core/knowledge/rules/rule_importances.h"

#include "core/base/text.h"
#include "core/knowledge/rules/motifs.h"

#include <cmath>

namespace hunch {

namespace {

/// By feature, how far one rule speaks of it, up to 1.
using Mentions = std::map<int, double>;

void addMotifMentions(const Condition &motif, Mentions &mentions)
{
    const std::vector<StartRange> starts = motifStarts(motif);
    for (std::size_t p = 0; p < starts.size(); ++p) {
        const auto &letters = motif.motif[p].letters;
        for (int start = starts[p].earliest; start <= starts[p].latest; ++start) {
            for (int i = 0; i < std::ssize(letters); ++i) {
                if (!letters[i].empty())
                    mentions[motif.feature + start + i] += 1.0 / (starts[p].latest - starts[p].earliest + 1);
            }
        }
    }
}

} // namespace

Importances importancesFromRules(const RuleSet &rules, const Schema &schema)
{
    std::vector<double> scores(schema.featureCount());
    std::vector<int> ruleCounts(schema.featureCount());
    for (const Rule &rule : rules.rules) {
        Mentions mentions;
        forEachCondition(rule.body, [&](const Condition &condition) {
            if (condition.kind == Condition::Kind::Motif)
                addMotifMentions(condition, mentions);
            else if (condition.feature >= 0)
                mentions[condition.feature] = 1;
        });
        for (const auto &[feature, share] : mentions) {
            scores[feature] += std::min(share, 1.0);
            ++ruleCounts[feature];
        }
    }
    // Equal shares must rank equal, however they were summed.
    for (double &score : scores)
        score = std::round(score * 1e6);
    Importances importances = rankedImportances(scores, schema, ImportanceSource::Rules);
    for (const int feature : relevantFeatures(scores))
        importances[schema.features[feature].name].detail = counted(ruleCounts[feature], "rule");
    return importances;
}

} // namespace hunch
