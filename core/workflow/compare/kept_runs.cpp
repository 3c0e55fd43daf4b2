#include "core/workflow/compare/kept_runs.h"

#include "core/base/json.h"
#include "core/evaluation/summary_json.h"
#include "core/workflow/compare/comparison_settings.h"
#include "core/workflow/curve/learning_curves.h"

namespace hunch {
namespace {

const ResultSummary *findSummary(const Record &record, const std::string &kind, const std::string &name)
{
    const auto found = std::ranges::find_if(record.summaries, [&](const ResultSummary &summary) {
        return summary.kind == kind && summary.name == name;
    });
    return found == record.summaries.end() || !found->figures ? nullptr : &*found;
}

template <typename Figures>
void keepFigures(ResultStore &results, const std::string &kind, const std::string &name,
                 const Kept<Figures> &kept)
{
    const auto figures = std::make_shared<const Json>(toJson(kept.figures));
    results.changeRecord([&](Record &record) {
        // Keeping the same again would mark the project as changed.
        const ResultSummary *earlier = findSummary(record, kind, name);
        if (earlier && earlier->fingerprint == kept.inputs && *earlier->figures == *figures)
            return;
        std::erase_if(record.summaries,
                      [&](const ResultSummary &other) { return other.kind == kind && other.name == name; });
        record.summaries.push_back({kind, name, kept.inputs, figures});
    });
}

template <typename Figures>
std::optional<Kept<Figures>> keptFigures(const ResultSummary *summary, Result<Figures> (*read)(const Json &))
{
    if (!summary)
        return std::nullopt;
    Result<Figures> figures = read(*summary->figures);
    return figures ? std::optional(Kept<Figures>{summary->fingerprint, std::move(*figures)}) : std::nullopt;
}

bool isKeptRun(const ResultSummary &summary)
{
    return !summary.name.empty() && (summary.kind == compareKind || summary.kind == curveKind);
}

} // namespace

void keepScores(ResultStore &results, const std::string &kind, const std::string &name,
                const Kept<Scoreboard> &scores)
{
    keepFigures(results, kind, name, scores);
}

void keepCurves(ResultStore &results, const std::string &name, const Kept<LearningCurves> &curves)
{
    keepFigures(results, curveKind, name, curves);
}

std::optional<Kept<Scoreboard>> keptScores(const Record &record, const std::string &kind,
                                           const std::string &name)
{
    return keptFigures(findSummary(record, kind, name), scoreboardFromJson);
}

std::optional<Kept<LearningCurves>> keptCurves(const Record &record, const std::string &name)
{
    return keptFigures(findSummary(record, curveKind, name), curvesFromJson);
}

std::vector<std::string> keptRunNames(const Record &record)
{
    std::vector<std::string> names;
    for (const ResultSummary &summary : record.summaries) {
        if (isKeptRun(summary) && std::ranges::count(names, summary.name) == 0)
            names.push_back(summary.name);
    }
    return names;
}

void forgetRun(ResultStore &results, const std::string &name)
{
    results.changeRecord([&](Record &record) {
        std::erase_if(record.summaries, [&](const ResultSummary &summary) {
            return isKeptRun(summary) && summary.name == name;
        });
    });
}

} // namespace hunch
