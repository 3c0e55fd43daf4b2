#include "core/workflow/equations/cases_to_come.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/knowledge/equations/bound_equation.h"
#include "core/knowledge/equations/published_equation.h"
#include "core/table/formats/table_joining.h"
#include "core/table/formulas/value_names.h"

namespace hunch {
namespace {

std::string oppositeWord(const std::string &word)
{
    for (const auto &[yes, no] :
         {std::pair("yes", "no"), {"1", "0"}, {"true", "false"}, {"y", "n"}, {"present", "absent"}}) {
        if (foldCase(word) == yes || foldCase(word) == no)
            return foldCase(word) == yes ? no : yes;
    }
    return "not " + word;
}

/// What is compared with words is a category, with one value for all those that are not named.
Feature featureOfInput(const EquationInput &input)
{
    if (input.words.empty())
        return {input.name};
    Feature feature{input.name, FeatureKind::Category, input.words};
    if (input.numbers.empty() && std::ranges::all_of(input.words, [](const std::string &word) {
            return truthNamed(word).has_value();
        })) {
        feature.values = {oppositeWord(input.words[0]), input.words[0]};
        return feature;
    }
    feature.values.insert(feature.values.end(), input.numbers.begin(), input.numbers.end());
    feature.pooledValue = int(feature.values.size());
    feature.values.push_back(unusedName("other", feature.values));
    return feature;
}

void takeOutcomeOf(const EquationSyntax &equation, const Roles &roles, Schema &schema)
{
    schema.outcome = roles.outcome.empty() ? "outcome" : roles.outcome;
    const std::string positive = roles.positive.empty() ? "yes" : roles.positive;
    schema.classes = {oppositeWord(positive), positive};
    schema.positive = 1;
    if (equation.scale == EquationScale::Mean) {
        schema.kind = Outcome(std::make_shared<NumberOutcome>());
        schema.classes = {"low", "high"};
    } else if (!equation.baseline.empty()) {
        auto survival = std::make_shared<SurvivalOutcome>(
            roles.horizon.value_or(equation.baseline.back().time), roles.time);
        survival->reach = std::max(survival->horizon, equation.baseline.back().time);
        schema.kind = Outcome(std::move(survival));
    }
    schema.classLabels = schema.classes;
}

} // namespace

bool restsOnEquations(const Project &project)
{
    return project.dataHash.empty() && !equationSources(project.knowledge).empty();
}

Result<Cases> casesToCome(const Study &study)
{
    const std::vector<std::string> &header = study.data->headerAlone;
    if (header.empty() && !study.project.data.files.empty())
        HUNCH_CHECK(study.hasCases());
    const std::vector<KnowledgeSource> sources = equationSources(study.project.knowledge);
    const auto refused = [](const KnowledgeSource &source, const Error &error) {
        return fail("{} cannot be used. {}", equationTitle(source.author), error.message);
    };
    Schema schema;
    std::vector<EquationInput> inputs;
    for (const KnowledgeSource &source : sources) {
        const Result<EquationSyntax> syntax = parseEquation(source.content<PublishedEquation>()->text);
        if (!syntax)
            return refused(source, syntax.error());
        if (schema.classes.empty())
            takeOutcomeOf(*syntax, study.project.roles, schema);
        for (const EquationInput &input : equationInputs(*syntax)) {
            if (const std::optional<int> known =
                    findName(transformed(inputs, &EquationInput::name), input.name))
                std::ranges::copy_if(
                    input.words, std::back_inserter(inputs[*known].words),
                    [&](const std::string &word) { return !findName(inputs[*known].words, word); });
            else if (header.empty() || findName(header, input.name))
                inputs.push_back(input);
        }
    }
    schema.features = transformed(inputs, featureOfInput);
    for (const KnowledgeSource &source : sources) {
        if (const auto bound = BoundEquation::of(source.content<PublishedEquation>()->text, schema); !bound)
            return refused(source, bound.error());
    }
    return Cases(std::make_shared<Schema>(std::move(schema)), std::vector<Cases::Values>(inputs.size()), {});
}

Roles withHorizonOfEquation(Roles roles, const Knowledge &knowledge)
{
    for (const KnowledgeSource &source : equationSources(knowledge)) {
        const Result<EquationSyntax> syntax = parseEquation(source.content<PublishedEquation>()->text);
        if (!roles.time.empty() && !roles.horizon && syntax && !syntax->baseline.empty())
            roles.horizon = syntax->baseline.back().time;
    }
    return roles;
}

} // namespace hunch
