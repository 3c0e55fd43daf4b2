#pragma once

namespace Eigen {
template <typename Scalar, int Rows, int Columns, int Options, int MostRows, int MostColumns>
class Matrix;
}

namespace hunch {

/// Eigen's, of any size and stored row by row. Source files include core/numerics/matrix.h.
using Matrix = Eigen::Matrix<double, -1, -1, 1, -1, -1>;

} // namespace hunch
