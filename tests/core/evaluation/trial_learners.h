#pragma once

#include "core/evaluation/scoreboard.h"

namespace hunch::test {

/// Two classes, taken in turn, and standard normal features. The first `telling` of them are `shift` higher
/// in the positive class. Each case is there `copies` times, as one group.
Cases shiftedCases(int count, int features, int telling, double shift, Seed seed, int copies = 1);

Cases casesOfColumns(std::vector<Cases::Values> columns, std::vector<int> outcomes,
                     std::vector<int> groups = {});

/// A quick learner: the nearer class mean, on one feature. `onFit` sees each request and can fail it.
Entrant nearestMeanEntrant(int feature, const std::function<Result<>(const FitRequest &)> &onFit = {});

/// A learner of the catalogue, with no knowledge.
Entrant catalogueEntrant(const std::string &id);

Comparison compareEntrants(const Cases &cases, const std::vector<Entrant> &entrants, const Protocol &protocol,
                           const Cases &test = {});

} // namespace hunch::test
