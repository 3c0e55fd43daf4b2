#include "core/workflow/compare/comparison_settings.h"

#include "core/base/text.h"
#include "core/evaluation/summary_json.h"
#include "core/knowledge/knowledge_kind.h"
#include "core/learners/catalogue.h"

namespace hunch {
namespace {

constexpr double mostRepeats = 1000;

std::vector<std::string> suggestedLearnerIds(const Knowledge &knowledge)
{
    if (statedAspects(knowledge, allAspects()).empty())
        return {"blend", "boosted-trees", "logistic", "backprop", "c45"};
    std::vector<std::string> ids;
    std::string rival = "logistic";
    for (const KnowledgeKind *kind : knowledgeKinds()) {
        if (statedAspects(knowledge, kind->facts.aspects).empty())
            continue;
        ids = kind->facts.learners.empty() ? ids : kind->facts.learners;
        rival = kind->facts.rival.empty() ? rival : kind->facts.rival;
    }
    ids.insert(ids.begin(), {"blend", "blend-plain", "boosted-trees-plain"});
    ids.push_back(rival);
    return ids;
}

Result<std::vector<LearnerChoice>> listedLearners(const std::string &list, const Project &project)
{
    HUNCH_TRY(std::vector<LearnerChoice> learners, chooseLearners(list, project.settings));
    if (learners.empty())
        return failUsage("Choose at least one learner.");
    return learners;
}

Path dataFolderOf(const Project &project)
{
    return project.data.files.empty() ? Path() : project.data.files.front().path.parent_path();
}

} // namespace

Parameters compareParameters()
{
    using enum ParameterKind;
    const std::vector<std::string> protocols(protocolNames().begin(),
                                             protocolNames().begin() + int(ProtocolKind::Sealed));
    return {{"learners", "Learners",
             "Ids with commas between them; settings of their own follow colons, as in knn:k=5. Auto suits "
             "the project's knowledge.",
             Text, "auto"},
            {.key = "protocol",
             .title = "Test by",
             .help = "Folds test each case once a repeat. Leave-one-out makes a fold of every case. A test "
                     "file has cases of its own.",
             .kind = Choice,
             .defaultValue = "folds",
             .choices = protocols},
            {"folds", "Folds", "The cases are split into so many parts, and each is tested on once.", Integer,
             "10", 2, mostFolds},
            {"repeats", "Repeats",
             "More repeats, each with other folds, steady the scores and take longer. Auto is 5 up to 1,000 "
             "cases, and 1 above.",
             Integer, "auto", 1, mostRepeats},
            {"cases", "Cases drawn", "Each repeat draws so many cases afresh. Auto uses them all.", Integer,
             "auto", 2},
            {"test-file", "Test file", "A table with the same columns, relative to the folder of the data.",
             Text},
            {.key = "units",
             .title = "Test file's units",
             .help = "\"check\" refuses a column that seems to be in other units than the project's. With "
                     "\"same\" you vouch for them.",
             .kind = Choice,
             .defaultValue = "check",
             .choices = {"check", "same"}},
            {"scores", "Scores to beat",
             "Columns that already hold a score or a verdict, with commas between them.", Text},
            {.key = "measure",
             .title = "Rank by",
             .help = "The score that orders the learners, and that verdicts, curves and the audit go by.",
             .kind = Choice,
             .defaultValue = "auc",
             .choices = measureNames()},
            {"subgroup", "Subgroups", "A column whose values split the results.", Text},
            {"threshold", "Threshold",
             "The risk from which a case is called positive, in the table of thresholds.", Number, "0.5", 0,
             1}};
}

Parameters curveParameters()
{
    using enum ParameterKind;
    std::vector<std::string> shown = measureNames();
    shown.insert(shown.begin(), "auto");
    return {{.key = "learners",
             .title = "Learners",
             .help = "As for a comparison. Auto takes the learners of the comparison.",
             .kind = Text,
             .defaultValue = "auto",
             .expert = true},
            {"sizes", "Training sizes",
             "Numbers of training cases, with commas between them; 0 scores the knowledge alone. Auto "
             "doubles from 10.",
             IntegerList, "auto", 0},
            {"repeats", "Draws of each size", "More draws narrow the bands and take longer.", Integer, "10",
             1, mostRepeats},
            {.key = "measure",
             .title = "Score",
             .help = "Auto takes the score that ranks the comparison. Accuracy is drawn as the error.",
             .kind = Choice,
             .defaultValue = "auto",
             .choices = std::move(shown)}};
}

Parameter compareParameter(const std::string &key)
{
    const Parameters parameters = compareParameters();
    return parameters.at(std::ranges::find(parameters, key, &Parameter::key) - parameters.begin());
}

Result<Settings> compareSettings(const Project &project)
{
    return Settings::resolve(compareParameters(), project.settingsOf("compare"));
}

Measure chosenMeasure(const Settings &compare, const Outcome &kind)
{
    return kind->measureNamed(compare.text("measure"));
}

Measure measureOf(const Project &project)
{
    const Outcome kind = Outcome::named(project.roles.kind).value_or(Outcome());
    const Result<Settings> settings = compareSettings(project);
    return settings ? chosenMeasure(*settings, kind) : kind->usual;
}

Study withLearners(Study study, const std::string &ids)
{
    study.project.settings["compare"]["learners"] = study.project.settings["curve"]["learners"] = ids;
    return study;
}

Result<std::vector<LearnerChoice>> comparedLearners(const Study &study)
{
    HUNCH_TRY(const Settings settings, compareSettings(study.project));
    if (!settings.isAutomatic("learners"))
        return listedLearners(settings.text("learners"), study.project);
    return listedLearners(joinList(suggestedLearnerIds(study.project.knowledge)), study.project);
}

Result<std::vector<LearnerChoice>> curveLearners(const Study &study)
{
    HUNCH_TRY(const Settings settings,
              Settings::resolve(curveParameters(), study.project.settingsOf("curve")));
    return settings.isAutomatic("learners") ? comparedLearners(study)
                                            : listedLearners(settings.text("learners"), study.project);
}

std::vector<Entrant> entrantsOf(const std::vector<LearnerChoice> &learners, const Study &study)
{
    std::set<Hue> taken;
    for (const LearnerChoice &choice : learners)
        taken.insert(choice.learner->hue);
    std::vector<Entrant> entrants;
    for (const LearnerChoice &choice : learners) {
        Entrant entrant = makeEntrant(choice, study.project.knowledge);
        const auto looksAlike = [&](const Entrant &other) {
            return other.choice.learner == choice.learner && other.choice.plain == choice.plain;
        };
        if (std::ranges::any_of(entrants, looksAlike)) {
            int free = 0;
            while (free < int(Hue::Grey) && taken.contains(Hue(free)))
                ++free;
            taken.insert(entrant.label.hue = Hue(free));
        }
        entrants.push_back(std::move(entrant));
    }
    return entrants;
}

Result<Protocol> chosenProtocol(const Study &study)
{
    constexpr int fewCases = 1000;
    HUNCH_TRY(const Settings settings, compareSettings(study.project));
    const int drawn = settings.isAutomatic("cases") ? 0 : settings.integer("cases");
    const int usualRepeats = (drawn > 0 ? drawn : study.openCases().size()) <= fewCases ? 5 : 1;
    return Protocol{ProtocolKind(findName(protocolNames(), settings.text("protocol")).value()),
                    settings.integer("folds"),
                    settings.isAutomatic("repeats") ? usualRepeats : settings.integer("repeats"), drawn,
                    study.project.seed};
}

Result<CurvePlan> chosenCurvePlan(const Study &study)
{
    HUNCH_TRY(const Settings settings,
              Settings::resolve(curveParameters(), study.project.settingsOf("curve")));
    std::vector<int> sizes = settings.isAutomatic("sizes") ? defaultCurveSizes(study.openCases().size())
                                                           : settings.integers("sizes");
    std::ranges::sort(sizes);
    sizes.erase(std::ranges::unique(sizes).begin(), sizes.end());
    return CurvePlan{std::move(sizes), settings.integer("repeats"), study.project.seed, 0,
                     settings.text("measure") == "auto"
                         ? measureOf(study.project)
                         : study.schema().kind->measureNamed(settings.text("measure"))};
}

std::vector<std::string> chosenScores(const Study &study, const Settings &compare)
{
    // A column's name may itself hold commas, so the longest run of parts that names a column is taken.
    const std::string_view list = compare.text("scores");
    std::vector<std::string> columns;
    for (std::size_t start = 0; start < list.size();) {
        const std::size_t firstEnd = std::min(list.find(',', start), list.size());
        std::size_t end = list.size();
        while (end > firstEnd &&
               !findName(study.data->dataset->columnNames(), list.substr(start, end - start)))
            end = list.rfind(',', end - 1);
        const std::string name(trimmed(list.substr(start, end - start)));
        if (!name.empty() && !findName(columns, name))
            columns.push_back(name);
        start = end + 1;
    }
    return columns;
}

Path chosenTestFile(const Project &project, const Settings &compare)
{
    const std::string &name = compare.text("test-file");
    return name.empty() ? Path() : (dataFolderOf(project) / name).lexically_normal();
}

std::string testFileSetting(const Project &project, const Path &file)
{
    return std::filesystem::absolute(file)
        .lexically_normal()
        .lexically_proximate(dataFolderOf(project))
        .string();
}

} // namespace hunch
