#include "core/learning/learner.h"

#include "core/cases/outcomes/outcome_kind.h"

namespace hunch {

Knowledge LearnerChoice::visible(const Knowledge &knowledge) const
{
    if (!plain)
        return knowledge;
    Knowledge withheld;
    if (learner->plainKeepsStructure)
        withheld.network = std::make_shared<Network>(withFlatCounts(*knowledge.network));
    return withheld;
}

Result<> LearnerChoice::canRun(const Schema &schema, const Knowledge &knowledge) const
{
    if (std::ranges::count(learner->outcomes, schema.kind->id) == 0)
        return fail("{} cannot predict {}. {}", title, schema.kind->words,
                    learner->whyNoOthers.empty() ? "Choose another learner." : learner->whyNoOthers);
    return learner->canRun ? learner->canRun(schema, visible(knowledge), plain) : Result<>();
}

} // namespace hunch
