#include "core/cases/outcomes/survival/horizon_classes.h"

#include "core/base/lists.h"
#include "core/cases/outcomes/survival/survival_outcome.h"

namespace hunch {

std::vector<int> classesAtHorizon(const Cases &cases)
{
    std::vector<int> classes = cases.outcomes();
    const auto *survival = cases.schema().kind.as<SurvivalOutcome>();
    const std::vector<double> &times = cases.rows().values;
    const int event = cases.schema().positive;
    for (std::size_t i = 0; survival && i < times.size(); ++i) {
        if (classes[i] == event && times[i] > survival->horizon)
            classes[i] = 1 - event;
        else if (classes[i] != event && times[i] < survival->horizon)
            classes[i] = -1;
    }
    return classes;
}

Cases casesKnownAtHorizon(const Cases &cases)
{
    if (!cases.schema().kind.as<SurvivalOutcome>())
        return cases;
    Cases::Rows rows = cases.rows();
    rows.outcomes = classesAtHorizon(cases);
    std::vector<int> known = indicesBelow(cases.size());
    std::erase_if(known, [&](int i) { return rows.outcomes[i] < 0; });
    return cases.withBlanksForgotten().withRows(std::move(rows)).subset(known);
}

} // namespace hunch
