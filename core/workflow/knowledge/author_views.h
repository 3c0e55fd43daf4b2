#pragma once

#include "core/figure/table.h"
#include "core/learning/predictor.h"
#include "core/workflow/analysis.h"

namespace hunch {

/// A column an author, and a row for each thing on which they differ, the widest gaps first.
Table authorDifferencesTable(const Knowledge &knowledge, const Schema &schema);

struct AuthorTrust {
    std::vector<FitDetails::Trust> sources;
    int caseCount = 0;
};

/// How far the open cases bear out each source, by the Bayesian regression.
extern const Analysis<NoOptions, AuthorTrust> trustAnalysis;

Table authorTrustTable(const AuthorTrust &trust);

} // namespace hunch
