#include "core/workflow/audit/audit_views.h"

#include "core/base/text.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/curve/curve_figure.h"
#include "core/workflow/estimate_cells.h"

#include <array>

namespace hunch {

namespace {

Cell gainCell(const Estimate &gain)
{
    return decimalCell({100 * gain.value, 100 * gain.low, 100 * gain.high}, 1);
}

Cell weightCell(double weight)
{
    return {formatPercent(weight, 0), weight};
}

std::string tellingScoresInWords(const Audit &audit)
{
    const auto scoreOf = [&](int entrant) {
        return scoreInWords(audit.curves.measure, audit.curves.score(entrant, audit.tellingSize).value);
    };
    return fmt::format("Trained on {}, {}'s {} is {} with it, {} without it and {} with it shuffled.",
                       counted(audit.tellingCases(), "case"), audit.learnerTitle,
                       curveScoreName(audit.curves), scoreOf(Audit::informed), scoreOf(Audit::plain),
                       scoreOf(Audit::shuffled));
}

} // namespace

std::string fewCasesInWords(const Audit &audit)
{
    const bool helps = audit.gain.low > 0;
    std::string words = helps                 ? "With fewer cases it helps"
                        : audit.gain.high < 0 ? "With fewer cases it does harm"
                                              : "With fewer cases it has no clear effect";
    if (helps && audit.worth && audit.worth->isGain())
        words += ": " + worthInWords(*audit.worth);
    words += ". " + tellingScoresInWords(audit);
    if (helps && audit.gainOverShuffled.low <= 0)
        words += " Shuffled knowledge does about as well, so its details are not what helps.";
    if (!audit.withheld.empty())
        words += fmt::format(" Taken from the cases, and so withheld or derived again: {}.",
                             listInWords(audit.withheld, 3));
    return words;
}

std::string auditProtocolInWords(const Audit &audit)
{
    return fmt::format("To audit the knowledge, {} was trained with it, without it and with it assigned to "
                       "the wrong columns, on the same {} of each size. Single statements were tested "
                       "against the cases, with Holm's correction.",
                       audit.learnerTitle, counted(audit.curves.repeats, "random draw"));
}

Figure auditFigure(const LearningCurves &curves, const std::string &learnerTitle)
{
    Figure figure = curveFigure(curves);
    figure.title = fmt::format("{} with and without the knowledge (draws from {})", learnerTitle,
                               counted(curves.caseCount, "case"));
    figure.caption += " “Shuffled” aims the same knowledge at the wrong columns.";
    return figure;
}

Table auditSourcesTable(const Audit &audit)
{
    const bool hasWeights = !std::isnan(audit.weightOfCases);
    Table table{.title = "What each source adds", .header = {"Source", "Alone", "On top of the rest"}};
    for (const SourceAudit &source : audit.sources) {
        table.rows.push_back({{asOpening(source.aspect)}, gainCell(source.alone), gainCell(source.onTop)});
        if (hasWeights)
            table.rows.back().push_back(weightCell(source.weight));
    }
    table.caption = fmt::format("Points (hundredths) by which the {} is better with {}; 95% paired t "
                                "intervals over {} from these cases.",
                                curveScoreName(audit.curves), counted(audit.tellingCases(), "training case"),
                                counted(audit.curves.repeats, "draw"));
    if (hasWeights) {
        table.header.emplace_back("Weight");
        table.rows.push_back({{"Cases alone"}, {}, {}, weightCell(audit.weightOfCases)});
        table.caption += fmt::format(" The weights are {}'s after {}.", audit.learnerTitle,
                                     counted(audit.weighedCases, "case"));
    }
    return table;
}

std::string disagreementTestsInWords(const Disagreements &all)
{
    std::string words = all.testCount == 0
                            ? "Nothing that was stated can be tested against the cases."
                            : fmt::format("{} on {}; p-values allow for their number (Holm).",
                                          counted(all.testCount, "test"), counted(all.caseCount, "case"));
    for (const std::string &notice : all.notices)
        words += " " + notice;
    return words;
}

Table disagreementsTable(const std::vector<Disagreement> &shown, const Disagreements &all)
{
    Table table{.title = "Where the cases disagree",
                .header = {"Disagreement", "Evidence", "Chance", "Suggestion"},
                .caption = disagreementTestsInWords(all)};
    for (const Disagreement &hint : shown)
        table.rows.push_back({{hint.claim},
                              {hint.evidence},
                              {pValueInWords(hint.adjustedPValue), hint.adjustedPValue},
                              {hint.remedy}});
    if (all.found.empty())
        table.caption = "None was found. " + table.caption;
    if (all.found.size() > shown.size())
        table.caption += fmt::format(
            " {} dismissed.", counted(std::ssize(all.found) - std::ssize(shown), "more was", "more were"));
    return table;
}

} // namespace hunch
