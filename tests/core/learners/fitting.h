#pragma once

#include "core/cases/outcomes/classes/metrics.h"
#include "core/learners/catalogue.h"
#include "core/learning/model.h"
#include "tests/support/clinic_cases.h"
#include "tests/support/results.h"

namespace hunch::test {

inline Model fittedModel(std::string_view id, const Cases &cases, const Knowledge &knowledge = {})
{
    return valueOf(fitModel(valueOf(chooseLearner(id)), cases, {.knowledge = knowledge}));
}

inline double errorOn(const Model &model, const Cases &cases)
{
    return 1 - accuracy(model.predict(cases), cases.outcomes());
}

inline Knowledge knowledgeOfFeatures(Importances importances)
{
    return {KnowledgeSource(std::move(importances))};
}

} // namespace hunch::test
