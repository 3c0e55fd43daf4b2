#include "core/evaluation/arm.h"

#include "core/base/parallel.h"

#include <chrono>

namespace hunch {
namespace {

Result<Predictions> fitAndPredict(const Arm &arm, const FilledCases &training, const Cases &test,
                                  const FitContext &context)
{
    HUNCH_CHECK(context.task.proceed());
    const auto copied = [](const std::shared_ptr<const Model> &given) { return *given; };
    HUNCH_TRY(const Model model, arm.givenModel ? arm.givenModel(context.task).map(copied)
                                                : fitModel(arm.choice, training, context));
    HUNCH_CHECK(context.task.proceed());
    Predictions predictions = model.predict(test);
    if (!std::ranges::all_of(predictions.probabilities, [](double p) { return std::isfinite(p); }))
        return fail("Its probabilities are not numbers. Try its default settings.");
    return predictions;
}

} // namespace

Fingerprint Arm::fingerprint() const
{
    Fingerprint print = choice.fingerprint();
    return choice.learner->uses.any() ? print.add(choice.visible(knowledge).fingerprint()) : print;
}

Arm makeArm(const LearnerChoice &choice, const Knowledge &knowledge)
{
    return {choice, knowledge, {choice.id, choice.title, choice.learner->hue, choice.plain}};
}

bool isTwinOf(const LearnerChoice &plain, const LearnerChoice &informed)
{
    return plain.plain && !informed.plain && plain.learner == informed.learner &&
           plain.settings == informed.settings;
}

Result<> prepareArm(const Arm &arm, const Cases &cases, Seed sharedSeed, const Task &task)
{
    // No case may shape what the folds share.
    const Knowledge stated = knowledgeForFold(arm.knowledge, cases.subset({}));
    return prepareLearner(arm.choice, cases, {stated, sharedSeed, sharedSeed, task});
}

std::vector<ArmTrial> tryArms(std::span<const Arm *const> arms, const Cases &training, const Cases &test,
                              Seed seed, Seed sharedSeed, const Task &task)
{
    if (arms.empty())
        return {};
    const FilledCases filled = fillTrainingCases(training, seed);
    std::vector<ArmTrial> trials(arms.size());
    parallelFor(int(arms.size()), [&](int i) {
        const auto start = std::chrono::steady_clock::now();
        const FitContext context{knowledgeForFold(arms[i]->knowledge, training), seed, sharedSeed,
                                 task.quiet()};
        trials[i].predictions = fitAndPredict(*arms[i], filled, test, context);
        trials[i].seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    });
    return trials;
}

} // namespace hunch
