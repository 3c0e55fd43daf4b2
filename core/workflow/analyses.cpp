#include "core/workflow/analyses.h"

#include "core/base/lists.h"
#include "core/base/text.h"

namespace hunch {

// Each declares a function of an analysis's or an editor's folder, and calls it.
#define HUNCH_ANALYSIS(entry)                                                                                \
    extern AnalysisEntry entry();                                                                            \
    entries.push_back(entry())
#define HUNCH_RECIPES(add)                                                                                   \
    void add(Recipes &);                                                                                     \
    add(recipes)

static std::vector<AnalysisEntry> listAnalyses()
{
    std::vector<AnalysisEntry> entries;
    HUNCH_ANALYSIS(compareEntry);
    HUNCH_ANALYSIS(curveEntry);
    HUNCH_ANALYSIS(trainEntry);
    HUNCH_ANALYSIS(modelEntry);
    HUNCH_ANALYSIS(sampleSizeEntry);
    HUNCH_ANALYSIS(predictEntry);
    HUNCH_ANALYSIS(auditEntry);
    HUNCH_ANALYSIS(handOnEntry);
    HUNCH_ANALYSIS(priorEntry);
    return entries;
}

static Recipes listRecipes()
{
    Recipes recipes;
    HUNCH_RECIPES(addDataRecipes);
    HUNCH_RECIPES(addKnowledgeRecipes);
    HUNCH_RECIPES(addEquationRecipes);
    HUNCH_RECIPES(addNetworkRecipes);
    for (const AnalysisEntry &entry : listAnalyses()) {
        for (const AnalysisView &view : entry.views)
            recipes[view.id] = view.make;
    }
    return recipes;
}

static const AnalysisEntry *findAnalysis(const std::string &id)
{
    static const std::vector<AnalysisEntry> entries = listAnalyses();
    const auto found = std::ranges::find(entries, id, &AnalysisEntry::id);
    return found == entries.end() ? nullptr : &*found;
}

static Result<Parameters> parametersOfGroup(const std::string &group)
{
    if (const AnalysisEntry *analysis = findAnalysis(group))
        return analysis->parameters;
    return chooseLearner(group).map([](const LearnerChoice &choice) { return choice.learner->parameters; });
}

std::string RecipeRequest::argument(const std::string &key) const
{
    const auto found = recipe.arguments.find(key);
    return found == recipe.arguments.end() ? std::string() : found->second;
}

std::vector<std::string> viewIds(const std::string &analysis)
{
    const AnalysisEntry *entry = findAnalysis(analysis);
    return entry ? transformed(entry->views, &AnalysisView::id) : std::vector<std::string>();
}

Result<Exhibit> makeExhibit(const RecipeRequest &request)
{
    static const Recipes recipes = listRecipes();
    const auto found = recipes.find(request.recipe.id);
    if (found == recipes.end() || !found->second)
        return fail("This version of Hunch has no figure called \"{}\".", request.recipe.id);
    return found->second(request);
}

Result<Project> withSettingNamed(Project project, const std::string &group, const std::string &key,
                                 const std::string &value)
{
    HUNCH_TRY(const Parameters parameters, parametersOfGroup(foldCase(group)));
    const auto checked = Settings::resolve(parameters, {{key, value}});
    if (!checked)
        return failAt(group, checked.error());
    const std::string &own =
        parameters[findName(transformed(parameters, &Parameter::key), key).value_or(0)].key;
    project.settings[foldCase(group)][own] = checked->text(own);
    return project;
}

} // namespace hunch
