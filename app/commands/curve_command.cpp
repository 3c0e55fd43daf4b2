#include "app/view_options.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/figure/table_text.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/compare/kept_runs.h"
#include "core/workflow/curve/curve_figure.h"

namespace hunch {
namespace {

Json curvesOutput(const LearningCurves &curves, const Schema &schema)
{
    Json json{{"sizes", curves.sizes},          {"repeats", curves.repeats},
              {"cases", curves.caseCount},      {"positive", schema.classes[schema.positive]},
              {"measure", curves.measure->key}, {"learners", Json::object()},
              {"problems", Json::object()}};
    for (int entrant = 0; entrant < std::ssize(curves.entrants); ++entrant) {
        const EntrantCurve &curve = curves.entrants[entrant];
        Json points;
        bool hasPoints = false;
        for (int size = 0; size < std::ssize(curves.sizes); ++size) {
            const Estimate error = curves.error(entrant, size);
            points["error"].push_back(error.value);
            points["low"].push_back(error.low);
            points["high"].push_back(error.high);
            if (!curves.measure->isHitRate) {
                const std::string key(curves.measure->key);
                const Estimate score = curves.score(entrant, size);
                points[key].push_back(score.value);
                points["intervals"][key].push_back({score.low, score.high});
            }
            hasPoints = hasPoints || !std::isnan(error.value);
        }
        if (hasPoints)
            json["learners"][curve.label.id] = std::move(points);
        if (!curve.problem.empty())
            json["problems"][curve.label.id] = curve.problem;
    }
    return json;
}

Result<> runCurve(const Invocation &call)
{
    HUNCH_TRY(const OpenedProject opened, openProjectArgument(call, {{"--learners", "curve", "learners"},
                                                                     {"--sizes", "curve", "sizes"},
                                                                     {"--repeats", "curve", "repeats"},
                                                                     {"--measure", "curve", "measure"}}));
    HUNCH_CHECK(checkViewOptions(call, opened));
    HUNCH_TRY(const CurvesPointer curves, curveAnalysis.run({opened.study, *opened.results, call.task()}));
    const Json output = curvesOutput(*curves, opened.study.schema());
    if (output.at("learners").empty())
        return fail("{}", joinList(problemsOf(*curves), " "));
    call.notify(problemsOf(*curves));

    const Table table = curveTable(*curves);
    const std::string worth = worthOfKnowledge(*curves);
    call.printAnswer(output, plainText(table) + (worth.empty() ? "" : "\n" + worth + "\n"));
    if (call.has("--keep"))
        HUNCH_CHECK(changeSavedRecord(call, [&](ResultStore &saved) {
            return curveAnalysis.inputs(opened.study).map([&](Fingerprint inputs) {
                keepCurves(saved, call.text("--keep"), {inputs.text(), *curves});
            });
        }));
    HUNCH_TRY(const Exhibit figure, viewAsked(call, "learning-curves", {.curves = curves}, opened));
    return writeViewsIfAsked(call, table, std::get<Figure>(figure));
}

} // namespace

Command curveCommand()
{
    return {"curve", "Draw learning curves: the score against the number of training cases",
            withViewOptions(
                {{"--sizes", "N,N", "Train on a random draw of each size, and test on the rest"},
                 {"--measure", "NAME", "Draw " + joinList(measureNames()) + "; accuracy as the error"}}),
            runCurve};
}

} // namespace hunch
