#include "core/cases/imputations.h"

#include "core/base/lists.h"
#include "core/numerics/matrix.h"

#include <boost/math/special_functions/erf.hpp>

#include <algorithm>
#include <array>

namespace hunch {
namespace {

constexpr int mostSigmaFillings = 8;
constexpr int strataForBlank = 8;
constexpr int mostStrataSteps = 4;

/// Row i has the normal score of each of the numbers at the i-th corner of a regular simplex.
Matrix sigmaPoints(std::span<const BlankBelief *const> numbers)
{
    const int count = int(numbers.size());
    Matrix covariance = Matrix::Zero(count, count);
    for (int a = 0; a < count; ++a) {
        for (int b = 0; b <= a; ++b)
            covariance(a, b) = asRow(numbers[a]->shared).dot(asRow(numbers[b]->shared));
        covariance(a, a) += numbers[a]->own * numbers[a]->own;
    }
    const std::optional<Cholesky> factor = count > 0 ? Cholesky::of(covariance) : std::nullopt;
    Matrix points(count + 1, count);
    for (int i = 0; i <= count; ++i) {
        for (int a = 0; a < count; ++a) {
            points(i, a) = numbers[a]->mean;
            // Helmert's contrasts, scaled to a variance of 1.
            for (int b = std::max(0, i - 1); factor && b <= a; ++b)
                points(i, a) +=
                    factor->lower(a, b) * (i <= b ? 1 : -i) * std::sqrt((count + 1.0) / ((b + 1) * (b + 2)));
        }
    }
    return points;
}

/// The middles of equal shares of a standard normal, stretched to a variance of 1.
std::vector<double> normalStrata(int count)
{
    std::vector<double> scores(count);
    for (int i = 0; i < count; ++i)
        scores[i] = boost::math::erf_inv((2.0 * i + 1) / count - 1);
    asRow(scores) /= std::sqrt(asRow(scores).squaredNorm() / count);
    return scores;
}

/// Every case has the same luck, so that its answer depends on no other, and changes smoothly with its
/// values.
std::vector<int> waysInOrderOfDraw(const BlankBelief &blank, const Matrix &common)
{
    Random random(Seed().child("blank", blank.feature));
    std::vector<double> draws(common.rows());
    for (int way = 0; way < common.rows(); ++way)
        draws[way] = blank.scores ? asRow(blank.shared).dot(common.row(way)) + blank.own * random.normal()
                                  : random.uniform();
    std::vector<int> order = indicesBelow(draws.size());
    std::ranges::sort(order, {}, [&](int way) { return draws[way]; });
    return order;
}

int categoryAtShare(std::span<const double> chances, double share)
{
    int value = 0;
    while (value + 1 < std::ssize(chances) && (share -= chances[value]) >= 0)
        ++value;
    return value;
}

} // namespace

Fillings sigmaFillings(std::span<const BlankBelief> blanks)
{
    std::vector<const BlankBelief *> numbers;
    std::size_t combinations = 1;
    for (const BlankBelief &blank : blanks) {
        if (blank.scores)
            numbers.push_back(&blank);
        else
            combinations *= blank.chances.size();
        if (combinations * (numbers.size() + 1) > mostSigmaFillings)
            return {};
    }
    const Matrix points = sigmaPoints(numbers);
    Fillings fillings;
    for (std::size_t combination = 0; combination < combinations; ++combination) {
        for (int point = 0; point < points.rows(); ++point) {
            double &weight = fillings.weights.emplace_back(1 / double(points.rows()));
            std::size_t rest = combination;
            int number = 0;
            for (const BlankBelief &blank : blanks) {
                if (blank.scores) {
                    fillings.values.push_back(float(blank.scores->value(points(point, number++))));
                    continue;
                }
                const std::size_t value = rest % blank.chances.size();
                rest /= blank.chances.size();
                weight *= blank.chances[value];
                fillings.values.push_back(float(value));
            }
        }
    }
    return fillings;
}

Fillings stratifiedFillings(std::span<const BlankBelief> blanks)
{
    static const std::array<std::vector<double>, mostStrataSteps> allStrata{
        normalStrata(strataForBlank), normalStrata(2 * strataForBlank), normalStrata(3 * strataForBlank),
        normalStrata(4 * strataForBlank)};
    // A category's chances are rounded to whole ways, so it counts twice.
    std::size_t steps = blanks.size();
    std::size_t factors = 0;
    for (const BlankBelief &blank : blanks) {
        steps += !blank.scores;
        factors = std::max(factors, blank.shared.size());
    }
    const std::vector<double> &strata = allStrata[std::clamp<std::size_t>(steps, 1, mostStrataSteps) - 1];
    const int ways = int(strata.size());
    Matrix common(ways, int(factors));
    Random random(Seed().child("blanks"));
    std::ranges::generate(valueSpan(common), [&] { return random.normal(); });

    Fillings fillings{std::vector(ways, 1.0 / ways), std::vector<float>(ways * blanks.size())};
    for (std::size_t b = 0; b < blanks.size(); ++b) {
        const BlankBelief &blank = blanks[b];
        const double deviation = std::sqrt(asRow(blank.shared).squaredNorm() + blank.own * blank.own);
        const std::vector<int> order = waysInOrderOfDraw(blank, common);
        for (int rank = 0; rank < ways; ++rank)
            fillings.values[order[rank] * blanks.size() + b] =
                blank.scores ? float(blank.scores->value(blank.mean + deviation * strata[rank]))
                             : float(categoryAtShare(blank.chances, (rank + 0.5) / ways));
    }
    return fillings;
}

} // namespace hunch
