#pragma once

#include "core/base/random.h"
#include "core/cases/cases.h"
#include "core/knowledge/knowledge.h"

#include <fmt/core.h>

namespace hunch::test {

/// Cases with these features and the classes c0, c1, …, of which the last is positive.
inline Cases casesFromColumns(std::vector<Feature> features, std::vector<Cases::Values> columns,
                              Cases::Rows rows, int classes = 2)
{
    Schema schema{.features = std::move(features), .outcome = "Outcome", .positive = classes - 1};
    for (int k = 0; k < classes; ++k)
        schema.classes.push_back(fmt::format("c{}", k));
    schema.classLabels = schema.classes;
    return {std::make_shared<Schema>(std::move(schema)), std::move(columns), std::move(rows)};
}

inline Feature categoryWithValues(std::string name, int count)
{
    Feature feature{.name = std::move(name), .kind = FeatureKind::Category};
    for (int value = 0; value < count; ++value)
        feature.values.push_back(fmt::format("v{}", value));
    return feature;
}

struct ClinicPlan {
    int cases = 100;
    int classes = 2;
    int noiseColumns = 2;
    /// Values of the category Ward, which says nothing.
    int wards = 3;
    double blankShare = 0;
    Seed seed;
};

/// Made-up patients. The last class has a higher Marker (log-normal), a lower Level, and more often Sign =
/// v1.
inline Cases clinicCases(const ClinicPlan &plan)
{
    std::vector<Feature> features{
        {"Marker"}, {"Level"}, categoryWithValues("Sign", 2), categoryWithValues("Ward", plan.wards)};
    for (int noise = 0; noise < plan.noiseColumns; ++noise)
        features.push_back({fmt::format("Noise{}", noise)});
    std::vector<Cases::Values> columns(features.size());
    std::vector<int> outcomes;
    Random random(plan.seed);
    for (int i = 0; i < plan.cases; ++i) {
        outcomes.push_back(i % plan.classes);
        const double side = 2.0 * outcomes.back() / (plan.classes - 1) - 1;
        std::vector<double> row{30 * std::exp(random.normal() + side), random.normal() - 0.6 * side,
                                double(random.uniform() < 0.5 + 0.2 * side),
                                double(random.below(plan.wards))};
        while (row.size() < features.size())
            row.push_back(random.normal());
        for (std::size_t f = 0; f < row.size(); ++f)
            columns[f].push_back(random.uniform() < plan.blankShare ? blankValue : float(row[f]));
    }
    return casesFromColumns(std::move(features), std::move(columns), {std::move(outcomes)}, plan.classes);
}

/// The true probability of the last of two classes, for a case without blanks.
inline double clinicRisk(const Cases &cases, int row)
{
    const double logOdds = 2 * std::log(cases.value(row, 0) / 30) - 1.2 * cases.value(row, 1) +
                           (2 * cases.value(row, 2) - 1) * std::log(0.7 / 0.3);
    return 1 / (1 + std::exp(-logOdds));
}

enum class Advice { Right, Wrong };

/// Importances, directions, rules and a network for clinicCases(). Wrong advice turns every effect round.
inline Knowledge clinicKnowledge(Advice advice = Advice::Right, int classes = 2)
{
    const bool right = advice == Advice::Right;
    const auto stated = [&](double value, bool raises) {
        return Importance{right ? value : 0.1, raises == right ? Direction::Raises : Direction::Lowers,
                          ImportanceSource::User};
    };
    Node outcome{.name = "Outcome", .probabilities = std::vector(classes, 1.0 / classes), .confidence = {20}};
    Node marker{.name = "Marker", .states = {"low", "high"}, .bounds = {0, 30, 500}, .parents = {0}};
    Node sign{.name = "Sign", .states = {"v0", "v1"}, .parents = {0}};
    for (int k = 0; k < classes; ++k) {
        outcome.states.push_back(fmt::format("c{}", k));
        const double side = (2.0 * k / (classes - 1) - 1) * (right ? 1 : -1);
        marker.probabilities.insert(marker.probabilities.end(), {0.5 - 0.34 * side, 0.5 + 0.34 * side});
        sign.probabilities.insert(sign.probabilities.end(), {0.5 - 0.2 * side, 0.5 + 0.2 * side});
    }
    marker.confidence = sign.confidence = std::vector(classes, 20.0);
    return {KnowledgeSource(Importances{
                {"Marker", stated(1, true)}, {"Level", stated(0.8, false)}, {"Sign", stated(0.6, true)}}),
            KnowledgeSource(RulesText(fmt::format("c{} :- Marker {} 25, Level {} 0.5.", classes - 1,
                                                  right ? '>' : '<', right ? '<' : '>'))),
            KnowledgeSource(Network{.nodes = {outcome, marker, sign}})};
}

} // namespace hunch::test
