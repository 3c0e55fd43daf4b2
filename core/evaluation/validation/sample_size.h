#pragma once

#include "core/base/result.h"

#include <optional>

namespace hunch {

/// What the least number of cases for a regression depends on (Riley et al. 2019, 2020).
struct PlannedStudy {
    enum class Kind { Classes, Survival, Number };

    Kind kind = Kind::Classes;
    /// Candidate coefficients, without the intercept.
    int parameters = 0;
    /// Cox and Snell's or, for a number, the adjusted one. Nothing stands for 15% of the largest possible.
    std::optional<double> r2;
    double prevalence = 0;
    /// Events a unit of time, and the mean follow-up in that unit.
    double rate = 0;
    double followUp = 0;
    /// The criteria that need these are left out without them.
    std::optional<double> horizon;
    std::optional<double> mean;
    std::optional<double> deviation;
};

struct SampleSize {
    struct Criterion {
        std::string id;
        std::string title;
        long cases = 0;
    };

    std::vector<Criterion> criteria;
    /// The largest of them.
    long cases = 0;
    /// As it was used.
    double r2 = 0;
};

Result<SampleSize> minimumSampleSize(const PlannedStudy &plan);

} // namespace hunch
