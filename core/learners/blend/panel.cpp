#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/learners/blend/panel_model.h"
#include "core/learners/scoring/targets.h"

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

/// Those of the members without knowledge come first, and are the same for the plain twin.
Result<std::vector<Tuning>> tuneMembers(const std::vector<Member> &members, const Cases &cases,
                                        const InnerFolds &folds, const FitRequest &request)
{
    const auto tuneEach = [&](std::span<const Member> some) -> Result<std::vector<Tuning>> {
        std::vector<Tuning> tunings(some.size());
        HUNCH_CHECK(
            forEachMember(int(some.size()), "Testing Blend's members", request.task, [&](int m) -> Result<> {
                HUNCH_TRY(tunings[m],
                          tune(some[m].candidates, cases, folds, request.seed.child(some[m].title)));
                return {};
            }));
        return tunings;
    };
    const auto plainCount = std::ranges::find_if(members, &Member::isInformed) - members.begin();
    HUNCH_TRY(std::vector<Tuning> tunings, tuneEach(std::span(members).subspan(plainCount)));
    HUNCH_TRY(const auto plain, request.task.once<std::vector<Tuning>>(
                                    request.cases.fingerprint().add(request.seed.value),
                                    [&] { return tuneEach(std::span(members).first(plainCount)); }));
    tunings.insert(tunings.begin(), plain->begin(), plain->end());
    return tunings;
}

} // namespace

Result<PanelFit> fitPanel(const FitRequest &request, const InnerFolds &folds)
{
    auto panel = std::make_shared<PanelModel>();
    HUNCH_TRY(panel->inputs, BlendInputs::fit(request));
    const BlendCases blendCases = panel->inputs.apply(request.cases);
    const Cases &cases = blendCases.cases;
    const Lineup lineup = lineupFor(request, panel->inputs, blendCases);
    const std::vector<Member> &members = lineup.members;
    if (members.empty())
        return fail("Blend has nothing to learn from. Give it training cases, an equation, rules that name a "
                    "class, or a network with the outcome in it.");

    HUNCH_TRY(const std::vector<Tuning> tunings, tuneMembers(members, cases, folds, request));
    const MemberTrials trials{transformed(tunings, &Tuning::outOfFold),
                              transformed(members, &Member::isInformed), folds.outcomes,
                              logClassShares(cases)};
    std::vector<int> kept;
    std::tie(panel->mixture, kept) = MemberMixture::fit(trials);

    panel->members.resize(kept.size());
    HUNCH_CHECK(
        forEachMember(int(kept.size()), "Training Blend's members", request.task, [&](int place) -> Result<> {
            const Member &member = members[kept[place]];
            HUNCH_TRY(LogOddsPointer model, fitTuned(member.candidates, tunings[kept[place]], cases,
                                                     request.seed.child(member.title)));
            panel->members[place] = {member.title, member.form, member.corrects, std::move(model)};
            return {};
        }));
    panel->start = lineup.start;
    panel->shares = sourceShares(members, kept, panel->mixture.weights());
    const std::vector<LogOdds> heldOut = transformed(kept, [&](int m) { return trials.outOfFold[m]; });
    const Cases tested = cases.subset(folds.splits.empty() ? std::vector<int>() : heldOutRows(folds, cases));
    panel->mixture.measureSamplingVariance(heldOut, panel->memberLogOdds(tested), folds.outcomes);
    return PanelFit{panel, logOddsOf(panel->mixture.predict(heldOut), leastPanelProbability)};
}

} // namespace hunch
