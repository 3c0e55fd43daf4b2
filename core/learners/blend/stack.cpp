#include "core/learners/blend/stack.h"

#include "core/base/json_keys.h"
#include "core/base/lists.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/learners/blend/panel_model.h"
#include "core/learners/gaussian_process.h"
#include "core/learners/trees/random_forest.h"

#include <numbers>

namespace hunch {

HUNCH_JSON_WORDS(StackPart, std::array{"regression", "panel", "forest", "gaussian-process"})

namespace {

/// Each class's log-odds against all others; other scores as they are.
Eigen::ArrayXXd againstTheRest(const Matrix &scores)
{
    if (scores.cols() == 1)
        return scores;
    const Predictions answers = probabilitiesOf(scores);
    const Eigen::ArrayXXd chances =
        Matrix::Map(answers.values.data(), scores.rows(), scores.cols()).array() + 1e-4;
    return (chances / (1 + 2e-4 - chances)).log();
}

class RegressionScorer : public Scorer
{
public:
    explicit RegressionScorer(std::shared_ptr<const RegressionModel> model) : m_model(std::move(model)) {}

    CaseScores scores(const Cases &cases, bool withVariances) const override
    {
        return scoresOfRegression(
            m_model->scores(cases, withVariances || cases.schema().kind->givesProbabilities), cases.schema());
    }
    Json save() const override { return m_model->save(); }
    FitDetails details(const Schema &schema) const override { return m_model->details(schema); }

private:
    std::shared_ptr<const RegressionModel> m_model;
};

class PanelScorer : public Scorer
{
public:
    explicit PanelScorer(PredictorPointer panel) : m_panel(std::move(panel)) {}

    CaseScores scores(const Cases &cases, bool withVariances) const override
    {
        const Predictions answers =
            withVariances ? m_panel->predictWithIntervals(cases) : m_panel->predict(cases);
        CaseScores scores{logOddsOf(answers, leastPanelProbability)};
        if (!withVariances)
            return scores;
        scores.centres = scores.variances = scores.values;
        std::ranges::transform(answers.low, answers.high, scores.variances.data(),
                               [](double low, double high) {
                                   constexpr double least = leastPanelProbability;
                                   return std::pow(std::log((high + least) * (1 - low + least) /
                                                            (low + least) / (1 - high + least)) /
                                                       (2 * 1.96),
                                                   2);
                               });
        return scores;
    }
    Json save() const override { return m_panel->save(); }
    FitDetails details(const Schema &schema) const override { return m_panel->details(schema); }

private:
    PredictorPointer m_panel;
};

class StackScorer : public Scorer
{
public:
    /// The variance is the mean of those that are known, plus that among the members. For a number, the
    /// latter is a part of the held-out residuals already.
    CaseScores scores(const Cases &cases, bool withVariances) const override
    {
        const std::vector<CaseScores> all = transformed(members, [&](const StackMember &member) {
            return member.fit.scorer->scores(cases, withVariances);
        });
        const Matrix zero = Matrix::Zero(cases.size(), scoreWidth(cases.schema()));
        CaseScores mixed{zero};
        for (std::size_t m = 0; m < all.size(); ++m)
            mixed.values += members[m].weight * all[m].values;
        if (!withVariances)
            return mixed;
        mixed.centres = mixed.variances = zero;
        double known = 1e-300;
        for (std::size_t m = 0; m < all.size(); ++m) {
            const bool isKnown = all[m].variances.size() > 0;
            mixed.centres += members[m].weight * (isKnown ? all[m].centres : all[m].values);
            mixed.variances += members[m].weight * (isKnown ? all[m].variances : zero);
            known += members[m].weight * isKnown;
        }
        mixed.variances /= known;
        const Eigen::ArrayXXd middle = againstTheRest(mixed.values);
        for (std::size_t m = 0; m < all.size() && !cases.schema().kind.as<NumberOutcome>(); ++m)
            mixed.variances.array() += members[m].weight * (againstTheRest(all[m].values) - middle).square();
        return mixed;
    }

    Json save() const override
    {
        Json json{{"shares", sharesOfRegression}};
        for (const StackMember &member : members)
            json["members"].push_back(
                {{"part", member.part}, {"weight", member.weight}, {"model", member.fit.scorer->save()}});
        return json;
    }

    FitDetails details(const Schema &schema) const override
    {
        FitDetails details;
        for (const StackMember &member : members) {
            FitDetails own = member.fit.scorer->details(schema);
            if (member.part == StackPart::Regression) {
                details.trust = own.trust;
                details.notices = own.notices;
                own = {.members = {{"Bayesian regression", 1}}};
                for (const auto &[source, share] : sharesOfRegression)
                    own.figures["share." + source] = share;
            } else if (member.part != StackPart::Panel) {
                own = {.figures = {{"share.cases", 1}},
                       .members = {
                           {member.part == StackPart::Forest ? "Random forest" : "Gaussian process", 1}}};
            }
            for (const auto &[name, share] : own.members)
                details.members.push_back({name, member.weight * share});
            for (const auto &[key, share] : own.figures)
                details.figures[key] += member.weight * share;
        }
        std::ranges::stable_sort(details.members, std::greater(), &FitDetails::Share::share);
        return details;
    }

    std::vector<StackMember> members;
    std::map<std::string, double> sharesOfRegression;
};

/// Each way to deal `votes` among `members`.
std::vector<std::vector<int>> dealsOf(int votes, int members)
{
    if (members == 1)
        return {{votes}};
    std::vector<std::vector<int>> deals;
    for (int last = 0; last <= votes; ++last) {
        for (std::vector<int> &deal : dealsOf(votes - last, members - 1)) {
            deal.push_back(last);
            deals.push_back(std::move(deal));
        }
    }
    return deals;
}

Result<ScorerPointer> loadPart(StackPart part, const Json &json, const Schema &schema)
{
    if (part == StackPart::Regression)
        return loadRegression(json, schema).map(regressionScorer);
    if (part != StackPart::Panel)
        return part == StackPart::Forest ? loadRandomForest(json, schema) : loadGaussianProcess(json, schema);
    if (!schema.kind->givesProbabilities)
        return fail("The file is damaged: one of its members predicts classes.");
    return loadPanel(json, schema).map(panelScorer);
}

} // namespace

ScorerPointer regressionScorer(std::shared_ptr<const RegressionModel> model)
{
    return std::make_shared<RegressionScorer>(std::move(model));
}

ScorerPointer panelScorer(PredictorPointer panel)
{
    return std::make_shared<PanelScorer>(std::move(panel));
}

CaseScores scoresOfRegression(const LinkScores &scores, const Schema &schema)
{
    const auto matrixOf = [&](const std::vector<double> &values) -> Matrix {
        return Matrix::Map(values.data(), std::ssize(values) / scores.width, scores.width);
    };
    CaseScores result{matrixOf(scores.values), matrixOf(scores.values), matrixOf(scores.variances)};
    if (!schema.kind->givesProbabilities)
        return result;
    if (scores.width < schema.classCount()) {
        result.centres = result.values * RowVector::Unit(2, schema.positive);
        result.variances = result.variances.replicate(1, 2).eval();
    }
    // MacKay (1992).
    result.values = result.centres.array().colwise() /
                    (1 + std::numbers::pi / 8 * result.variances.rowwise().mean().array()).sqrt();
    return result;
}

void weighMembers(std::vector<StackMember> &members, const Cases &cases)
{
    // The prior is Pólya's urn: so many votes, with these for a start.
    constexpr int votes = 5;
    constexpr double ofLeader = 2;
    constexpr double ofOther = 0.5;
    // Held-out scores of few cases flatter a member that was tuned and scaled on them, so taking all the
    // weight from the leaders costs this many nats, over the number of cases.
    constexpr double handicap = 300;
    constexpr double leastWeight = 0.04;

    const std::vector<std::vector<int>> deals = dealsOf(votes, int(members.size()));
    std::vector<double> chances = transformed(deals, [&](const std::vector<int> &deal) {
        Matrix mixed = 0 * members.front().fit.heldOut;
        double logPrior = 0;
        for (std::size_t m = 0; m < members.size(); ++m) {
            for (int vote = 0; vote < deal[m]; ++vote)
                logPrior += std::log((vote + (members[m].leads ? ofLeader : ofOther)) / (vote + 1)) -
                            (members[m].leads ? 0 : handicap / votes / cases.size());
            mixed += double(deal[m]) / votes * members[m].fit.heldOut;
        }
        return logPrior + logLikelihoodOfScores(mixed, cases);
    });
    normaliseLogOdds(chances);
    double total = 0;
    for (std::size_t m = 0; m < members.size(); ++m) {
        double weight = 0;
        for (std::size_t d = 0; d < deals.size(); ++d)
            weight += chances[d] * deals[d][m] / votes;
        total += members[m].weight = m == 0 ? std::max(weight, 1e-6) : weight < leastWeight ? 0 : weight;
    }
    std::erase_if(members, [](const StackMember &member) { return member.weight == 0; });
    for (StackMember &member : members)
        member.weight /= total;
}

ScorerFit stackOf(const std::vector<StackMember> &members, std::map<std::string, double> sharesOfRegression)
{
    auto stack = std::make_shared<StackScorer>();
    stack->sharesOfRegression = std::move(sharesOfRegression);
    Matrix heldOut = 0 * members.front().fit.heldOut;
    for (const StackMember &member : members) {
        stack->members.push_back({.part = member.part, .fit = {member.fit.scorer}, .weight = member.weight});
        heldOut += member.weight * member.fit.heldOut;
    }
    return {stack, std::move(heldOut)};
}

Result<ScorerPointer> loadStack(const Json &json, const Schema &schema)
{
    auto stack = std::make_shared<StackScorer>();
    for (const Json &saved : json.at("members")) {
        StackMember member{.part = saved.at("part"), .weight = saved.at("weight")};
        HUNCH_TRY(member.fit.scorer, loadPart(member.part, saved.at("model"), schema));
        stack->members.push_back(std::move(member));
    }
    if (stack->members.empty() || !std::ranges::all_of(stack->members, [](const StackMember &member) {
            return member.weight > 0 && member.weight <= 1;
        }))
        return fail("The file is damaged: its members have no weight.");
    stack->sharesOfRegression = json.at("shares").get<std::map<std::string, double>>();
    return stack;
}

} // namespace hunch
