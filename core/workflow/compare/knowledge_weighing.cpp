#include "core/workflow/compare/knowledge_weighing.h"

#include "core/base/text.h"
#include "core/learners/catalogue.h"
#include "core/workflow/audit/audit.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/training.h"

namespace hunch {
namespace {

Result<Study> studyOfTwins(const Study &study)
{
    HUNCH_TRY(const Twins twins, weighedTwins(study.project));
    Study narrowed = withLearners(study, twins.informed.id + "," + twins.plain.id);
    narrowed.project.settings["compare"].erase("scores");
    return narrowed;
}

} // namespace

Parameter weighedLearnerParameter()
{
    std::vector<std::string> informed{"auto"};
    for (const Learner &learner : catalogue()) {
        if (!learner.uses.empty())
            informed.push_back(learner.id);
    }
    return {.key = "learner",
            .title = "Learner",
            .help =
                "The learner that is trained with and without your knowledge. Auto is that of the Train page "
                "if it uses your knowledge, or else Blend.",
            .kind = ParameterKind::Choice,
            .defaultValue = "auto",
            .choices = std::move(informed)};
}

bool hasKnowledgeToWeigh(const Project &project)
{
    return !statedAspects(project.knowledge, allAspects()).empty();
}

Result<Twins> weighedTwins(const Project &project)
{
    const SettingValues &audit = project.settingsOf(auditKind);
    HUNCH_TRY(std::string id, checkValue(weighedLearnerParameter(),
                                         audit.contains("learner") ? audit.at("learner") : "auto"));
    if (id == "auto") {
        const Result<LearnerChoice> own = projectLearner(project);
        const bool usesIt =
            own && !own->plain && !statedAspects(project.knowledge, own->learner->uses).empty();
        id = usesIt ? own->id : std::string(defaultLearnerId);
    }
    HUNCH_TRY(LearnerChoice informed, chooseLearner(id, project.settings));
    HUNCH_TRY(LearnerChoice plain, plainTwinOf(informed, project));
    return Twins{std::move(informed), std::move(plain)};
}

std::optional<KnowledgeAnswer> answerInScores(const Scoreboard &board, const Project &project)
{
    const Result<Twins> twins = weighedTwins(project);
    if (!twins || !board.isComplete() ||
        statedAspects(project.knowledge, twins->informed.learner->uses).empty())
        return std::nullopt;
    const auto rowOf = [&](const LearnerChoice &choice) {
        return int(std::ranges::find_if(board.rows,
                                        [&](const ScoreRow &row) {
                                            return row.label.id == choice.id && row.problem.empty();
                                        }) -
                   board.rows.begin());
    };
    const int informed = rowOf(twins->informed);
    const int plain = rowOf(twins->plain);
    if (std::max(informed, plain) == std::ssize(board.rows))
        return std::nullopt;
    return knowledgeAnswer(board, informed, plain, measureOf(project));
}

std::optional<KnowledgeAnswer> storedAnswer(const Study &study, const ResultStore &results)
{
    for (const Result<Study> &compared : {Result<Study>(study), studyOfTwins(study)}) {
        const ComparisonPointer result = compared ? compareAnalysis.current(*compared, results) : nullptr;
        if (auto answer = result ? answerInScores(result->scores, study.project) : std::nullopt)
            return answer;
    }
    return std::nullopt;
}

Result<KnowledgeAnswer> weighKnowledge(const Study &study, ResultStore &results, const Task &task)
{
    if (auto stored = storedAnswer(study, results))
        return std::move(*stored);
    HUNCH_TRY(const Study twins, studyOfTwins(study));
    HUNCH_TRY(const ComparisonPointer result, compareAnalysis.run({twins, results, task, {}, Shelf::Aside}));
    if (auto answer = answerInScores(result->scores, study.project))
        return std::move(*answer);
    const Notices problems = problemsOf(result->scores);
    return fail("{}", problems.empty() ? "There is no knowledge for this learner to use."
                                       : joinList(problems, " "));
}

} // namespace hunch
