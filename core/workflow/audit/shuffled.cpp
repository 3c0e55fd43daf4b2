#include "core/workflow/audit/shuffled.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/knowledge/knowledge_kind.h"

#include <algorithm>

namespace hunch {

namespace {

double typicalSize(std::span<const float> values)
{
    double count = 0;
    double sum = 0;
    for (const float value : values) {
        count += !isBlank(value);
        sum += isBlank(value) ? 0 : std::abs(value);
    }
    return sum > 0 ? sum / count : 1;
}

/// Features that can take each other's place: one sequence's, the numbers, or categories of one size.
std::vector<std::vector<int>> interchangeableFeatures(const Schema &schema)
{
    std::map<std::pair<std::string, std::size_t>, std::vector<int>> byKind;
    for (int feature = 0; feature < schema.featureCount(); ++feature) {
        const Feature &described = schema.features[feature];
        byKind[{described.place ? described.place->column : "", described.values.size()}].push_back(feature);
    }
    return transformed(byKind, [](const auto &entry) { return entry.second; });
}

class ColumnShuffle
{
public:
    ColumnShuffle(const Cases &training, Seed seed) : m_moves(training.featureCount())
    {
        Random random(seed);
        for (std::vector<int> &group : interchangeableFeatures(training.schema())) {
            const int count = int(group.size());
            // A sequence is rotated, so that neighbours stay neighbours.
            const bool isSequence = training.schema().features[group.front()].place.has_value();
            const int step = isSequence ? std::max(1, count / 4 + random.below(count / 2 + 1)) : 1;
            if (!isSequence)
                random.shuffle(group);
            for (int i = 0; i < count; ++i)
                m_moves[group[i]] = moveBetween(training, group[(i + step) % count], group[i], random);
        }
    }

    Cases applied(const Cases &cases) const
    {
        return cases.asGiven()
            .withColumns(movedColumns(cases.asGiven()))
            .withBlanksFilled(movedColumns(cases));
    }

private:
    /// A category's values are rotated. A number is scaled to the size of the one that it replaces. A shift
    /// would also spoil its logarithm, and so weaken what is learned from the cases alone.
    struct Move {
        int source = 0;
        int valueCount = 0;
        double factor = 1;
        int rotation = 0;
    };

    static Move moveBetween(const Cases &training, int source, int target, Random &random)
    {
        if (const Feature &feature = training.schema().features[target]; feature.isCategory()) {
            const int values = std::max(1, int(feature.values.size()));
            return {
                .source = source, .valueCount = values, .rotation = feature.place ? 0 : random.below(values)};
        }
        return {.source = source,
                .factor = typicalSize(training.column(target)) / typicalSize(training.column(source))};
    }

    std::vector<std::pair<int, Cases::Values>> movedColumns(const Cases &cases) const
    {
        std::vector<std::pair<int, Cases::Values>> columns;
        for (const Move &move : m_moves) {
            Cases::Values values(cases.size());
            std::ranges::transform(cases.column(move.source), values.begin(), [&move](float value) {
                if (isBlank(value))
                    return value;
                return move.valueCount ? float((int(value) + move.rotation) % move.valueCount)
                                       : float(value * move.factor);
            });
            columns.emplace_back(int(columns.size()), std::move(values));
        }
        return columns;
    }

    std::vector<Move> m_moves;
};

class ShuffledPredictor : public Predictor
{
public:
    ShuffledPredictor(ColumnShuffle shuffle, PredictorPointer inner)
        : m_shuffle(std::move(shuffle)), m_inner(std::move(inner))
    {
    }

    Predictions predict(const Cases &cases) const override
    {
        return m_inner->predict(m_shuffle.applied(cases));
    }
    bool sumsOverBlanks() const override { return m_inner->sumsOverBlanks(); }
    Json save() const override { return nullptr; }

private:
    ColumnShuffle m_shuffle;
    PredictorPointer m_inner;
};

} // namespace

Learner withShuffledKnowledge(const Learner &learner)
{
    Learner shuffled = learner;
    shuffled.id += "-shuffled";
    shuffled.fit = [fit = learner.fit](FitRequest request) -> Result<PredictorPointer> {
        ColumnShuffle shuffle(request.cases, request.seed.child("shuffled knowledge"));
        request.cases = shuffle.applied(request.cases);
        request.knowledge = request.knowledge.transformed(
            [&](const KnowledgeSource &source) { return source.kind().shuffled(source, request.seed); });
        HUNCH_TRY(PredictorPointer inner, fit(request));
        return std::make_shared<ShuffledPredictor>(std::move(shuffle), std::move(inner));
    };
    return shuffled;
}

} // namespace hunch
