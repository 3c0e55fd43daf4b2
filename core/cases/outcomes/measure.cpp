#include "core/cases/outcomes/measure.h"

#include "core/cases/outcomes/classes/metrics.h"
#include "core/cases/outcomes/outcome_kind.h"

namespace hunch {

Pooled pooledOnce(Predictions predictions, const Cases &cases)
{
    Pooled all{.outcomes = cases.outcomes(), .values = cases.rows().values, .schema = cases.sharedSchema()};
    all.ranking = risksOf(predictions, cases.schema().kind->rankedBy(cases.schema()));
    all.predictions = std::move(predictions);
    return all;
}

CaseInfluences meanOfCases(const Pooled &pooled, std::vector<double> values)
{
    double sum = 0;
    double among = 0;
    for (const double value : values) {
        sum += std::isnan(value) ? 0 : value;
        among += !std::isnan(value);
    }
    if (among == 0)
        return {undefined};
    for (double &value : values)
        value = std::isnan(value) ? 0 : (value - sum / among) * double(values.size()) / among;
    return {sum / among, std::move(values), among / pooled.appearances};
}

} // namespace hunch
