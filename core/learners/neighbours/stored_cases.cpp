#include "core/learners/neighbours/stored_cases.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/knowledge/importances/importances.h"
#include "core/learning/log_odds.h"

namespace hunch {
namespace {

/// Queries that share one pass over the stored cases.
constexpr int queriesInBlock = 32;

int tilesFor(int cases)
{
    return (cases + casesInTile - 1) / casesInTile;
}

} // namespace

std::size_t StoredCases::placeOf(int row, int entry) const
{
    return (row / casesInTile * m_terms.size() + entry) * casesInTile + row % casesInTile;
}

void StoredCases::fill(const std::function<float(int, int)> &valueOf)
{
    m_tiles.resize(tilesFor(size()) * m_terms.size() * casesInTile);
    for (int entry = 0; entry < std::ssize(m_terms); ++entry) {
        for (int row = 0; row < size(); ++row)
            m_tiles[placeOf(row, entry)] = valueOf(row, entry);
    }
}

float StoredCases::coordinate(const Cases &cases, int row, int entry) const
{
    const Encoding::Entry &encoded = m_encoding.entries()[entry];
    const float value = cases.value(row, encoded.feature);
    return encoded.isCategory ? value : m_encoding.scaled(encoded, value);
}

void StoredCases::setWeights(std::span<const double> weights)
{
    // Two values of a category are the same or not, however far apart their indices.
    for (std::size_t entry = 0; entry < weights.size(); ++entry)
        m_terms.push_back({float(weights[entry]), m_encoding.entries()[entry].isCategory ? 1 : 1e6F});
}

StoredCases StoredCases::of(const Cases &cases, std::span<const double> importances)
{
    StoredCases stored;
    stored.m_encoding = Encoding::fit(cases, relevantFeatures(importances), Scaling::Tempered);
    std::vector<double> weights;
    for (const Encoding::Entry &entry : stored.m_encoding.entries())
        weights.push_back((entry.isCategory ? 2 : 1) * std::pow(importances[entry.feature], 2));
    stored.setWeights(weights);
    stored.m_outcomes = cases.outcomes();
    stored.fill([&](int row, int entry) { return stored.coordinate(cases, row, entry); });
    return stored;
}

double StoredCases::typicalDistance() const
{
    double distance = 1e-9;
    for (std::size_t entry = 0; entry < m_terms.size(); ++entry) {
        const Encoding::Entry &encoded = m_encoding.entries()[entry];
        distance += m_terms[entry].weight * (encoded.isCategory ? 1 - 1.0 / encoded.inputCount : 2);
    }
    return distance;
}

StoredCases StoredCases::subset(std::span<const int> rows) const
{
    StoredCases chosen;
    chosen.m_encoding = m_encoding;
    chosen.m_terms = m_terms;
    chosen.m_outcomes = transformed(rows, [&](int row) { return m_outcomes[row]; });
    chosen.fill([&](int row, int entry) { return m_tiles[placeOf(rows[row], entry)]; });
    return chosen;
}

void StoredCases::measure(const Cases &cases, const Visitor &visit, const Task &task) const
{
    const std::size_t width = m_terms.size();
    const std::size_t padded = std::size_t(tilesFor(size())) * casesInTile;
    parallelFor((cases.size() + queriesInBlock - 1) / queriesInBlock, [&](int block) {
        if (task.stopRequested())
            return;
        const int first = block * queriesInBlock;
        const int count = std::min(queriesInBlock, cases.size() - first);
        std::vector<float> queries(count * width);
        for (std::size_t place = 0; place < queries.size(); ++place)
            queries[place] = coordinate(cases, first + int(place / width), int(place % width));
        std::vector<float> distances(count * padded);
        for (std::size_t stored = 0; stored < padded; stored += casesInTile) {
            for (int q = 0; q < count; ++q)
                distancesToTile(m_terms, queries.data() + q * width, m_tiles.data() + stored * width,
                                &distances[q * padded + stored]);
        }
        for (int q = 0; q < count; ++q)
            visit(first + q, std::span(distances).subspan(q * padded, size()));
    });
}

Json StoredCases::toJson() const
{
    Json weights = Json::array();
    Json columns = Json::array();
    for (int entry = 0; entry < std::ssize(m_terms); ++entry) {
        weights.push_back(m_terms[entry].weight);
        Json &column = columns.emplace_back(Json::array());
        for (int row = 0; row < size(); ++row)
            column.push_back(m_tiles[placeOf(row, entry)]);
    }
    return {{"inputs", m_encoding.toJson()},
            {"weights", std::move(weights)},
            {"outcomes", m_outcomes},
            {"columns", std::move(columns)}};
}

Result<StoredCases> StoredCases::fromJson(const Json &json, const Schema &schema)
{
    StoredCases stored;
    HUNCH_TRY(stored.m_encoding, Encoding::fromJson(json.at("inputs"), schema));
    const auto weights = numbersFromJson(json.at("weights"), stored.m_encoding.entries().size());
    stored.setWeights(weights);
    stored.m_outcomes = json.at("outcomes").get<std::vector<int>>();
    if (std::ranges::any_of(stored.m_outcomes, [&](int k) { return k < 0 || k >= schema.classCount(); }) ||
        std::ranges::any_of(weights, [](double weight) { return weight < 0; }))
        return fail("The file is damaged: its cases do not fit its classes.");
    std::vector<std::vector<double>> columns(weights.size());
    for (std::size_t entry = 0; entry < columns.size(); ++entry)
        columns[entry] = numbersFromJson(json.at("columns").at(entry), stored.size());
    stored.fill([&](int row, int entry) { return float(columns[entry][row]); });
    return stored;
}

} // namespace hunch
