#include "core/workflow/equations/equation_review.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/outcome_kind.h"
#include "core/evaluation/risk_calibration.h"
#include "core/evaluation/risk_curves.h"
#include "core/knowledge/equations/bound_equation.h"
#include "core/knowledge/equations/published_equation.h"
#include "core/learners/equations/recalibration.h"
#include "core/learning/model.h"
#include "core/workflow/analyses.h"
#include "core/workflow/equations/cases_to_come.h"
#include "core/workflow/estimate_cells.h"

namespace hunch {
namespace {

double meanOfNumbers(const std::vector<double> &numbers)
{
    return ratio(std::reduce(numbers.begin(), numbers.end()), double(numbers.size()));
}

double spreadOfNumbers(const std::vector<double> &numbers)
{
    return std::sqrt(meanScore(numbers).variance * double(numbers.size()));
}

bool readsAName(const Formula &node)
{
    return node.kind == Formula::Kind::Name || std::ranges::any_of(node.parts, readsAName);
}

bool holdsSeveralTerms(const Formula &node)
{
    return (node.kind == Formula::Kind::Sum && std::ranges::count_if(node.parts, readsAName) > 1) ||
           std::ranges::any_of(node.parts, holdsSeveralTerms);
}

/// The terms of the outermost sums, which may lie in the branches of an `if` or inside an `exp`.
void gatherShownTerms(const Formula &node, double sign, bool isTerm,
                      std::vector<std::pair<const Formula *, double>> &terms)
{
    using Kind = Formula::Kind;
    if (!readsAName(node))
        return;
    if (node.kind != Kind::Sum && (isTerm || !holdsSeveralTerms(node))) {
        terms.emplace_back(&node, sign);
        return;
    }
    const bool isSum = node.kind == Kind::Sum;
    const bool hasSeveral = isSum && std::ranges::count_if(node.parts, readsAName) > 1;
    for (const Formula &part : std::span(node.parts).subspan(node.kind == Kind::Call && node.text == "if"))
        gatherShownTerms(part, isSum && part.inverted ? -sign : sign, isTerm || hasSeveral, terms);
}

std::vector<EquationReview::Term> reviewedTerms(const BoundEquation &bound, const Cases &cases)
{
    const bool isLogarithm = bound.scale < EquationScale::Mean;
    // No real term alone moves the odds of ordinary cases fiftyfold, or a number by thrice its spread.
    const double widest = isLogarithm                        ? 4
                          : bound.hasScaleOf(cases.schema()) ? 3 * spreadOfNumbers(cases.rows().values)
                                                             : undefined;
    std::vector<std::pair<const Formula *, double>> shown;
    gatherShownTerms(bound.stated, 1, false, shown);
    return transformed(shown, [&](const std::pair<const Formula *, double> &entry) {
        const TextSpan span = entry.first->span;
        EquationReview::Term term{(entry.second < 0 ? "- " : "") +
                                      bound.text.substr(span.begin, span.end - span.begin),
                                  undefined, undefined, undefined, undefined};
        const std::vector<double> values = sortedKnown(transformed(
            bound.valuesOf(*entry.first, cases), [&](double value) { return entry.second * value + 0.0; }));
        if (values.size() < 2) {
            term.doubt = "hardly any case has a value";
            return term;
        }
        term.mean = meanOfNumbers(values);
        term.spread = spreadOfNumbers(values);
        term.low = quantileOf(values, 0.1);
        term.high = quantileOf(values, 0.9);
        if (values.front() == values.back())
            term.doubt = "the same for every case: check its unit or code";
        else if (term.high - term.low > 2.5 * widest)
            term.doubt = "far too wide: check its unit";
        else if (isLogarithm && values.back() - values.front() < 0.02)
            term.doubt = "next to nothing: check its unit";
        return term;
    });
}

Table tableOfTerms(const EquationReview &review)
{
    Table table{"What each term adds",
                {"Term", "Mean (middle 80%)", "Spread", "Doubt"},
                {},
                fmt::format("Over {}, leaving out blanks. The spread is the standard deviation.",
                            counted(review.cases, "open case"))};
    for (const EquationReview::Term &term : review.terms)
        table.rows.push_back(
            {{.text = term.text, .hue = term.doubt.empty() ? std::nullopt : std::optional(Hue::Vermilion)},
             decimalCell({term.mean, term.low, term.high}, 2),
             {formatDecimals(term.spread, 2), term.spread},
             {term.doubt}});
    if (std::ranges::all_of(review.terms, &std::string::empty, &EquationReview::Term::doubt)) {
        table.header.pop_back();
        for (std::vector<Cell> &row : table.rows)
            row.pop_back();
    }
    return table;
}

/// `values` are the equation's answers, or else its scores.
Figure equationCalibration(const Cases &cases, const std::vector<double> &values, bool areAnswers)
{
    const Schema &schema = cases.schema();
    const bool isRisk = !schema.kind.as<NumberOutcome>();
    const std::optional<double> floor = isRisk ? std::optional(0.0) : std::nullopt;
    Figure figure{areAnswers ? "Calibration as published" : "The outcome by the equation's score",
                  areAnswers ? "Groups of open cases; ideally on the dashed line."
                             : "Groups of open cases: " + schema.kind->answerInWords(schema) + ".",
                  {.label = areAnswers ? schema.kind->answerInWords(schema) : "Score",
                   .percent = isRisk && areAnswers,
                   .minimum = areAnswers ? floor : std::nullopt},
                  {.label = "Observed", .percent = isRisk, .minimum = floor}};
    std::vector<int> order = indicesBelow(values.size());
    std::ranges::stable_sort(order, {}, [&](int row) { return values[row]; });
    const int size = cases.size() / std::clamp(cases.size() / 30, 2, 10) + 1;
    Series groups{.mark = Mark::Points, .hue = Hue::Purple};
    for (int first = 0, end = 0; first < cases.size(); first = end) {
        end = std::min(cases.size(), first + size);
        while (end < cases.size() &&
               (values[order[end]] == values[order[end - 1]] || cases.size() - end < std::max(5, size / 2)))
            ++end;
        const auto rows = std::span(order).subspan(first, end - first);
        groups.x.push_back(meanOfNumbers(transformed(rows, [&](int row) { return values[row]; })));
        groups.y.push_back(positiveShareOf(cases.subset(rows)));
        groups.labels.push_back(counted(end - first, "case"));
        if (schema.kind->givesProbabilities) {
            const Estimate share = wilsonInterval(groups.y.back(), end - first);
            groups.low.push_back(share.low);
            groups.high.push_back(share.high);
        }
    }
    if (areAnswers) {
        const std::vector ends{floor.value_or(groups.x.front()), groups.x.back()};
        figure.series.push_back({.hue = Hue::Grey, .dashed = true, .x = ends, .y = ends});
    }
    figure.series.push_back(std::move(groups));
    return figure;
}

Estimate estimateOnCases(Measure measure, const Pooled &pooled)
{
    const CaseInfluences found = measure->influences(pooled);
    MeanScore mean = meanScore(found.influences);
    mean.value = found.score;
    return found.influences.empty() ? Estimate()
           : measure->isShare       ? shareInterval(mean, found.worth)
                                    : studentInterval(mean);
}

void addFindings(EquationReview &review, const Schema &schema, const Recalibration &line)
{
    const bool isRisk = !schema.kind.as<NumberOutcome>();
    const auto inWords = [&](double value) { return isRisk ? formatPercent(value) : formatNumber(value); };
    review.scoreInWords =
        fmt::format("{} {} on {}.", review.measure->title, scoreCell(review.measure, review.score).text,
                    counted(review.cases, "open case"));
    Notices parts;
    if (!std::isnan(review.expected))
        parts.push_back(fmt::format("It expects {} on average, and the cases have {}.",
                                    inWords(review.expected), inWords(review.observed)));
    if (schema.kind->givesProbabilities) {
        const Estimate share = wilsonInterval(review.observed, review.cases);
        if (review.expected < share.low || review.expected > share.high)
            parts.push_back(
                fmt::format("So its risks run too {} here.", review.expected < share.low ? "low" : "high"));
    }
    parts.push_back(std::isnan(review.slope.value)
                        ? "It is not on the outcome's scale, so only its order counts."
                        : fmt::format("Calibration slope {}; ideally 1.", decimalCell(review.slope, 2).text));
    review.calibrationInWords = joinList(parts, " ");

    if (line.slope + 2 * std::sqrt(line.covariance[2]) < 0)
        review.warnings.push_back(
            isRisk
                ? fmt::format(
                      "It ranks the cases the wrong way round. Check its codes, and that it speaks of “{}”.",
                      schema.classLabels[schema.positive])
                : "It ranks the cases the wrong way round. Check its codes.");
    for (const EquationReview::Term &term : review.terms) {
        if (!term.doubt.empty())
            review.warnings.push_back(fmt::format("The term {} is doubtful ({}).", term.text, term.doubt));
    }
    if (isRisk && review.observed > 0 && review.observed < 1 &&
        std::abs(boundedLogOdds(review.expected) - boundedLogOdds(review.observed)) > 2)
        review.warnings.emplace_back(
            "Its risks are far from those of the cases. Check the units, or use it recalibrated.");
}

Result<> reviewOnCases(EquationReview &review, const KnowledgeSource &source, BoundEquation bound,
                       const Cases &cases, const Task &task)
{
    const Schema &schema = cases.schema();
    review.cases = cases.size();
    review.terms = reviewedTerms(bound, cases);
    review.termTable = tableOfTerms(review);
    HUNCH_TRY(const LearnerChoice choice, chooseLearner("published"));
    const FilledCases filled = fillTrainingCases(cases, {});
    HUNCH_TRY(const Model model, fitModel(choice, filled, {.knowledge = {source}, .task = task}));
    const Pooled pooled = pooledOnce(model.predict(cases), cases);
    HUNCH_CHECK(task.proceed());
    review.measure = schema.kind.as<NumberOutcome>() ? &numberMeasure::r2 : schema.kind->usual;
    review.score = estimateOnCases(review.measure, pooled);

    bound.takeUsualValues(cases);
    const std::vector<double> scores = bound.scores(filled.blanks->fill(cases));
    const Recalibration line = recalibrate(cases, scores, {.shrinks = false});
    if (const double reach = 1.96 * std::sqrt(line.covariance[2]); bound.hasScaleOf(schema))
        review.slope = {line.slope, line.slope - reach, line.slope + reach};
    const bool answers = bound.hasLevelOf(schema);
    review.expected = answers ? meanOfNumbers(pooled.ranking) : undefined;
    review.observed = positiveShareOf(cases);
    review.calibration = equationCalibration(cases, answers ? pooled.ranking : scores, answers);
    addFindings(review, schema, line);

    if (answers)
        review.notices = detailsOf(model).notices;
    if (const long count = std::ssize(bound.undefinedCases(cases)))
        review.warnings.push_back(
            fmt::format("A term has no value for {}, as at the logarithm of 0. It gets its mean there.",
                        counted(count, "case")));
    if (const long count = std::ranges::count_if(indicesBelow(cases.size()), [&](int row) {
            return std::ranges::any_of(bound.inputs, [&](int f) { return isBlank(cases.value(row, f)); });
        }))
        review.notices.push_back(fmt::format("Blanks are averaged over in {}.", counted(count, "case")));
    return {};
}

} // namespace

Result<EquationReview> reviewEquation(const Study &study, const std::string &author, const Task &task)
{
    const std::vector<KnowledgeSource> sources = equationSources(study.project.knowledge);
    const auto source = std::ranges::find(sources, author, &KnowledgeSource::author);
    if (source == sources.end())
        return fail("{} is not in the project.", equationTitle(author));
    const std::string &text = source->content<PublishedEquation>()->text;
    EquationReview review;
    const bool hasCases = study.hasCases().has_value();
    Result<Cases> cases =
        parseEquation(text, &review.mistakeSpan).and_then([&](const EquationSyntax &) -> Result<Cases> {
            return hasCases
                       ? study.openCases()
                       : casesToCome({{.roles = study.project.roles, .knowledge = {*source}}, study.data});
        });
    Result<BoundEquation> bound = cases.and_then([&](const Cases &known) {
        return BoundEquation::of(text, known.schema(),
                                 hasCases ? study.data->dataset->columnNames() : std::vector<std::string>(),
                                 &review.mistakeSpan);
    });
    if (!bound) {
        review.mistake = bound.error();
        return review;
    }
    review.inputs = transformed(bound->inputs, [&](int f) { return cases->schema().features[f].name; });
    review.notices = bound->statedValues;
    if (hasCases)
        HUNCH_CHECK(reviewOnCases(review, *source, std::move(*bound), *cases, task));
    else if (!bound->hasLevelOf(cases->schema()))
        review.warnings.emplace_back(
            "It gives no risk or number by itself, so it needs cases to set its scale.");
    return review;
}

void addEquationRecipes(Recipes &recipes)
{
    for (const bool isTable : {false, true}) {
        recipes[isTable ? "equation-terms" : "equation-calibration"] =
            [isTable](const RecipeRequest &request) -> Result<Exhibit> {
            HUNCH_CHECK(request.study.hasCases());
            HUNCH_TRY(const EquationReview review,
                      reviewEquation(request.study, request.argument("equation"), request.task));
            if (review.mistake)
                return Failure(*review.mistake);
            return isTable ? Exhibit(review.termTable) : Exhibit(review.calibration);
        };
    }
}

} // namespace hunch
