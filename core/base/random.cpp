#include "core/base/random.h"

#include "core/base/fingerprint.h"
#include "core/base/lists.h"

#include <boost/random/gamma_distribution.hpp>
#include <boost/random/normal_distribution.hpp>

#include <numeric>

namespace hunch {

Seed Seed::child(std::string_view purpose, std::uint64_t index) const
{
    return {Fingerprint().add(value).add(purpose).add(index).value()};
}

double Random::normal()
{
    return boost::random::normal_distribution<double>()(*this);
}

double Random::gamma(double shape)
{
    return shape > 0 ? boost::random::gamma_distribution<double>(shape)(*this) : 0.0;
}

int Random::choose(std::span<const double> weights)
{
    double left = uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
    int chosen = 0;
    for (int i = 0; i < std::ssize(weights) && left >= 0; ++i) {
        if (weights[i] > 0)
            chosen = i;
        left -= weights[i];
    }
    return chosen;
}

std::vector<int> Random::permutation(int count)
{
    std::vector<int> order = indicesBelow(count);
    shuffle(order);
    return order;
}

} // namespace hunch
