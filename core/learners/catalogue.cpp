#include "core/learners/catalogue.h"

#include "core/base/text.h"

#include <algorithm>

namespace hunch {

// Declares the function that a learner's file defines, and calls it.
#define HUNCH_LEARNER(declaration)                                                                           \
    extern Learner declaration();                                                                            \
    learners.push_back(declaration())

static std::vector<Learner> declareLearners()
{
    std::vector<Learner> learners;
    HUNCH_LEARNER(blendLearner);
    HUNCH_LEARNER(iannLearner);
    HUNCH_LEARNER(kbannLearner);
    HUNCH_LEARNER(c45Learner);
    HUNCH_LEARNER(knnLearner);
    HUNCH_LEARNER(svmLearner);
    HUNCH_LEARNER(logisticLearner);
    HUNCH_LEARNER(linearLearner);
    HUNCH_LEARNER(coxLearner);
    HUNCH_LEARNER(pointsLearner);
    HUNCH_LEARNER(publishedLearner);
    HUNCH_LEARNER(recalibratedLearner);
    HUNCH_LEARNER(naiveBayesLearner);
    HUNCH_LEARNER(boostedTreesLearner);
    HUNCH_LEARNER(forestLearner);
    HUNCH_LEARNER(gaussianProcessLearner);
    HUNCH_LEARNER(networkLearner);
    HUNCH_LEARNER(pooledMlpLearner);
    HUNCH_LEARNER(priorSampleMlpLearner);
    HUNCH_LEARNER(priorCostMlpLearner);
    HUNCH_LEARNER(bayesMlpLearner);
    return learners;
}

namespace {

std::string plainTitleOf(const Learner &learner)
{
    return learner.plainTitle.empty() ? learner.title + ", no knowledge" : learner.plainTitle;
}

} // namespace

const std::vector<Learner> &catalogue()
{
    static const std::vector<Learner> learners = declareLearners();
    return learners;
}

std::string plainIdOf(const Learner &learner)
{
    return learner.plainId.empty() ? learner.id + "-plain" : learner.plainId;
}

std::vector<std::string> learnerIds()
{
    std::vector<std::string> ids;
    for (const Learner &learner : catalogue()) {
        ids.push_back(learner.id);
        if (!learner.uses.empty())
            ids.push_back(plainIdOf(learner));
    }
    return ids;
}

Result<LearnerChoice> chooseLearner(std::string_view id, const SettingGroups &groups)
{
    const std::vector<std::string> parts = splitList(id, ':');
    const std::string name = parts.empty() ? std::string() : foldCase(parts.front());
    const auto found = std::ranges::find_if(catalogue(), [&](const Learner &learner) {
        return name == learner.id || name == learner.id + "-plain" || name == plainIdOf(learner);
    });
    if (found == catalogue().end())
        return failUsage("There is no learner \"{}\".{} \"hunch learners\" lists them.", name,
                         didYouMean(name, learnerIds()));
    const bool plain = name != found->id;

    SettingValues values;
    for (const std::string &group : {found->id, plain ? plainIdOf(*found) : name, name}) {
        if (const auto set = groups.find(group); set != groups.end()) {
            for (const auto &[key, value] : set->second)
                values[key] = value;
        }
    }
    const std::vector<std::string> own(parts.begin() + 1, parts.end());
    for (const std::string &setting : own) {
        const std::size_t equals = setting.find('=');
        if (equals == std::string::npos)
            return failUsage("In \"{}\", write each setting as KEY=VALUE.", id);
        values[setting.substr(0, equals)] = setting.substr(equals + 1);
    }
    auto settings = Settings::resolve(found->parameters, values);
    if (!settings)
        return failAt(name, settings.error());

    LearnerChoice choice{&*found, plain, std::move(*settings), name,
                         plain ? plainTitleOf(*found) : found->title};
    if (!own.empty()) {
        choice.id += ":" + joinList(own, ":");
        choice.title += " (" + joinList(own) + ")";
    }
    return choice;
}

Result<std::vector<LearnerChoice>> chooseLearners(std::string_view ids, const SettingGroups &groups)
{
    std::vector<std::string> names;
    for (const std::string &part : splitList(ids)) {
        const bool continuesList = !names.empty() && isAsciiDigit(part.front());
        if (continuesList)
            names.back() += "," + part;
        else
            names.push_back(part);
    }
    std::vector<LearnerChoice> choices;
    for (const std::string &name : names) {
        HUNCH_TRY(LearnerChoice choice, chooseLearner(name, groups));
        if (std::ranges::find(choices, choice.id, &LearnerChoice::id) == choices.end())
            choices.push_back(std::move(choice));
    }
    return choices;
}

} // namespace hunch
