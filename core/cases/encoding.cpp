#include "core/cases/encoding.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/numerics/elementwise.h"
#include "core/numerics/matrix.h"

#include <algorithm>
#include <numeric>

namespace hunch {
namespace {

/// Nearly linear within two standard deviations.
void temper(std::span<float> standard)
{
    constexpr float reach = 2;
    asRow(standard) /= reach;
    takeInverseSinhs(standard);
    asRow(standard) *= reach;
}

std::pair<float, float> meanAndDeviation(std::span<const float> values)
{
    if (values.empty())
        return {0, 1};
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / double(values.size());
    double squares = 0;
    for (const float value : values)
        squares += (value - mean) * (value - mean);
    const auto deviation = float(std::sqrt(squares / double(values.size())));
    const bool varies = deviation > 1e-6 * std::abs(mean) && std::isnormal(deviation);
    return {float(mean), varies ? deviation : std::max(1.0F, float(std::abs(mean)))};
}

} // namespace

std::vector<float> Inputs::dense() const
{
    std::vector<float> rows(std::size_t(caseCount) * width);
    for (std::size_t i = 0; i < std::size_t(caseCount); ++i) {
        std::copy_n(numbers.begin() + long(i * numberCount), numberCount, rows.begin() + long(i * width));
        for (int c = 0; c < categoryCount; ++c)
            rows[i * width + active[i * categoryCount + c]] = 1;
    }
    return rows;
}

void Encoding::append(const Schema &schema, int feature, bool isCategory, float centre, float spread)
{
    const Feature &source = schema.features[feature];
    const int inputs = isCategory ? std::max(1, int(source.values.size())) : 1;
    m_entries.push_back({feature, width(), inputs, isCategory, centre, spread});
}

Encoding Encoding::fit(const Cases &cases, std::span<const int> features, Scaling scaling, OrderAs order)
{
    Encoding encoding;
    encoding.m_scaling = scaling;
    for (const bool categories : {false, true}) {
        for (const int feature : features) {
            const Feature &source = cases.schema().features[feature];
            if (source.isRanked() ? order == (categories ? OrderAs::Rank : OrderAs::Values)
                                  : source.isCategory() != categories)
                continue;
            const auto [centre, spread] = meanAndDeviation(
                categories || scaling == Scaling::None ? std::span<const float>() : cases.column(feature));
            encoding.append(cases.schema(), feature, categories, centre, spread);
        }
    }
    return encoding;
}

Encoding Encoding::fit(const Cases &cases, Scaling scaling, OrderAs order)
{
    std::vector<int> all = indicesBelow(cases.featureCount());
    return fit(cases, all, scaling, order);
}

float Encoding::scaled(const Entry &entry, float value) const
{
    float standard = entry.standardised(value);
    if (m_scaling == Scaling::Tempered)
        temper({&standard, 1});
    return standard;
}

Inputs Encoding::encode(const Cases &cases) const
{
    Inputs inputs{.caseCount = cases.size(), .width = width()};
    inputs.categoryCount = int(std::ranges::count(m_entries, true, &Entry::isCategory));
    inputs.numberCount = int(m_entries.size()) - inputs.categoryCount;
    inputs.numbers.resize(std::size_t(cases.size()) * inputs.numberCount);
    inputs.active.resize(std::size_t(cases.size()) * inputs.categoryCount);
    // Columns become rows a tile at a time, so that the rows being written stay in the cache.
    constexpr std::size_t tile = 128;
    for (std::size_t first = 0; first < std::size_t(cases.size()); first += tile) {
        const std::size_t last = std::min<std::size_t>(first + tile, cases.size());
        for (int e = 0; e < std::ssize(m_entries); ++e) {
            const Entry &entry = m_entries[e];
            const std::span<const float> column = cases.column(entry.feature);
            for (std::size_t i = first; i < last; ++i) {
                if (entry.isCategory)
                    inputs.active[i * inputs.categoryCount + e - inputs.numberCount] =
                        entry.firstInput + int(column[i]);
                else
                    inputs.numbers[i * inputs.numberCount + e] = entry.standardised(column[i]);
            }
        }
    }
    if (m_scaling == Scaling::Tempered)
        temper(inputs.numbers);
    return inputs;
}

std::vector<int> Encoding::featureOfInput() const
{
    std::vector<int> features;
    for (const Entry &entry : m_entries)
        features.insert(features.end(), entry.inputCount, entry.feature);
    return features;
}

std::vector<std::string> Encoding::inputNames(const Schema &schema) const
{
    std::vector<std::string> names;
    for (const Entry &entry : m_entries) {
        const Feature &feature = schema.features[entry.feature];
        if (!entry.isCategory || feature.values.empty()) {
            names.push_back(feature.name);
            continue;
        }
        for (const std::string &value : feature.values)
            names.push_back(feature.name + " = " + value);
    }
    return names;
}

Json Encoding::toJson() const
{
    Json entries = Json::array();
    for (const Entry &entry : m_entries)
        entries.push_back({entry.feature, entry.centre, entry.spread});
    return {{"scaling", int(m_scaling)},
            {"numbers", std::ranges::count(m_entries, false, &Entry::isCategory)},
            {"features", std::move(entries)}};
}

Result<Encoding> Encoding::fromJson(const Json &json, const Schema &schema)
{
    Encoding encoding;
    encoding.m_scaling = Scaling(std::clamp(json.at("scaling").get<int>(), 0, int(Scaling::Tempered)));
    for (const Json &entry : json.at("features")) {
        const int feature = entry.at(0);
        const float spread = entry.at(2);
        const auto damaged = [] { return fail("The file is damaged: its inputs do not fit its features."); };
        const long earlier = std::ssize(encoding.m_entries);
        if (feature < 0 || feature >= schema.featureCount() || !(spread > 0) ||
            earlier >= 2L * schema.featureCount())
            return damaged();
        const Feature &source = schema.features[feature];
        const bool isCategory =
            source.isRanked() ? earlier >= json.at("numbers").get<long>() : source.isCategory();
        if (!isCategory && earlier > 0 && encoding.m_entries.back().isCategory)
            return damaged();
        encoding.append(schema, feature, isCategory, entry.at(1), spread);
    }
    return encoding;
}

} // namespace hunch
