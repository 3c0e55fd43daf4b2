#include "core/workflow/audit/hints.h"

#include <algorithm>
#include <utility>

namespace hunch {

const Analysis<NoOptions, Disagreements> hintAnalysis{
    checkCases, [](const AnalysisRun<Disagreements> &run, const NoOptions &) {
        return findDisagreements(run.study.project.knowledge, run.study.openCases(), run.task);
    }};

std::vector<Disagreement> openHints(const Disagreements &all, const Project &project, std::string_view editor)
{
    std::vector<Disagreement> hints;
    std::ranges::copy_if(all.found, std::back_inserter(hints), [&](const Disagreement &hint) {
        return !project.dismissedHints.contains(hint.key) &&
               (editor.empty() ||
                (editorOf(hint.kind) == editor && hint.author == project.knowledge.editedAuthor));
    });
    return hints;
}

Result<Project> withHintAccepted(Project project, const Disagreements &all, const std::string &key)
{
    const auto hint = std::ranges::find(all.found, key, &Disagreement::key);
    if (hint == all.found.end())
        return fail("There is no disagreement \"{}\".", key);
    if (project.knowledge.fingerprint() != all.knowledge)
        return fail("The knowledge has changed since this was found. Wait for the list to catch up.");
    const std::string shown = std::exchange(project.knowledge.editedAuthor, hint->author);
    HUNCH_TRY(project.knowledge, hint->accept(project.knowledge));
    project.knowledge.editedAuthor = shown;
    return project;
}

Project withHintDismissed(Project project, const std::string &key)
{
    project.dismissedHints.insert(key);
    return project;
}

} // namespace hunch
