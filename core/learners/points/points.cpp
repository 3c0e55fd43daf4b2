#include "core/base/json_keys.h"
#include "core/base/lists.h"
#include "core/cases/outcomes/outcome_kind.h"
#include "core/knowledge/importances/importances.h"
#include "core/knowledge/knowledge_kind.h"
#include "core/learners/points/point_terms.h"
#include "core/learners/regression/regression.h"

namespace hunch {

HUNCH_SAVED_FIELDS(PointTerm, feature, values, cuts, falls, points)

namespace {

struct PointScore : Predictor {
    std::vector<PointTerm> terms;
    double intercept = 0;
    double perPoint = 1;
    ScoreLink link;

    std::vector<double> totals(const Cases &cases) const
    {
        std::vector<double> sums(cases.size());
        for (const PointTerm &term : terms) {
            for (int i = 0; i < cases.size(); ++i)
                sums[i] += double(term.points) * term.steps(cases.value(i, term.feature));
        }
        return sums;
    }

    LinkScores scores(const Cases &cases) const
    {
        return {1, transformed(totals(cases), [&](double total) { return intercept + perPoint * total; })};
    }

    Predictions predict(const Cases &cases) const override
    {
        return link.answers(cases.schema(), scores(cases), false);
    }

    /// Only a number has an interval: that of a risk would leave out how the terms were chosen.
    Predictions predictWithIntervals(const Cases &cases) const override
    {
        return link.answers(cases.schema(), scores(cases), link.residualVariance > 0);
    }

    Json save() const override
    {
        return {{"terms", terms}, {"intercept", intercept}, {"perPoint", perPoint}, {"link", link.toJson()}};
    }

    FitDetails details(const Schema &schema) const override
    {
        FitDetails found{.learnedImportance = std::vector<double>(schema.featureCount())};
        found.equation.push_back({"Intercept", schema.positive, intercept});
        for (const PointTerm &term : terms) {
            found.learnedImportance[term.feature] +=
                std::abs(term.points) * double(std::max<std::size_t>(term.cuts.size(), 1));
            found.equation.push_back({term.formula(schema), schema.positive, term.points * perPoint});
        }
        return found;
    }

    std::optional<ModelEquation> equation(const Schema &schema) const override
    {
        ModelEquation sum{.intercept = intercept, .link = link, .perPoint = perPoint};
        sum.terms = transformed(terms, [&](const PointTerm &term) {
            return ModelEquation::Term{term.feature, term.formula(schema), term.points * perPoint,
                                       schema.features[term.feature].isCategory() ? std::vector<double>()
                                                                                  : term.cuts};
        });
        sum.termValues = [own = terms](const Cases &cases) {
            std::vector<double> values(cases.size() * own.size());
            for (std::size_t at = 0; at < values.size(); ++at) {
                const PointTerm &term = own[at % own.size()];
                values[at] = term.steps(cases.value(int(at / own.size()), term.feature));
            }
            return values;
        };
        return sum;
    }
};

double chanceAt(double logOdds)
{
    return 1 / (1 + std::exp(-std::clamp(logOdds, -30.0, 30.0)));
}

/// The line from totals to scores that comes nearest to the regression's own answers: by least squares, or
/// for risks by Newton's method on their cross-entropy.
void fitPointScale(PointScore &score, std::span<const double> totals, std::span<const double> target,
                   bool asRisks)
{
    // Keeps a line through totals that are all alike defined.
    constexpr double ridge = 1e-9;
    score.intercept = score.perPoint = 0;
    for (int step = 0; step < (asRisks ? 25 : 1); ++step) {
        double weight = ridge;
        double first = 0;
        double second = ridge;
        double error = 0;
        double slope = 0;
        for (std::size_t i = 0; i < totals.size(); ++i) {
            const double risk = chanceAt(score.intercept + score.perPoint * totals[i]);
            const double own = asRisks ? risk * (1 - risk) : 1;
            const double residual = asRisks ? chanceAt(target[i]) - risk : target[i];
            weight += own;
            first += own * totals[i];
            second += own * totals[i] * totals[i];
            error += residual;
            slope += residual * totals[i];
        }
        const double change = (weight * slope - first * error) / (weight * second - first * first);
        score.perPoint += change;
        score.intercept += (error - first * change) / weight;
    }
    if (score.terms.empty())
        score.perPoint = 1;
}

/// The cases on which the card is to follow the regression. Few cases are copied with some cells swapped,
/// so that no term is chosen for a chance correlation with one that is left out.
Cases casesToImitateOn(const Cases &training, Seed seed)
{
    // The regression's scores have no noise, so more cases than this would choose the same terms.
    constexpr int mostCases = 3000;
    constexpr int enoughCases = 1000;
    constexpr int mostCells = 1'000'000;
    constexpr double swappedShare = 0.2;
    Random random(seed);
    const int size = training.size();
    const int copies = std::min(enoughCases, mostCells / std::max(1, training.featureCount())) / size;
    if (copies < 2) {
        std::vector<int> rows = random.permutation(size);
        rows.resize(std::min(size, mostCases));
        std::ranges::sort(rows);
        return training.subset(rows);
    }
    const Cases copied =
        training.subset(transformed(indicesBelow(copies * size), [&](int i) { return i % size; }));
    std::map<int, Cases::Values> columns;
    for (int f = 0; f < training.featureCount(); ++f)
        columns[f] = transformed(copied.column(f), [&](float own) {
            return random.uniform() < swappedShare ? training.value(random.below(size), f) : own;
        });
    return copied.withColumns({columns.begin(), columns.end()});
}

Result<PredictorPointer> fitPointScore(const FitRequest &request)
{
    const Schema &schema = request.cases.schema();
    HUNCH_TRY(const RegressionFit regression, fitRegression(request, {}));
    const Cases cases = casesToImitateOn(request.cases, request.seed.child("points"));
    const std::vector<double> target = regression.model->scores(cases, false).values;
    const bool asRisks = schema.kind->givesProbabilities;
    // How sure a sure case is matters less than which side a doubtful one is on.
    const std::vector<double> weights = transformed(
        target, [&](double score) { return asRisks ? std::sqrt(chanceAt(score) * chanceAt(-score)) : 1; });
    const std::vector<int> features =
        relevantFeatures(relativeImportances(*request.knowledge.pooled<Importances>(), schema));
    auto score = std::make_shared<PointScore>();
    HUNCH_TRY(score->terms, choosePointTerms(request.cases, cases, features, target, weights,
                                             request.settings.integer("terms"), request.task));
    fitPointScale(*score, score->totals(request.cases), regression.model->scores(request.cases, false).values,
                  asRisks);
    score->link =
        ScoreLink::fit(request.cases, score->scores(request.cases).values, double(score->terms.size() + 1));
    return score;
}

Result<PredictorPointer> loadPointScore(const Json &json, const Schema &schema)
{
    constexpr int mostPoints = 100;
    auto score = std::make_shared<PointScore>();
    json.at("terms").get_to(score->terms);
    json.at("intercept").get_to(score->intercept);
    json.at("perPoint").get_to(score->perPoint);
    HUNCH_TRY(score->link, ScoreLink::fromJson(json.at("link"), schema));
    const auto fits = [&](const PointTerm &term) {
        return term.feature >= 0 && term.feature < schema.featureCount() && term.points >= 0 &&
               term.points <= mostPoints && std::ranges::is_sorted(term.cuts);
    };
    if (schema.classCount() != 2 || !std::ranges::all_of(score->terms, fits))
        return fail("The file is damaged: its points do not fit its columns.");
    return score;
}

Result<> checkTwoClasses(const Schema &schema, const Knowledge &, bool)
{
    if (schema.classCount() > 2)
        return fail("A point score tells two classes apart, and here are {}. Merge classes on the Data page, "
                    "or choose another learner.",
                    schema.classCount());
    return {};
}

} // namespace

Learner pointsLearner()
{
    return {
        .id = "points",
        .title = "Point score",
        .help = "A few whole numbers to add up by hand, and a table from their total to the answer. It "
                "follows the regression, and so uses all that you have stated.",
        .method = "A point score was fitted to the linear predictor of a Bayesian regression by weighted "
                  "least squares. Its terms, each a set of categories or up to five round cut-points of one "
                  "predictor, were chosen by forward selection with exchanges; up to 500 cases were first "
                  "copied, with a fifth of their values swapped. Integer points and cut-points were then "
                  "fitted by coordinate descent under the best multiplier.",
        .references = {"Liu J, Zhong C, Li B, Seltzer M, Rudin C (2022). FasterRisk: fast and accurate "
                       "interpretable risk scores. Advances in Neural Information Processing Systems 35."},
        .hue = Hue::Yellow,
        .uses = allAspects(),
        .parameters = {Parameter::integer("terms", "Terms", "5", {1, 20},
                                          "The most items on the card. More predict a little better, and "
                                          "take longer to add up.")},
        .outcomes = {"classes", "number", "survival"},
        .canRun = checkTwoClasses,
        .fit = fitPointScore,
        .load = loadPointScore};
}

} // namespace hunch
