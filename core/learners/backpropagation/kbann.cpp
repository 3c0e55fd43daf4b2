#include "core/learners/backpropagation/kbann_model.h"

namespace hunch {

namespace {

Result<> kbannCanRun(const Schema &schema, const Knowledge &knowledge, bool plain)
{
    if (plain || bindRules(*knowledge.pooled<RulesText>(), schema).namesAClass())
        return {};
    if (std::ranges::count_if(knowledge.sources(), &KnowledgeSource::holds<RulesText>) > 1)
        return fail("KBANN joins the authors' rules, so they must name the classes as the data do.");
    return fail("KBANN needs rules that conclude a class. Write them on the Rules page, or give --rules.");
}

Result<PredictorPointer> fitKbann(const FitRequest &request)
{
    const EpochOptions options = EpochOptions::from(request.settings);
    return trainByEpochs(
        request, options, [&](const Cases &training, Seed seed) -> Result<std::shared_ptr<EpochModel>> {
            return KbannModel::make(RuleScorer::fit(*request.knowledge.pooled<RulesText>(), training),
                                    Encoding::fit(training, Scaling::Tempered, OrderAs::Values),
                                    training.schema(), float(options.rate), seed);
        });
}

} // namespace

Learner kbannLearner()
{
    return {
        .id = "kbann",
        .title = "KBANN",
        .help = "Your rules become a neural network, with a unit for each rule, which the cases then refine.",
        .method = "The rules were translated into a network with a logistic unit for each rule and links of "
                  "weight ±4, near-zero links were added, and the network was refined by backpropagation "
                  "with cross-entropy (KBANN).",
        .references = {"Towell GG, Shavlik JW. Knowledge-based artificial neural networks. Artificial "
                       "Intelligence 1994;70:119-165."},
        .hue = Hue::Purple,
        .uses = {"rules"},
        .parameters = epochParameters(100, 0.02),
        .canRun = kbannCanRun,
        .fit = fitKbann,
        .load = KbannModel::load};
}

} // namespace hunch
