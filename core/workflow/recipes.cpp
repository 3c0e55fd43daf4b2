#include "core/workflow/recipes.h"

namespace hunch {

// Declares the function that adds one area's recipes, and calls it.
#define HUNCH_RECIPES(declaration)                                                                           \
    void declaration(Recipes &);                                                                             \
    declaration(recipes)

static Recipes declareRecipes()
{
    Recipes recipes;
    HUNCH_RECIPES(addDataRecipes);

    HUNCH_RECIPES(addKnowledgeRecipes);

    HUNCH_RECIPES(addNetworkRecipes);

    HUNCH_RECIPES(addPriorRecipes);

    HUNCH_RECIPES(addTrainingRecipes);

    HUNCH_RECIPES(addCompareRecipes);

    HUNCH_RECIPES(addAuditRecipes);
    return recipes;
}

std::string RecipeRequest::argument(const std::string &key) const
{
    const auto found = recipe.arguments.find(key);
    return found == recipe.arguments.end() ? std::string() : found->second;
}

Result<Exhibit> makeExhibit(const RecipeRequest &request)
{
    static const Recipes recipes = declareRecipes();
    const auto found = recipes.find(request.recipe.id);
    if (found == recipes.end())
        return fail("This version of Hunch has no figure called \"{}\".", request.recipe.id);
    return found->second(request);
}

} // namespace hunch
