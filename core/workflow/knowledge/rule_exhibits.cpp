#include "core/workflow/knowledge/rule_exhibits.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/survival/survival_outcome.h"

#include <algorithm>

namespace hunch {

namespace {

constexpr int mostImportanceBars = 8;

std::string evidenceInWords(const RuleHead &head, const Schema &schema)
{
    if (head.outcomeClass < 0)
        return "–";
    return (head.against ? "not " : "") + schema.classLabels[head.outcomeClass];
}

Cell shareCell(double share)
{
    return std::isnan(share) ? Cell{"–"} : Cell{formatPercent(share, 0), share};
}

} // namespace

Table rulesTable(const RuleSet &rules, const std::vector<RuleCount> &counts, const Cases &cases)
{
    Table table{
        "How the rules fare",
        {"Line", "Rule", "Points to", "Fires", "Rightly", "Met", "Others"},
        {},
        fmt::format(
            "On {}{}. A rule fires when all its conditions hold. Met: the mean share that hold in the "
            "class that it points to. Others: in the rest.",
            counted(cases.size(), "case"),
            cases.schema().kind.as<SurvivalOutcome>() ? " whose fate by the horizon is known" : "")};
    for (std::size_t i = 0; i < rules.rules.size(); ++i) {
        const Rule &rule = rules.rules[i];
        const RuleHead &head = rules.heads[rule.head];
        const RuleCount &count = counts[i];
        const Cell rightly = count.rightly && count.fires > 0
                                 ? Cell{fmt::format("{} ({})", *count.rightly,
                                                    formatPercent(double(*count.rightly) / count.fires, 0)),
                                        *count.rightly}
                                 : Cell{"–"};
        table.rows.push_back({{std::to_string(rule.span.line), rule.span.line},
                              {head.name},
                              {evidenceInWords(head, cases.schema())},
                              {std::to_string(count.fires), count.fires},
                              rightly,
                              shareCell(count.softWhereRight),
                              shareCell(count.softElsewhere)});
    }
    return table;
}

Figure importancesFigure(const Importances &importances, const Schema &schema)
{
    const std::vector<Importance> byFeature = importancesByFeature(importances, schema);
    const Axis importance{.label = "Importance", .minimum = 0, .maximum = 1};
    const bool oneSequence =
        !schema.features.empty() && std::ranges::all_of(schema.features, [&](const Feature &feature) {
            return feature.place && feature.place->column == schema.features.front().place->column;
        });
    Figure figure{"Importances"};
    Series bars{.mark = oneSequence ? Mark::Bars : Mark::LyingBars};
    std::vector<int> features = indicesBelow(schema.featureCount());
    if (!oneSequence) {
        std::ranges::stable_sort(features, std::greater(),
                                 [&](int feature) { return byFeature[feature].value; });
        features.resize(std::min(schema.featureCount(), mostImportanceBars));
        if (schema.featureCount() > mostImportanceBars)
            figure.caption = fmt::format("The highest {} of {}.", mostImportanceBars,
                                         counted(schema.featureCount(), "feature"));
    }
    Axis names{.label = oneSequence ? "Position" : "Feature"};
    for (const int feature : features) {
        const Feature &shown = schema.features[feature];
        bars.x.push_back(oneSequence ? shown.place->position : double(bars.x.size()));
        bars.y.push_back(byFeature[feature].value);
        bars.labels.push_back(shown.name + ": " + byFeature[feature].sourceText());
        if (!oneSequence)
            names.categories.push_back(shown.name);
    }
    if (!oneSequence)
        std::swap(bars.x, bars.y);
    figure.x = oneSequence ? names : importance;
    figure.y = oneSequence ? importance : names;
    figure.series.push_back(std::move(bars));
    return figure;
}

std::string shiftInWords(const RuleShift &shift)
{
    return fmt::format("The rules would fit better {} {}.", counted(std::abs(shift.positions), "position"),
                       shift.positions > 0 ? "later" : "earlier");
}

} // namespace hunch
