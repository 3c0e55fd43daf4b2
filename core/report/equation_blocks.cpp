#include "core/report/equation_blocks.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hunch {
namespace {

constexpr std::size_t mostTermsWrittenOut = 16;
constexpr std::size_t mostTermsInFull = 100;
constexpr std::size_t termsOfALongEquation = 30;

/// Each class's terms against the reference class, the intercept first.
std::map<int, std::vector<FitDetails::Term>> contrastsOf(const FitDetails &details, int reference)
{
    std::map<int, std::vector<FitDetails::Term>> byClass;
    for (const FitDetails::Term &term : details.equation)
        byClass[term.outcomeClass].push_back(term);
    if (const auto base = byClass.extract(reference)) {
        for (auto &[outcome, terms] : byClass) {
            for (std::size_t i = 0; i < terms.size(); ++i)
                terms[i].coefficient -= base.mapped().at(i).coefficient;
        }
    }
    return byClass;
}

std::vector<std::size_t> termsToShow(const std::vector<FitDetails::Term> &terms, const FitDetails &details,
                                     const Schema &schema)
{
    std::vector<std::size_t> shown(terms.size());
    std::iota(shown.begin(), shown.end(), 0);
    if (shown.size() <= mostTermsInFull)
        return shown;
    std::map<std::string, double> importances;
    for (std::size_t feature = 0; feature < details.learnedImportance.size(); ++feature)
        importances[schema.features[feature].name] = details.learnedImportance[feature];
    const auto importanceOf = [&](std::size_t term) {
        const std::string &name = terms[term].name;
        return importances[importances.contains(name) ? name : name.substr(0, name.find(" = "))];
    };
    std::ranges::stable_sort(shown.begin() + 1, shown.end(), std::greater(), importanceOf);
    shown.resize(termsOfALongEquation + 1);
    return shown;
}

std::string equationText(const std::vector<FitDetails::Term> &terms)
{
    if (terms.size() > mostTermsWrittenOut)
        return "intercept + the sum of each term's value × its coefficient";
    std::string text = formatNumber(terms[0].coefficient, 4);
    for (std::size_t i = 1; i < terms.size(); ++i)
        text += fmt::format("\n        {} {} × [{}]", terms[i].coefficient < 0 ? "−" : "+",
                            formatNumber(std::abs(terms[i].coefficient), 4), terms[i].name);
    return text;
}

} // namespace

ReportBlocks equationBlocks(const FitDetails &details, const Schema &schema, int trainingCases)
{
    const int last = schema.classCount() - 1;
    const int reference = schema.positive == last ? 0 : last;
    const auto contrasts = contrastsOf(details, reference);
    if (contrasts.empty())
        return {};
    const std::vector<FitDetails::Term> &first = contrasts.begin()->second;
    const std::vector<std::size_t> shown = termsToShow(first, details, schema);
    const bool binary = schema.classCount() == 2;

    Table table{fmt::format("Odds ratios for {} against {}",
                            binary ? schema.classLabels[schema.positive] : "each class",
                            schema.classLabels[reference]),
                {"Term"},
                {},
                "An odds ratio is for one unit more of a number, or for a category's value (counted as 1) "
                "against its first. "
                "The coefficients are penalised, and so have no confidence intervals; they predict, and do "
                "not measure causes."};
    if (shown.size() < first.size())
        table.caption += fmt::format(" These are the {} of {} terms that matter most; the saved model (hunch "
                                     "train --learner logistic) has all.",
                                     shown.size() - 1, first.size() - 1);
    for (const std::size_t term : shown)
        table.rows.push_back({{first[term].name}});
    for (const auto &[outcome, terms] : contrasts) {
        const std::string suffix = binary ? "" : ", " + schema.classLabels[outcome];
        table.header.insert(table.header.end(), {"Coefficient" + suffix, "Odds ratio" + suffix});
        for (std::size_t row = 0; row < shown.size(); ++row) {
            const double coefficient = terms[shown[row]].coefficient;
            table.rows[row].push_back({formatNumber(coefficient, 4), coefficient});
            table.rows[row].push_back(
                row == 0 ? Cell{} : Cell{formatNumber(std::exp(coefficient), 4), std::exp(coefficient)});
        }
    }
    const std::string formula = binary
                                    ? fmt::format("P({}) = 1 / (1 + exp(−score))\nscore = {}",
                                                  schema.classLabels[schema.positive], equationText(first))
                                    : fmt::format("P(class) = exp(its score) / the sum of exp(score) over "
                                                  "all classes\nscore = intercept + the sum of each term's "
                                                  "value × its coefficient for that class; for {} it is 0",
                                                  schema.classLabels[reference]);
    return {
        Paragraph{fmt::format("Logistic regression fitted to all {}. Values are in the units of the data.",
                              counted(trainingCases, "case"))},
        Paragraph{formula, Paragraph::Style::Listing}, std::move(table)};
}

} // namespace hunch
