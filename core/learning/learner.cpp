#include "core/learning/learner.h"

#include "core/cases/outcomes/outcome_kind.h"

namespace hunch {

Knowledge LearnerChoice::visible(const Knowledge &knowledge) const
{
    if (!plain)
        return knowledge;
    if (!learner->plainKeepsStructure)
        return {};
    return {KnowledgeSource(withFlatCounts(*knowledge.pooled<Network>()))};
}

Result<> LearnerChoice::canRun(const Schema &schema, const Knowledge &knowledge) const
{
    if (std::ranges::count(learner->outcomes, schema.kind->id) == 0)
        return fail("{} cannot predict {}. {}", title, schema.kind->words,
                    learner->whyNoOthers.empty() ? "Choose another learner." : learner->whyNoOthers);
    return learner->canRun ? learner->canRun(schema, visible(knowledge), plain) : Result<>();
}

} // namespace hunch
