#pragma once

#include "core/base/random.h"
#include "core/numerics/matrix_fwd.h"

namespace hunch {

/// A Gaussian in many dimensions, as independent standard normals: one for each dimension, times its spread,
/// and one for each of a few shared directions. In those standard coordinates it is round, which is where
/// sampling and optimising are easiest, and going there costs size × directions, not size².
struct Gaussian {
    std::vector<float> mean;
    std::vector<float> spread;
    /// directions × size, each as long as the standard deviation that it adds.
    std::vector<float> directions;

    int size() const { return int(mean.size()); }
    int directionCount() const { return mean.empty() ? 0 : int(directions.size() / mean.size()); }
    int coordinateCount() const { return size() + directionCount(); }

    /// The point that has these standard coordinates.
    void place(std::span<const float> coordinates, std::span<float> point) const;
    /// A gradient by the point as a gradient by the coordinates.
    void pullBack(std::span<const float> gradient, std::span<float> byCoordinates) const;
    std::vector<float> draw(Random &random) const;

    double covariance(int first, int second) const;
    /// Of the covariance. Every spread must be above 0.
    double logDeterminant() const;
    /// With every standard deviation times the factor.
    Gaussian widened(double factor) const;
};

/// Keeps the covariance along the rows' widest directions and the variance of each dimension; the other
/// covariances are shrunk to zero, and all of them a little more where the rows are few.
Gaussian fitGaussian(const Matrix &points, int mostDirections);

std::vector<float> standardNormals(int count, Random &random);

} // namespace hunch
