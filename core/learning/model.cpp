#include "core/learning/model.h"

#include "core/base/text.h"
#include "core/cases/outcomes/outcome_kind.h"
#include "core/cases/small_groups.h"
#include "core/knowledge/knowledge_kind.h"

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
    Predictions answers = model.predictor->sumsOverBlanks()
                              ? predict(model.blanks->fill(cases))
                              : averagedOverBlanks(*model.blanks, model.averaging, cases, predict);
    const double doubt = 1 - model.trust;
    for (double &probability : answers.values)
        probability = model.trust * probability + doubt / answers.width;
    // Where the pattern is chance, the true probability may be anything.
    for (double &low : answers.low)
        low *= model.trust;
    for (double &high : answers.high)
        high = model.trust * high + doubt;
    return answers;
}

/// Rules and networks can be sure without any case.
bool restsOnCasesAlone(const FitRequest &request, const Aspects &uses)
{
    return request.cases.size() > 0 &&
           std::ranges::none_of(statedAspects(request.knowledge, uses), [](const std::string &aspect) {
               const KnowledgeKind *kind = findKnowledgeKind(aspect);
               return kind && kind->facts.concludes;
           });
}

} // namespace

double trustInFewCases(int cases, int inputs)
{
    constexpr int plenty = 16;
    constexpr double beyondChance = 0.95;
    // Not 0, so that cases keep their order and their likeliest class.
    constexpr double leastTrust = 0.1;
    if (cases >= plenty)
        return 1;
    double labellings = 1;
    for (int i = 1; i <= cases / 2; ++i)
        labellings *= double(cases + 1 - i) / i;
    const double dimensions = std::min(inputs, cases);
    const double trust = std::pow(std::max(0.0, 1 - 2 / labellings), (dimensions + 1) * (dimensions + 2) / 2);
    return trust >= beyondChance ? 1 : std::max(leastTrust, trust);
}

FitDetails detailsOf(const Model &model)
{
    FitDetails details = model.predictor->details(*model.schema);
    if (model.trust < 1)
        details.notices.push_back(fmt::format(
            "Chance alone could give a pattern in {}, so the learner has only a share of {} in each answer; "
            "the rest is an even guess.",
            counted(model.trainingCases, "case"), formatPercent(model.trust, 0)));
    return details;
}

Predictions Model::predict(const Cases &cases) const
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
    auto blanks = std::make_shared<Imputer>(Imputer::fit(withSmallGroupsMerged(blurred)));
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
    Model model{choice,
                cases.sharedSchema(),
                training.blanks,
                std::move(predictor),
                cases.size(),
                cases.classCounts(),
                rangesOf(training.measured)};
    if (cases.schema().kind->givesProbabilities && restsOnCasesAlone(request, choice.learner->uses))
        model.trust = trustInFewCases(cases.size(), cases.featureCount());
    return model;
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
