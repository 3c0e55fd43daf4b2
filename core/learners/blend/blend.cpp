#include "core/base/parallel.h"
#include "core/learners/blend/blend_model.h"

#include <atomic>

namespace hunch {
namespace {

/// Before any case is seen, the members with knowledge get this much of the weight between them.
constexpr double trustInKnowledge = 0.8;

std::vector<double> expectedWeights(const std::vector<Member> &members)
{
    const auto informed = double(std::ranges::count_if(members, &Member::isInformed));
    std::vector<double> weights;
    weights.reserve(members.size());
    for (const Member &member : members)
        weights.push_back(member.isInformed() ? trustInKnowledge / informed
                                              : (1 - trustInKnowledge) / (double(members.size()) - informed));
    return weights;
}

/// Runs one stage of the fit for every member.
Result<> forEachMember(int count, std::string_view activity, const Task &task,
                       const std::function<Result<>(int)> &work)
{
    std::atomic<int> done = 0;
    return parallelTry(count, [&](int m) -> Result<> {
        HUNCH_CHECK(task.proceed());
        HUNCH_CHECK(work(m));
        task.report(activity, ++done, count);
        return {};
    });
}

void keepWeightedMembers(BlendModel &blend, const Lineup &lineup, const std::vector<LogOddsPointer> &models)
{
    for (std::size_t m = 0; m < models.size(); ++m) {
        const Member &member = lineup.members[m];
        for (const auto &[source, share] : member.credit)
            blend.shares[source] += share * blend.mixture.weights[m];
        if (models[m])
            blend.members.push_back({member.title, member.form, member.corrects, models[m]});
    }
    std::erase(blend.mixture.weights, 0);
    blend.start = lineup.start;
}

Result<PredictorPointer> fitBlend(const FitRequest &request)
{
    auto blend = std::make_shared<BlendModel>();
    HUNCH_TRY(blend->inputs, BlendInputs::fit(request));
    const BlendCases blendCases = blend->inputs.apply(request.cases);
    const Cases &cases = blendCases.cases;
    const Lineup lineup = lineupFor(request, blend->inputs, blendCases);
    const std::vector<Member> &members = lineup.members;
    const int count = int(members.size());
    if (count == 0)
        return fail("Blend has nothing to learn from. Give it training cases, rules that name a class, or a "
                    "network with the outcome in it.");
    // By title, so that a member without knowledge is the same one as in the plain twin.
    const auto seedOf = [&](int m) { return request.seed.child(members[m].title); };

    const InnerFolds folds = InnerFolds::of(cases, request.seed.child("folds"));
    std::vector<Tuning> tunings(count);
    std::vector<LogOdds> outOfFold(count);
    HUNCH_CHECK(forEachMember(count, "Testing Blend's members", request.task, [&](int m) -> Result<> {
        HUNCH_TRY(tunings[m], tune(members[m].candidates, cases, folds, seedOf(m)));
        outOfFold[m] = std::move(tunings[m].outOfFold);
        return {};
    }));
    blend->mixture = Mixture::fit(outOfFold, folds.outcomes, expectedWeights(members));

    std::vector<LogOddsPointer> models(count);
    HUNCH_CHECK(forEachMember(count, "Training Blend's members", request.task, [&](int m) -> Result<> {
        if (blend->mixture.weights[m] > 0) {
            HUNCH_TRY(models[m], fitTuned(members[m].candidates, tunings[m], cases, seedOf(m)));
        }
        return {};
    }));
    keepWeightedMembers(*blend, lineup, models);
    return blend;
}

} // namespace

Learner blendLearner()
{
    return {.id = "blend",
            .title = "Blend",
            .help = "Uses all that you have stated, and learns from the cases how far to trust it. Needs no "
                    "settings, and is the one to start with.",
            .method = "A weighted mean of logistic regressions, naive Bayes and boosted trees, each with and "
                      "without the stated knowledge, and of the knowledge's own recalibrated log-odds. The "
                      "weights, each member's flexibility and a final Platt scaling were fitted to inner "
                      "out-of-fold predictions.",
            .references = {"Wolpert DH (1992). Stacked generalization. Neural Networks 5(2), 241-259.",
                           "Chen T, Guestrin C (2016). XGBoost: a scalable tree boosting system. "
                           "Proceedings of KDD 2016, 785-794."},
            .hue = Hue::Blue,
            .uses = {.importances = true, .directions = true, .rules = true, .network = true},
            .worksWithoutCases = true,
            .fit = fitBlend,
            .load = loadBlend};
}

} // namespace hunch
