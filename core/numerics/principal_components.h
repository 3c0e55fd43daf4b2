#pragma once

#include "core/numerics/matrix_fwd.h"

#include <span>
#include <vector>

namespace hunch {

struct PrincipalComponents {
    std::vector<double> mean;
    /// One unit vector after another, the widest first. Where the points span fewer directions, the rest are
    /// zero.
    std::vector<double> axes;
    std::vector<double> variances;
    /// Along all directions together.
    double totalVariance = 0;

    int count() const { return int(variances.size()); }
    std::span<const double> axis(int i) const
    {
        return std::span(axes).subspan(i * mean.size(), mean.size());
    }
    /// The coordinates of each row along the axes.
    Matrix project(const Matrix &points) const;
};

/// The `count` widest directions of the rows (at most as many as there are columns), by subspace iteration:
/// the time grows with points × size × count.
PrincipalComponents principalComponents(const Matrix &points, int count);

/// One step of that iteration from earlier axes. Repeated while points arrive, it follows the components
/// without ever flipping or swapping them.
PrincipalComponents followedComponents(const Matrix &points, const PrincipalComponents &earlier);

} // namespace hunch
