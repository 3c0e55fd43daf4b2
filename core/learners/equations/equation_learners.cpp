#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/knowledge/equations/bound_equation.h"
#include "core/knowledge/equations/published_equation.h"
#include "core/learners/equations/recalibration.h"
#include "core/learners/regression/regression.h"
#include "core/learning/log_odds.h"

namespace hunch {
namespace {

struct EquationPredictor : Predictor {
    BoundEquation bound;
    Recalibration line;
    ScoreLink link;
    /// With more than two classes, the logarithm of each one's share of what the positive class leaves.
    std::vector<double> otherShares;
    bool isRefitted = false;

    Predictions answers(const Cases &cases, bool withIntervals) const
    {
        LinkScores scores{.width = std::max(1, int(otherShares.size()))};
        for (const double score : bound.scores(cases)) {
            for (int k = 0; k < scores.width; ++k)
                scores.values.push_back(otherShares.empty() || k == cases.schema().positive ? line.at(score)
                                                                                            : otherShares[k]);
            if (isRefitted && withIntervals)
                scores.variances.insert(scores.variances.end(), scores.width, line.varianceAt(score));
        }
        return link.answers(cases.schema(), scores, withIntervals);
    }

    Predictions predict(const Cases &cases) const override { return answers(cases, false); }
    Predictions predictWithIntervals(const Cases &cases) const override { return answers(cases, true); }
    std::vector<int> undefinedCases(const Cases &cases) const override { return bound.undefinedCases(cases); }

    Json save() const override
    {
        return {{"equation", bound.toJson()},    {"intercept", line.intercept}, {"slope", line.slope},
                {"covariance", line.covariance}, {"refitted", isRefitted},      {"link", link.toJson()},
                {"otherShares", otherShares}};
    }

    FitDetails details(const Schema &schema) const override
    {
        FitDetails details{.notices = bound.statedValues};
        const auto *survival = schema.kind.as<SurvivalOutcome>();
        if (isRefitted || !bound.hasLevelOf(schema)) {
            details.figures["slope"] = line.slope;
            if (!survival)
                details.figures["intercept"] = line.intercept;
        }
        if (isRefitted && line.slope < 0)
            details.notices.emplace_back(
                "The cases turn the equation round. Check its codes, and the positive class.");
        else if (!isRefitted && !bound.hasLevelOf(schema))
            details.notices.push_back(
                fmt::format("The equation gives no answer on this outcome's scale. Cases keep the order that "
                            "it gives them, and the {} from your cases.",
                            bound.hasScaleOf(schema) ? "baseline comes" : "baseline and the slope come"));
        else if (!isRefitted && survival &&
                 std::ranges::count(bound.baseline, survival->horizon, &BaselineSurvival::time) == 0)
            details.notices.push_back(fmt::format("The equation states survival at {}, not at {}. Between "
                                                  "and beyond those times the hazard is taken as constant.",
                                                  listInWords(transformed(bound.baseline,
                                                                          [](const BaselineSurvival &point) {
                                                                              return formatNumber(point.time,
                                                                                                  6);
                                                                          })),
                                                  formatNumber(survival->horizon, 6)));
        return details;
    }

    std::optional<ModelEquation> equation(const Schema &) const override
    {
        if (!otherShares.empty())
            return {};
        ModelEquation written{
            .intercept = line.at(bound.intercept),
            .degreesOfFreedom = link.degreesOfFreedom,
            .link = link,
            .termValues = [stated = bound](const Cases &cases) { return stated.termValues(cases); }};
        for (const BoundEquation::Term &term : bound.terms) {
            written.terms.push_back(
                {term.feature, formulaAsText(term.formula), line.slope * term.coefficient});
            for (std::size_t other = 0; isRefitted && other < bound.terms.size(); ++other)
                written.covariance.push_back(line.covariance[2] * term.coefficient *
                                             bound.terms[other].coefficient);
        }
        return written;
    }
};

std::vector<ScoreLink::HazardPiece> statedHazard(const std::vector<BaselineSurvival> &baseline)
{
    BaselineSurvival before;
    return transformed(baseline, [&](const BaselineSurvival &point) {
        const BaselineSurvival start = std::exchange(before, point);
        return ScoreLink::HazardPiece{point.time,
                                      std::log(start.share / point.share) / (point.time - start.time)};
    });
}

std::vector<double> sharesBesidePositive(const Cases &cases)
{
    if (cases.classCount() <= 2)
        return {};
    std::vector<double> shares = logClassShares(cases);
    const double rest = std::log1p(-std::exp(shares[cases.schema().positive]));
    for (double &share : shares)
        share -= rest;
    return shares;
}

Result<BoundEquation> chosenEquation(const Knowledge &knowledge, const Schema &schema,
                                     const std::string &name)
{
    const std::vector<KnowledgeSource> sources = equationSources(knowledge);
    if (sources.empty())
        return fail("There is no published equation. Enter one on the Equations page, or give --equation to "
                    "\"hunch new\".");
    const std::vector<std::string> names = transformed(sources, &KnowledgeSource::author);
    const std::optional<int> found = name == automatic ? 0 : findName(names, name == "unnamed" ? "" : name);
    if (!found)
        return fail("No equation is called \"{}\".{}", name, didYouMean(name, names));
    return BoundEquation::of(sources[*found].content<PublishedEquation>()->text, schema);
}

/// What the equation leaves open comes from the cases, but never so as to change their order.
Recalibration missingPartsOf(const BoundEquation &bound, const Cases &cases, std::span<const double> scores)
{
    if (bound.hasLevelOf(cases.schema()))
        return {};
    if (bound.hasScaleOf(cases.schema()))
        return recalibrate(cases, scores, {.slope = 1});
    const Recalibration free = recalibrate(cases, scores, {.isOnScale = false});
    const double least = std::sqrt(free.covariance[2]) / 10;
    return free.slope > least ? free : recalibrate(cases, scores, {.slope = least});
}

Result<PredictorPointer> fitEquation(const FitRequest &request, bool refits)
{
    HUNCH_CHECK(request.task.proceed());
    if (request.plain)
        return fitRegression(request, {}).map(&RegressionFit::model);
    const Cases &cases = request.cases;
    const Schema &schema = cases.schema();
    auto model = std::make_shared<EquationPredictor>();
    HUNCH_TRY(model->bound, chosenEquation(request.knowledge, schema, request.settings.text("equation")));
    BoundEquation &bound = model->bound;
    if (cases.size() == 0 && !bound.hasLevelOf(schema))
        return fail("Without training cases the equation must give the answer itself: logit or risk for "
                    "classes, mean for a number, or log-hazard with survival(T) for a time to an event.");
    bound.takeUsualValues(cases);
    std::vector<double> scores = bound.scores(cases);
    model->isRefitted = refits;
    model->line = refits ? recalibrate(cases, scores, {.isOnScale = bound.hasScaleOf(schema)})
                         : missingPartsOf(bound, cases, scores);
    for (double &score : scores)
        score = model->line.at(score);
    const bool isAsStated = !refits && bound.hasLevelOf(schema);
    if (isAsStated && schema.kind.as<SurvivalOutcome>())
        model->link.hazard = statedHazard(bound.baseline);
    else if (cases.size() > 0)
        model->link = ScoreLink::fit(cases, scores, isAsStated ? 0 : 2);
    model->otherShares = sharesBesidePositive(cases);
    return model;
}

Result<PredictorPointer> loadEquation(const Json &json, const Schema &schema)
{
    if (!json.contains("equation"))
        return loadRegression(json, schema);
    auto model = std::make_shared<EquationPredictor>();
    HUNCH_TRY(model->bound, BoundEquation::fromJson(json.at("equation"), schema));
    HUNCH_TRY(model->link, ScoreLink::fromJson(json.at("link"), schema));
    model->line = {json.at("intercept"), json.at("slope"), json.at("covariance")};
    model->isRefitted = json.at("refitted");
    model->otherShares =
        numbersFromJson(json.at("otherShares"), schema.classCount() > 2 ? schema.classCount() : 0);
    return model;
}

Learner equationLearner(Learner learner, bool refits)
{
    learner.uses = {"equations"};
    learner.plainTitle =
        refits ? "Regression in place of the recalibrated equation" : "Regression in place of the equation";
    learner.parameters = {
        {.key = "equation",
         .title = "Equation",
         .help = "Its name, where there are several. Auto takes the one with the nearest patients.",
         .kind = ParameterKind::Text,
         .defaultValue = std::string(automatic)}};
    learner.outcomes = {"classes", "number", "survival"};
    learner.references = {
        "Steyerberg EW, Borsboom GJJM, van Houwelingen HC, Eijkemans MJC, Habbema JDF (2004). Validation and "
        "updating of predictive logistic regression models: a study on sample size and shrinkage. Statistics "
        "in Medicine 23(16), 2567-2586."};
    learner.canRun = [](const Schema &schema, const Knowledge &knowledge, bool plain) -> Result<> {
        if (!plain)
            HUNCH_CHECK(chosenEquation(knowledge, schema, std::string(automatic)));
        return {};
    };
    learner.fit = [refits](const FitRequest &request) { return fitEquation(request, refits); };
    learner.load = loadEquation;
    return learner;
}

} // namespace

Learner publishedLearner()
{
    return equationLearner(
        {.id = "published",
         .title = "Published equation",
         .help = "Your equation exactly as stated. It needs no case.",
         .method = "The published equation was applied as stated. Where it gave no baseline or no scale, "
                   "those were estimated from the training cases.",
         .hue = Hue::Purple,
         .worksWithoutCases = true},
        false);
}

Learner recalibratedLearner()
{
    return equationLearner(
        {.id = "recalibrated",
         .title = "Recalibrated equation",
         .help = "Your equation with its intercept and slope fitted to the cases. Its terms keep their "
                 "proportions.",
         .method = "The published equation was recalibrated: an intercept, or a baseline hazard, and a slope "
                   "were fitted to its linear predictor by maximum likelihood. With fewer than 25 events, or "
                   "cases of the rarer class, a normal prior drew the slope towards the published one.",
         .hue = Hue::Sky},
        true);
}

} // namespace hunch
