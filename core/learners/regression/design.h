#pragma once

#include "core/base/json_fwd.h"
#include "core/base/result.h"
#include "core/cases/cases.h"
#include "core/numerics/matrix.h"

namespace hunch {

/// One column of a regression's design, made from one input.
struct DesignColumn {
    int feature = 0;
    /// It is 1 for this value of a category. At -1 it reads a number, or a category's rank.
    int value = -1;
    /// Where above 0, it reads ln(x + shift), of no less than this.
    double leastInLog = 0;
    double shift = 0;
    /// What it reads is standardised, and kept within the limit where that is above 0.
    double centre = 0;
    double spread = 1;
    double limit = 0;
    /// A curve, sqrt(z² + 1/2), in place of that standard score z.
    bool bends = false;
    /// It adds to what another column says of its input: a curve, or a step of an ordered category.
    bool refines = false;

    void read(std::span<const float> inputs, std::span<double> values) const;
    std::string formula(const Schema &schema) const;
    /// The same value whatever the centre and spread, which is how an equation is best read.
    bool isPlain() const { return limit == 0 && !bends; }
};

/// The share that new cases are expected to have of a value that none of so many had (Laplace's rule).
double shareOfUnseen(std::ptrdiff_t cases);

using Design = std::vector<DesignColumn>;

enum class DesignForm {
    /// Skewed numbers as logarithms, far values drawn in, and a curve on offer for each number.
    Robust,
    /// Standardised, and no more.
    Standard,
    /// Likewise, with a category's values against its first, as a fit without a prior needs them.
    Contrasts
};

/// For `features`, of which those in `inOwnUnits` stay straight, since an effect is stated for each unit. It
/// sees no outcome.
Design fitDesign(const Cases &cases, std::span<const int> features, DesignForm form,
                 std::span<const int> inOwnUnits = {});

/// Cases × columns, with `more` columns left unset after them.
Eigen::MatrixXd designMatrix(const Design &design, const Cases &cases, int more = 0);

Json toJson(const Design &design);
/// May throw Json::exception.
Result<Design> designFromJson(const Json &json, const Schema &schema);

} // namespace hunch
