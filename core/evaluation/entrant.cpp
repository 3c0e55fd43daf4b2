#include "core/evaluation/entrant.h"

#include "core/base/parallel.h"

#include <chrono>

namespace hunch {
namespace {

Result<Predictions> fitAndPredict(const Entrant &entrant, const FilledCases &training, const Cases &test,
                                  const FitContext &context)
{
    HUNCH_CHECK(context.task.proceed());
    const auto copied = [](const std::shared_ptr<const Model> &given) { return *given; };
    HUNCH_TRY(const Model model, entrant.givenModel ? entrant.givenModel(context.task).map(copied)
                                                    : fitModel(entrant.choice, training, context));
    HUNCH_CHECK(context.task.proceed());
    Predictions predictions = model.predict(test);
    if (!std::ranges::all_of(predictions.values, [](double p) { return std::isfinite(p); }))
        return fail("Its answers are not numbers. Try its default settings.");
    return predictions;
}

} // namespace

Fingerprint Entrant::fingerprint() const
{
    Fingerprint print = choice.fingerprint();
    return !choice.learner->uses.empty() ? print.add(choice.visible(knowledge).fingerprint()) : print;
}

Entrant makeEntrant(const LearnerChoice &choice, const Knowledge &knowledge)
{
    return {choice, knowledge, {choice.id, choice.title, choice.learner->hue, choice.plain}};
}

bool isTwinOf(const LearnerChoice &plain, const LearnerChoice &informed)
{
    return plain.plain && !informed.plain && plain.learner == informed.learner &&
           plain.settings == informed.settings;
}

Result<> prepareEntrant(const Entrant &entrant, const Cases &cases, Seed sharedSeed, const Task &task)
{
    // No case may shape what the folds share.
    const Knowledge stated = knowledgeForFold(entrant.knowledge, cases.subset({}));
    return prepareLearner(entrant.choice, cases, {stated, sharedSeed, sharedSeed, task});
}

std::vector<EntrantTrial> tryEntrants(std::span<const Entrant *const> entrants, const Cases &training,
                                      const Cases &test, Seed seed, Seed sharedSeed, const Task &task)
{
    if (entrants.empty())
        return {};
    const FilledCases filled = fillTrainingCases(training, seed);
    std::vector<EntrantTrial> trials(entrants.size());
    parallelFor(int(entrants.size()), [&](int i) {
        const auto start = std::chrono::steady_clock::now();
        const FitContext context{knowledgeForFold(entrants[i]->knowledge, training), seed, sharedSeed,
                                 task.quiet()};
        trials[i].predictions = fitAndPredict(*entrants[i], filled, test, context);
        trials[i].seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    });
    return trials;
}

} // namespace hunch
