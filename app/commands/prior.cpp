#include "app/figure_option.h"
#include "app/project_options.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/figure/table_text.h"
#include "core/workflow/prior/prior_building.h"
#include "core/workflow/prior/prior_figures.h"

namespace hunch {
namespace {

Json priorJson(const PriorReview &review)
{
    const NetworkPrior &prior = *review.prior;
    Json json{{"alignments", Json::object()},
              {"gradients", review.gradients},
              {"networks", review.settings.networks},
              {"weights", review.shape().weightCount()},
              {"clusters", Json::array()},
              {"fidelity",
               {{"error", prior.meanError()},
                {"agreement", prior.agreement()},
                {"averageVariance", prior.opinion.averageVariance()},
                {"networkVariance", prior.probe.network.averageVariance()},
                {"widening", prior.widening}}}};
    for (const AlignmentScore &score : review.alignments) {
        json["alignments"][std::string(alignmentNames[int(score.alignment)])] = {
            {"error", score.error}, {"averageVariance", score.averageVariance}};
    }
    for (const MixtureComponent &cluster : prior.mixture)
        json["clusters"].push_back(cluster.share);
    return json;
}

std::string priorText(const PriorReview &review)
{
    const PriorVerdict verdict = judgePrior(review);
    return fmt::format("{} {}\nIt has {} over {}.\n\n{}", verdict.lead, verdict.detail,
                       counted(std::ssize(review.prior->mixture), "Gaussian"),
                       counted(review.shape().weightCount(), "weight"), plainText(alignmentTable(review)));
}

Result<> runPrior(const Invocation &call)
{
    HUNCH_CHECK(checkFigureOptions(call));
    const std::optional<int> asked = findName(priorViews, call.text("--show"));
    const bool showsAlignment = std::ranges::count(alignmentNames, call.text("--show")) > 0;
    if (call.has("--show") && !asked && !showsAlignment)
        return failUsage("--show takes an alignment or one of {}, not \"{}\".", joinList(priorViews),
                         call.text("--show"));
    HUNCH_TRY(const OpenedProject opened,
              openProjectArgument(call, {{"--networks", priorLearnerId, "networks"},
                                         {"--block", priorLearnerId, "block"},
                                         {"--hidden", priorLearnerId, "hidden"},
                                         {"--iterations", priorLearnerId, "iterations"},
                                         {"--alignments", priorKind, "alignments"}}));
    HUNCH_TRY(const auto review, priorAnalysis.run({opened.study, *opened.results, call.task()}));
    if (call.has("--figure")) {
        const std::string view = showsAlignment               ? "alignment"
                                 : asked                      ? priorViews[*asked]
                                 : hasOneNumberInput(*review) ? "functions"
                                                              : "weights";
        HUNCH_TRY(const Exhibit exhibit,
                  priorExhibit(*review, {{"view", view}, {"name", call.text("--show")}}));
        HUNCH_CHECK(writeFigureIfAsked(call, std::get<Figure>(exhibit)));
    }
    call.printAnswer(priorJson(*review), priorText(*review));
    return {};
}

} // namespace

Command priorCommand()
{
    return {
        "prior", "Turn a project's network into a prior for a neural network, and compare the alignments",
        withFigureOptions(withProjectOptions(
            {{"--networks", "N", "How many neural networks to train; 1000 unless set"},
             {"--block", "N", "The virtual cases for each; 1000 unless set"},
             {"--hidden", "N", "The hidden units, or N,N for two layers; 6 unless set"},
             {"--iterations", "N", "The most steps of training for each; 200 unless set"},
             {"--alignments", "NAME,NAME", "Any of naive, canonical, exhaustive, greedy and matching"},
             {"--show", "VIEW", "What --figure draws: an alignment's cloud, or " + joinList(priorViews)}})),
        runPrior};
}

} // namespace hunch
