#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace hunch {

/// Names a random stream. Each piece of work derives its own, so a result depends neither on the
/// number of threads nor on the order of work.
struct Seed {
    std::uint64_t value = 1;

    Seed child(std::string_view purpose, std::uint64_t index = 0) const;
    bool operator==(const Seed &) const = default;
};

/// SplitMix64: one word of state, so a stream costs nothing to start. The same on every compiler.
class Random
{
public:
    using result_type = std::uint64_t;

    explicit Random(Seed seed) : m_state(seed.value) {}

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return ~result_type(0); }
    result_type operator()()
    {
        std::uint64_t bits = m_state += 0x9e3779b97f4a7c15ULL;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ULL;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL;
        return bits ^ (bits >> 31);
    }

    /// In [0, 1).
    double uniform() { return double((*this)() >> 11) * 0x1p-53; }
    double uniform(double low, double high) { return low + (high - low) * uniform(); }
    /// In 0 … count - 1.
    int below(int count) { return int((((*this)() >> 32) * std::uint64_t(count)) >> 32); }
    double normal();
    double gamma(double shape);
    /// An index, with probability in proportion to its weight.
    int choose(std::span<const double> weights);
    /// 0 … count - 1 in random order.
    std::vector<int> permutation(int count);

    template <typename Range>
    void shuffle(Range &&items)
    {
        for (int i = int(std::size(items)); i > 1; --i)
            std::swap(items[i - 1], items[below(i)]);
    }

private:
    std::uint64_t m_state;
};

} // namespace hunch
