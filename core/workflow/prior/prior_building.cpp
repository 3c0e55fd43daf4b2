#include "core/workflow/prior/prior_building.h"

#include "core/base/text.h"
#include "core/workflow/analyses.h"
#include "core/workflow/prior/prior_figures.h"
#include "core/workflow/training.h"

namespace hunch {

namespace {

/// A number from 1 to `count`, as an index.
Result<int> indexArgument(const std::string &text, std::size_t count, std::string_view noun)
{
    const std::optional<double> number = parseNumber(text);
    if (!number || *number < 1 || *number > double(count))
        return fail("The prior has {}, so there is no {} {}.", counted(long(count), noun), noun, text);
    return int(*number) - 1;
}

Result<Exhibit> weightSpaceExhibit(const PriorReview &review, SettingValues &arguments,
                                   const std::vector<Weights> &posterior)
{
    WeightAxes axes;
    if (arguments.contains("x")) {
        axes.emplace();
        HUNCH_TRY(axes->first, indexArgument(arguments["x"], review.shape().weightCount(), "weight"));
        HUNCH_TRY(axes->second, indexArgument(arguments["y"], review.shape().weightCount(), "weight"));
    }
    return weightSpaceFigure(review, axes, posterior);
}

} // namespace

Parameters priorReviewParameters()
{
    return {{.key = "alignments",
             .title = "Alignments to compare",
             .help =
                 "Any of naive, canonical, exhaustive, greedy and matching, with commas. Auto takes all that "
                 "suit the hidden units.",
             .kind = ParameterKind::Text,
             .defaultValue = std::string(automatic)}};
}

static Result<> canBuildPrior(const Study &study)
{
    HUNCH_CHECK(study.hasCases());
    if (study.project.knowledge.pooled<Network>()->nodeCount() == 0)
        return fail(
            "The project has no network to make a prior from. Draw or import one on the Network page, "
            "or give --network to \"hunch new\".");
    HUNCH_CHECK(NetworkInputs::bind(study.project.knowledge.pooled<Network>(), study.schema()));
    return {};
}

Result<PriorOptions> PriorOptions::of(const Study &study)
{
    const Project &project = study.project;
    HUNCH_TRY(const LearnerChoice choice, chooseLearner(priorLearnerId, project.settings));
    HUNCH_TRY(const Settings own, Settings::resolve(priorReviewParameters(), project.settingsOf(priorKind)));
    PriorOptions options{.settings = PriorSettings::from(choice.settings)};
    HUNCH_TRY(options.alignments, parseAlignments(own.text("alignments"), options.settings.hidden));
    return options;
}

Fingerprint PriorOptions::inputs(const Study &study) const
{
    const Result<NetworkInputs> bound =
        NetworkInputs::bind(study.project.knowledge.pooled<Network>(), study.schema());
    Fingerprint print = bound ? bound->fingerprint() : Fingerprint();
    print.add(settings.fingerprint()).add(alignments).add(study.project.seed.value);
    return print.add(study.schema().classLabels).add(study.schema().positive);
}

const Analysis<PriorOptions, StudyPrior> priorAnalysis{
    canBuildPrior, [](const AnalysisRun<StudyPrior> &run, const PriorOptions &options) -> Result<StudyPrior> {
        const Project &project = run.study.project;
        ReviewWatch watch;
        if (run.live)
            watch = {[&](WeightCloud cloud) { run.show({{}, std::move(cloud)}); },
                     [&](const PriorReview &soFar) { run.show({soFar}); }};
        HUNCH_TRY(PriorReview review,
                  reviewPrior(project.knowledge.pooled<Network>(), run.study.schema(), options.settings,
                              options.alignments, project.seed, run.task, watch));
        PriorReplay replay = PriorReplay::of(*review.prior);
        return StudyPrior{std::move(review), {}, std::move(replay)};
    }};

std::vector<Weights> trainedPosterior(const Study &study, const ResultStore &results,
                                      const PriorReview &review)
{
    const auto training = trainAnalysis.current(study, results);
    if (!training || priorAnalysis.current(study, results).get() != &review)
        return {};
    // The trial has seen no sealed case, as the final model has.
    const Trial &trial = training->trials.front();
    const LearnerChoice &choice = trial.model.choice;
    if (choice.learner->id != priorLearnerId || choice.plain ||
        PriorSettings::from(choice.settings).fingerprint() != review.settings.fingerprint())
        return {};
    return amongPriorPoints(*review.prior, trial.details.weightSamples);
}

Result<Exhibit> priorExhibit(const PriorReview &review, SettingValues arguments,
                             const std::vector<Weights> &posterior)
{
    const std::string view = arguments["view"];
    if (view == "weights")
        return weightSpaceExhibit(review, arguments, posterior);
    if (view == "fidelity")
        return fidelityFigure(review);
    if (view == "spread")
        return spreadFidelityFigure(review);
    if (view == "functions")
        return meanFunctionsFigure(review);
    if (view == "table")
        return alignmentTable(review);
    if (const bool isCluster = view == "cluster"; isCluster || view == "network") {
        const std::size_t count = isCluster ? review.prior->mixture.size() : review.prior->clusters.size();
        HUNCH_TRY(const int index, indexArgument(arguments["number"], count, view));
        return priorPartFigure(review, {isCluster, index});
    }
    for (const AlignmentScore &score : review.alignments) {
        if (view == "alignment" && alignmentNames[int(score.alignment)] == arguments["name"])
            return alignmentCloudFigure(review, score);
    }
    return fail("The prior has no such figure with its present settings.");
}

AnalysisEntry priorEntry()
{
    const auto draw = [](const PriorReview &review, const RecipeRequest &request) {
        return priorExhibit(review, request.recipe.arguments,
                            trainedPosterior(request.study, request.results, review));
    };
    return {priorKind, priorReviewParameters(), {{priorKind, viewOf(priorAnalysis, draw)}}};
}

} // namespace hunch
