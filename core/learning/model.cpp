#include "core/learning/model.h"

#include "core/data/small_groups.h"
#include "core/learning/blank_averaging.h"

namespace hunch {
namespace {

FitRequest requestFor(const LearnerChoice &choice, const Cases &cases, const FitContext &context)
{
    return {.cases = cases,
            .knowledge = choice.visible(context.knowledge),
            .plain = choice.plain,
            .settings = choice.settings,
            .seed = context.seed,
            .sharedSeed = context.sharedSeed,
            .task = context.task,
            .watch = context.watch};
}

std::vector<ValueRange> rangesOf(const Cases &cases)
{
    std::vector<ValueRange> ranges(cases.featureCount());
    for (int f = 0; f < cases.featureCount(); ++f) {
        if (cases.schema().features[f].isCategory())
            continue;
        if (const auto range = coarseRange(cases.column(f)))
            ranges[f] = {range->first, range->second};
    }
    return ranges;
}

Predictions overBlanks(const Model &model, const Cases &cases,
                       Predictions (Predictor::*way)(const Cases &) const)
{
    const auto predict = std::bind_front(way, model.predictor.get());
    return model.predictor->sumsOverBlanks() ? predict(model.blanks->fill(cases))
                                             : averagedOverBlanks(*model.blanks, cases, predict);
}

} // namespace

Predictions Model::predict(const Cases &cases) const
{
    return predictor->predict(blanks->fill(cases));
}

Predictions Model::predictOverBlanks(const Cases &cases) const
{
    return overBlanks(*this, cases, &Predictor::predict);
}

Predictions Model::predictWithIntervals(const Cases &cases) const
{
    return overBlanks(*this, cases, &Predictor::predictWithIntervals);
}

FilledCases fillTrainingCases(const Cases &training, Seed seed)
{
    const Cases blurred = withTellingNumbersBlurred(training);
    auto blanks = std::make_shared<BlankFiller>(BlankFiller::fit(withSmallGroupsMerged(blurred)));
    // A sign that a seventh of the cases have is what there is to learn from, however few they are.
    const int fewest = std::clamp((training.size() + 6) / 7, 2, leastCasesToDescribe);
    return {blanks->fillWithNoise(withSmallGroupsMerged(blurred, fewest), seed.child("blanks")), blanks,
            training};
}

Result<Model> fitModel(const LearnerChoice &choice, const FilledCases &training, const FitContext &context)
{
    const Cases &cases = training.cases;
    HUNCH_CHECK(choice.canRun(cases.schema(), context.knowledge));
    if (cases.size() == 0 && !choice.learner->worksWithoutCases)
        return fail("{} needs at least one training case.", choice.title);
    FitRequest request = requestFor(choice, cases, context);
    if (request.watch.heldOut.size() > 0)
        request.watch.heldOut = training.blanks->fill(request.watch.heldOut);
    HUNCH_TRY(PredictorPointer predictor, choice.learner->fit(request));
    return Model{choice,
                 cases.sharedSchema(),
                 training.blanks,
                 std::move(predictor),
                 cases.size(),
                 cases.classCounts(),
                 rangesOf(training.measured)};
}

Result<Model> fitModel(const LearnerChoice &choice, const Cases &training, const FitContext &context)
{
    return fitModel(choice, fillTrainingCases(training, context.seed), context);
}

Result<> prepareLearner(const LearnerChoice &choice, const Cases &cases, const FitContext &context)
{
    HUNCH_CHECK(choice.canRun(cases.schema(), context.knowledge));
    if (!choice.learner->prepare)
        return {};
    return choice.learner->prepare(requestFor(choice, cases.subset({}), context));
}

} // namespace hunch
