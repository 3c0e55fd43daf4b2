#include "core/report/equation_blocks.h"

#include "core/base/text.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/workflow/model/effect_views.h"

#include <cmath>

namespace hunch {
namespace {

std::string answerOfScore(const ModelEquation &equation, const Schema &schema)
{
    const std::string answer = schema.kind->answerInWords(schema);
    if (const auto *survival = schema.kind.as<SurvivalOutcome>())
        return fmt::format("{} = 1 − exp(−{} × exp(score))", answer,
                           formatNumber(equation.link.cumulativeHazard(survival->horizon), 6));
    return answer + (schema.kind->givesProbabilities ? " = 1 / (1 + exp(−score))" : " = score");
}

/// A column for each of more than two classes. No rows unless the model is such a regression.
Table classEquationsTable(const Model &model)
{
    Table table{"The equations of " + model.choice.title,
                {"Term"},
                {},
                "A class's score is its intercept plus each term times its coefficient."};
    std::map<int, std::size_t> rowsFilled;
    for (const FitDetails::Term &term : detailsOf(model).equation) {
        const std::size_t row = rowsFilled[term.outcomeClass]++;
        if (row == 0)
            table.header.push_back(model.schema->classLabels[term.outcomeClass]);
        if (row == table.rows.size())
            table.rows.push_back({{term.name}});
        table.rows[row].push_back({formatNumber(term.coefficient, 6), term.coefficient});
    }
    return table;
}

} // namespace

ReportBlocks equationBlocks(const ModelEffects &effects)
{
    const Model &model = *effects.model;
    Table table = modelEquationTable(effects).value_or(
        model.schema->classCount() > 2 ? classEquationsTable(model) : Table());
    if (table.rows.empty() || table.rows.size() > mostTermsListed + 1)
        return {Paragraph{
            "The model cannot be written as a short equation. Its saved model file specifies it in full."}};
    const std::string formula =
        effects.equation ? answerOfScore(*effects.equation, *model.schema)
                         : "Probability of a class = exp(its score) / the sum of exp(score) over all classes";
    const std::string doubt =
        model.trust < 1 ? fmt::format(" With so few cases, the model reports {} times that, plus {}.",
                                      formatNumber(model.trust, 6),
                                      formatNumber((1 - model.trust) / model.schema->classCount(), 6))
                        : "";
    return {Paragraph{"The full model", Paragraph::Style::Subheading},
            Paragraph{formula + ", where the score is the intercept plus each term times its coefficient." +
                      doubt},
            std::move(table)};
}

} // namespace hunch
