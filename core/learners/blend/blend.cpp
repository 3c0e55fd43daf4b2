#include "core/base/parallel.h"
#include "core/learners/blend/blend_model.h"

#include <atomic>

namespace hunch {
namespace {

/// Runs one stage of the fit for every member.
Result<> forEachMember(int count, std::string_view activity, const Task &task,
                       const std::function<Result<>(int)> &work)
{
    std::atomic<int> done = 0;
    return parallelTry(count, [&](int m) -> Result<> {
        HUNCH_CHECK(task.proceed());
        HUNCH_CHECK(work(m));
        // A learner that improves by steps answers a stop with its model so far.
        HUNCH_CHECK(task.proceed());
        task.report(activity, ++done, count);
        return {};
    });
}

std::map<std::string, double> sourceShares(const std::vector<Member> &members, std::span<const int> kept,
                                           std::span<const double> weights)
{
    std::map<std::string, double> shares;
    for (int m = 0; m < std::ssize(members); ++m) {
        const auto place = std::ranges::find(kept, m);
        for (const auto &[source, share] : members[m].credit)
            shares[source] += place == kept.end() ? 0 : share * weights[place - kept.begin()];
    }
    return shares;
}

void measureSamplingVariance(BlendModel &blend, const Cases &cases, const InnerFolds &folds,
                             const MemberTrials &trials, std::span<const int> kept)
{
    std::vector<int> rows;
    for (const Split &split : folds.splits)
        rows.insert(rows.end(), split.test.begin(), split.test.end());
    std::vector<LogOdds> heldOut;
    for (const int member : kept)
        heldOut.push_back(trials.outOfFold[member]);
    blend.mixture.measureSamplingVariance(heldOut, blend.memberLogOdds(cases.subset(rows)), folds.outcomes);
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
    HUNCH_CHECK(forEachMember(count, "Testing Blend's members", request.task, [&](int m) -> Result<> {
        HUNCH_TRY(tunings[m], tune(members[m].candidates, cases, folds, seedOf(m)));
        return {};
    }));
    MemberTrials trials{.outcomes = folds.outcomes, .base = logClassShares(cases)};
    for (int m = 0; m < count; ++m) {
        trials.outOfFold.push_back(std::move(tunings[m].outOfFold));
        trials.informed.push_back(members[m].isInformed());
    }
    std::vector<int> kept;
    std::tie(blend->mixture, kept) = MemberMixture::fit(trials);

    blend->members.resize(kept.size());
    HUNCH_CHECK(
        forEachMember(int(kept.size()), "Training Blend's members", request.task, [&](int place) -> Result<> {
            const int m = kept[place];
            HUNCH_TRY(LogOddsPointer model, fitTuned(members[m].candidates, tunings[m], cases, seedOf(m)));
            blend->members[place] = {members[m].title, members[m].form, members[m].corrects,
                                     std::move(model)};
            return {};
        }));
    blend->start = lineup.start;
    measureSamplingVariance(*blend, cases, folds, trials, kept);
    blend->shares = sourceShares(members, kept, blend->mixture.weights());
    return blend;
}

} // namespace

Learner blendLearner()
{
    return {.id = "blend",
            .title = "Blend",
            .help = "Uses all that you have stated, and learns from the cases how far to trust it. Needs no "
                    "settings, and is the one to start with.",
            .method =
                "A weighted sum of the log-odds of logistic regressions, naive Bayes, boosted trees and, for "
                "measurements, a perceptron, "
                "with and without the stated knowledge, and of the knowledge's own recalibrated log-odds. "
                "The weights and each member's flexibility were fitted to inner out-of-fold predictions.",
            .references = {"Wolpert DH (1992). Stacked generalization. Neural Networks 5(2), 241-259.",
                           "Chen T, Guestrin C (2016). XGBoost: a scalable tree boosting system. "
                           "Proceedings of KDD 2016, 785-794."},
            .hue = Hue::Blue,
            .uses = {"importances", "directions", "rules", "network"},
            .worksWithoutCases = true,
            .fit = fitBlend,
            .load = loadBlend};
}

} // namespace hunch
