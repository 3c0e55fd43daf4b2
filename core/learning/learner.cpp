#include "core/learning/learner.h"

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
    return learner->canRun ? learner->canRun(schema, visible(knowledge), plain) : Result<>();
}

} // namespace hunch
