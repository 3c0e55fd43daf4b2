#include "core/learners/backpropagation/kbann_model.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"

#include <numeric>
#include <ranges>
#include <set>

namespace hunch {

namespace {

using LinkFrom = RuleNetwork::Link::From;

/// Of the links that no rule names, and of the noise that breaks ties among the others.
constexpr double nearZeroWeight = 0.01;
/// A link that no rule names is drawn once learning has made it this strong.
constexpr float leastDrawnWeight = 1;
constexpr std::size_t mostDrawnConditions = 3;

/// Calls visit(row, value) for each input of a case that is not 0 by its nature.
template <typename Visitor>
void forEachInputOfCase(const Inputs &inputs, std::size_t index, Visitor &&visit)
{
    for (int i = 0; i < inputs.numberCount; ++i)
        visit(i, inputs.numbers[index * inputs.numberCount + i]);
    for (int i = 0; i < inputs.categoryCount; ++i)
        visit(inputs.active[index * inputs.categoryCount + i], 1.0F);
}

} // namespace

Result<std::shared_ptr<KbannModel>> KbannModel::make(RuleScorer scorer, Encoding encoding,
                                                     const Schema &schema, float rate, Seed seed)
{
    RuleNetwork network = networkOfRules(scorer.rules(), encoding, schema);
    const double weights = double(network.units.size()) *
                           double(network.derived.size() + encoding.width() + network.units.size() + 1);
    if (weights > mostEpochWeights)
        return fail(
            "The rules would make a network of {}, and the limit is {}. Use fewer rules or fewer inputs.",
            counted(long(weights), "weight"), counted(long(mostEpochWeights), "weight"));
    return std::make_shared<KbannModel>(std::move(scorer), std::move(encoding), std::move(network), rate,
                                        seed);
}

Result<PredictorPointer> KbannModel::load(const Json &json, const Schema &schema)
{
    HUNCH_TRY(RuleScorer scorer, RuleScorer::fromJson(json.at("rules"), schema));
    HUNCH_TRY(Encoding encoding, Encoding::fromJson(json.at("inputs"), schema));
    std::set<int> encoded;
    for (const Encoding::Entry &entry : encoding.entries()) {
        if (entry.isCategory == schema.features[entry.feature].isCategory())
            encoded.insert(entry.feature);
    }
    if (std::ssize(encoded) != schema.featureCount())
        return fail("The file is damaged: its inputs do not fit its features.");
    HUNCH_TRY(auto model, make(std::move(scorer), std::move(encoding), schema, 0, {}));
    const std::vector<double> weights = numbersFromJson(json.at("weights"), model->m_weights.size());
    model->m_weights.assign(weights.begin(), weights.end());
    HUNCH_CHECK(model->loadSharpness(json));
    return model;
}

Json KbannModel::saveNetwork() const
{
    return {{"rules", m_scorer.toJson()}, {"inputs", m_encoding.toJson()}, {"weights", m_weights}};
}

KbannModel::KbannModel(RuleScorer scorer, Encoding encoding, RuleNetwork network, float rate, Seed seed)
    : m_scorer(std::move(scorer)),
      m_encoding(std::move(encoding)),
      m_network(std::move(network)),
      m_rate(rate),
      m_byLevel(indicesBelow(unitCount())),
      m_weights(std::size_t(biasRow() + 1) * unitCount()),
      m_linked(std::size_t(unitCount() + 1) * unitCount())
{
    const int units = unitCount();
    std::ranges::stable_sort(m_byLevel, {}, [&](int unit) { return m_network.units[unit].level; });
    for (int to = 0; to < units; ++to) {
        const RuleNetwork::Unit &unit = m_network.units[to];
        m_linked[to] = unit.seesInputs;
        for (int from = 0; from < units; ++from)
            m_linked[(from + 1) * units + to] = m_network.units[from].level == unit.level - 1;
        for (const RuleNetwork::Link &link : unit.links) {
            m_weights[rowOf(link.from, link.index) * units + to] += link.weight;
            if (link.from == LinkFrom::Unit)
                m_linked[(link.index + 1) * units + to] = 1;
        }
        m_weights[biasRow() * units + to] = unit.bias;
    }
    Random random(seed.child("weights"));
    std::vector<float> noise(units);
    for (int index = 0; index < biasRow(); ++index) {
        std::ranges::generate(noise, [&] { return float(random.uniform(-nearZeroWeight, nearZeroWeight)); });
        addToRow(index, 1, noise);
    }
}

int KbannModel::rowOf(LinkFrom from, int index) const
{
    if (from == LinkFrom::Derived)
        return index;
    return int(m_network.derived.size()) + (from == LinkFrom::Unit ? m_encoding.width() : 0) + index;
}

std::span<const float> KbannModel::row(int index) const
{
    return std::span(m_weights).subspan(std::size_t(index) * unitCount(), unitCount());
}

void KbannModel::addToRow(int index, float times, std::span<const float> deltas)
{
    const std::size_t units = deltas.size();
    const float *linked = &m_linked[std::max(0, index - rowOf(LinkFrom::Unit, 0) + 1) * units];
    float *weights = &m_weights[index * units];
    for (std::size_t unit = 0; unit < units; ++unit)
        weights[unit] += times * linked[unit] * deltas[unit];
}

Inputs KbannModel::encode(const Cases &cases) const
{
    const Cases filled = cases.withBlanksForgotten();
    std::array<std::vector<const Condition *>, 2> conditions;
    for (const RuleNetwork::Derived &derived : m_network.derived)
        conditions[derived.exact].push_back(&derived.condition);
    const std::array columns{m_scorer.scores(conditions[0], filled),
                             exactMatches(m_scorer.rules(), conditions[1], filled)};

    Inputs inputs = m_encoding.encode(cases);
    const int added = int(m_network.derived.size());
    std::vector<float> numbers;
    numbers.reserve(std::size_t(cases.size()) * (added + inputs.numberCount));
    for (std::size_t i = 0; i < std::size_t(cases.size()); ++i) {
        std::array<int, 2> next{};
        for (const RuleNetwork::Derived &derived : m_network.derived)
            numbers.push_back(columns[derived.exact][next[derived.exact]++][i]);
        std::ranges::copy(std::span(inputs.numbers).subspan(i * inputs.numberCount, inputs.numberCount),
                          std::back_inserter(numbers));
    }
    inputs.numbers = std::move(numbers);
    inputs.numberCount += added;
    inputs.width += added;
    for (std::int32_t &input : inputs.active)
        input += added;
    return inputs;
}

void KbannModel::activate(const Inputs &inputs, int index, State &state, std::span<double> logOdds) const
{
    state.sums.assign(row(biasRow()).begin(), row(biasRow()).end());
    state.activations.resize(state.sums.size());
    const auto addRow = [&](int from, float value) {
        std::ranges::transform(state.sums, row(from), state.sums.begin(),
                               [value](float sum, float weight) { return sum + value * weight; });
    };
    forEachInputOfCase(inputs, index, addRow);
    for (const int unit : m_byLevel) {
        // Far out, a slope would underflow.
        state.activations[unit] = 1 / (1 + std::exp(-std::clamp(state.sums[unit], -30.0F, 30.0F)));
        addRow(rowOf(LinkFrom::Unit, unit), state.activations[unit]);
    }
    std::ranges::transform(m_network.unitOfClass, logOdds.begin(),
                           [&](int unit) { return unit < 0 ? 0 : state.sums[unit]; });
}

LogOdds KbannModel::networkLogOdds(const Inputs &inputs) const
{
    LogOdds logOdds(inputs.caseCount, int(m_network.unitOfClass.size()));
    State state;
    for (int i = 0; i < inputs.caseCount; ++i)
        activate(inputs, i, state, rowSpan(logOdds, i));
    return logOdds;
}

void KbannModel::learn(const Inputs &inputs, std::span<const int> outcomes, std::span<const int> order)
{
    State state;
    std::vector<double> probabilities(m_network.unitOfClass.size());
    std::vector<float> deltas(unitCount());
    for (const int index : order) {
        activate(inputs, index, state, probabilities);
        normaliseLogOdds(probabilities);
        std::ranges::fill(deltas, 0);
        for (int outcomeClass = 0; outcomeClass < std::ssize(probabilities); ++outcomeClass) {
            const double error = (outcomeClass == outcomes[index]) - probabilities[outcomeClass];
            if (const int unit = m_network.unitOfClass[outcomeClass]; unit >= 0 && std::abs(error) > 1e-12)
                deltas[unit] += float(error);
        }
        for (const int unit : std::views::reverse(m_byLevel)) {
            const float activation = state.activations[unit];
            const std::span<const float> upwards = row(rowOf(LinkFrom::Unit, unit));
            deltas[unit] += activation * (1 - activation) *
                            std::inner_product(upwards.begin(), upwards.end(), deltas.begin(), 0.0F);
        }
        for (int unit = 0; unit < unitCount(); ++unit) {
            addToRow(rowOf(LinkFrom::Unit, unit), m_rate * state.activations[unit], deltas);
            m_weights[biasRow() * unitCount() + unit] += m_rate * deltas[unit];
        }
        forEachInputOfCase(inputs, index,
                           [&](int from, float value) { addToRow(from, m_rate * value, deltas); });
    }
}

/// A box for each unit, and for the few conditions that weigh most with it now.
Diagram KbannModel::diagram(const Schema &schema) const
{
    std::vector<std::string> sources = transformed(
        m_network.derived, [](const RuleNetwork::Derived &derived) { return derived.condition.text; });
    std::ranges::move(m_encoding.inputNames(schema), std::back_inserter(sources));
    const auto firstUnitRow = int(sources.size());

    Diagram diagram;
    for (const RuleNetwork::Unit &unit : m_network.units)
        diagram.boxes.push_back({.title = unit.name, .subtitle = unit.meaning, .hue = Hue::Sky});
    for (const int unit : m_network.unitOfClass) {
        if (unit >= 0)
            diagram.boxes[unit].hue = Hue::Vermilion;
    }
    std::map<int, int> boxOfRow;
    for (int to = 0; to < unitCount(); ++to) {
        std::set<int> stated;
        for (const RuleNetwork::Link &link : m_network.units[to].links)
            stated.insert(rowOf(link.from, link.index));
        std::vector<int> drawn;
        for (int from = 0; from < biasRow(); ++from) {
            if (stated.contains(from) || std::abs(row(from)[to]) >= leastDrawnWeight)
                drawn.push_back(from);
        }
        std::ranges::stable_sort(drawn, std::greater(), [&](int from) { return std::abs(row(from)[to]); });
        std::size_t conditions = 0;
        for (const int from : drawn) {
            if (from < firstUnitRow && ++conditions > mostDrawnConditions)
                continue;
            if (from < firstUnitRow && boxOfRow.emplace(from, int(diagram.boxes.size())).second)
                diagram.boxes.push_back({.title = sources[from]});
            const float weight = row(from)[to];
            diagram.arrows.push_back({from < firstUnitRow ? boxOfRow[from] : from - firstUnitRow, to,
                                      formatDecimals(weight, 1) + (stated.contains(from) ? "" : " new"),
                                      weight / 4});
        }
    }
    return diagram;
}

FitDetails KbannModel::details(const Schema &schema) const
{
    FitDetails details{.diagram = diagram(schema)};
    const auto meanWeight = [&](LinkFrom from, int index) {
        double sum = 0;
        for (const float weight : row(rowOf(from, index)))
            sum += std::abs(weight);
        return sum / unitCount();
    };
    details.learnedImportance = meanWeightByFeature(
        m_encoding, schema, [&](int input) { return meanWeight(LinkFrom::Input, input); });
    for (int i = 0; i < std::ssize(m_network.derived); ++i) {
        if (const Condition &condition = m_network.derived[i].condition;
            condition.kind == Condition::Kind::Threshold)
            details.learnedImportance[condition.feature] += meanWeight(LinkFrom::Derived, i);
    }
    if (const int errors = m_scorer.rules().errorCount())
        details.notices.push_back(
            fmt::format("{} left out.", counted(errors, "rule with an error was", "rules with errors were")));
    return details;
}

} // namespace hunch
