#include "core/workflow/compare/comparison_settings.h"

#include "core/base/text.h"
#include "core/knowledge/equations/published_equation.h"
#include "core/knowledge/knowledge_kind.h"
#include "core/learners/catalogue.h"
#include "core/workflow/compare/test_file.h"
#include "core/workflow/model/project_model.h"

namespace hunch {
namespace {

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

/// An equation is compared as stated, recalibrated, and as the regression's prior.
std::vector<std::string> withEquationLearners(std::vector<std::string> ids, const Knowledge &knowledge)
{
    const std::vector<KnowledgeSource> sources = equationSources(knowledge);
    if (sources.empty())
        return ids;
    ids.insert(ids.end(), {"logistic", "published", "recalibrated"});
    for (const KnowledgeSource &further : std::span(sources).subspan(1)) {
        if (further.author.find_first_of(",:") == std::string::npos)
            ids.push_back("published:equation=" + (further.author.empty() ? "unnamed" : further.author));
    }
    return ids;
}

Outcome kindOfOutcome(const Project &project)
{
    return Outcome::named(project.roles.kind).value_or(Outcome());
}

/// Those that serve the kind of outcome, with its own regression for the logistic one.
std::vector<std::string> learnersForKind(std::vector<std::string> ids, const Outcome &kind)
{
    const Result<LearnerChoice> regression = chooseLearner(kind->regression);
    std::ranges::replace(ids, std::string("logistic"), regression->learner->id);
    std::erase_if(ids, [&](const std::string &id) {
        const Result<LearnerChoice> choice = chooseLearner(id);
        return choice && std::ranges::count(choice->learner->outcomes, kind->id) == 0;
    });
    if (!kind->givesProbabilities && std::ranges::count(ids, regression->learner->id) == 0)
        ids.push_back(regression->learner->id);
    return ids;
}

Path dataFolderOf(const Project &project)
{
    return project.data.files.empty() ? Path() : project.data.files.front().path.parent_path();
}

std::vector<std::string> listedColumns(std::string_view list, const Dataset &dataset)
{
    // A column's name may itself hold commas, so the longest run of parts that names a column is taken.
    std::vector<std::string> columns;
    for (std::size_t start = 0; start < list.size();) {
        const std::size_t firstEnd = std::min(list.find(',', start), list.size());
        std::size_t end = list.size();
        while (end > firstEnd && !findName(dataset.columnNames(), list.substr(start, end - start)))
            end = list.rfind(',', end - 1);
        const std::string name(trimmed(list.substr(start, end - start)));
        if (!name.empty() && !findName(columns, name))
            columns.push_back(name);
        start = end + 1;
    }
    return columns;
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
             "The risk that the table of thresholds starts with. Auto is the model's threshold, or else 0.5.",
             Number, "auto", 0, 1}};
}

Parameter compareParameter(const std::string &key)
{
    const Parameters parameters = compareParameters();
    return parameters.at(std::ranges::find(parameters, key, &Parameter::key) - parameters.begin());
}

Parameter measureParameterFor(const Project &project)
{
    const Outcome kind = kindOfOutcome(project);
    Parameter parameter = compareParameter("measure");
    parameter.defaultValue = kind->usual->name;
    std::erase_if(parameter.choices,
                  [&](const std::string &name) { return kind->measureNamed(name)->name != name; });
    return parameter;
}

Result<CompareOptions> CompareOptions::of(const Study &study, SettingValues overrides)
{
    constexpr int fewCases = 1000;
    const Project &project = study.project;
    overrides.merge(SettingValues(project.settingsOf(compareKind)));
    HUNCH_TRY(const Settings settings, Settings::resolve(compareParameters(), overrides));
    const int drawn = settings.isAutomatic("cases") ? 0 : settings.integer("cases");
    const int usualRepeats = (drawn > 0 ? drawn : study.openCases().size()) <= fewCases ? 5 : 1;
    CompareOptions options{
        .protocol = {ProtocolKind(findName(protocolNames(), settings.text("protocol")).value()),
                     settings.integer("folds"),
                     settings.isAutomatic("repeats") ? usualRepeats : settings.integer("repeats"), drawn,
                     project.seed},
        .testFile = testFileOf(project),
        .sameUnits = settings.text("units") == "same",
        .measure = kindOfOutcome(project)->measureNamed(
            overrides.contains("measure") ? settings.text("measure") : ""),
        .subgroup = settings.text("subgroup"),
        .threshold = settings.numberIfSet("threshold").value_or(cardOf(project).threshold.value_or(0.5))};
    if (study.data->dataset)
        options.scores = listedColumns(settings.text("scores"), *study.data->dataset);
    const std::string ids =
        settings.isAutomatic("learners")
            ? joinList(learnersForKind(
                  withEquationLearners(suggestedLearnerIds(project.knowledge), project.knowledge),
                  kindOfOutcome(project)))
            : settings.text("learners");
    HUNCH_TRY(options.learners, listedLearners(ids, project));
    for (const std::string &id :
         settings.isAutomatic("learners") ? alwaysShownLearners(study) : std::vector<std::string>()) {
        if (std::ranges::count(options.learners, id, &LearnerChoice::id) == 0) {
            HUNCH_TRY(options.learners.emplace_back(), chooseLearner(id, project.settings));
        }
    }
    return options;
}

Fingerprint CompareOptions::sealedInputs(const Study &study) const
{
    // Scores and subgroups can come from columns that are no inputs.
    return entrantsFingerprint(learners, study).add(joinList(scores)).add(study.data->dataset->hash);
}

Fingerprint CompareOptions::inputs(const Study &study) const
{
    Fingerprint print = sealedInputs(study).add(protocol.kind).add(protocol.drawnCases);
    if (protocol.kind == ProtocolKind::TestFile)
        return print.add(testFileFingerprint(study.project, *this));
    return print.add(protocol.folds).add(protocol.repeats);
}

CompareOptions compareOptionsOf(const Study &study)
{
    return CompareOptions::of(study).value_or(CompareOptions{.measure = kindOfOutcome(study.project)->usual});
}

Measure measureOf(const Project &project)
{
    return compareOptionsOf({project}).measure;
}

Study withLearners(Study study, const std::string &ids)
{
    study.project.settings["compare"]["learners"] = study.project.settings["curve"]["learners"] = ids;
    return study;
}

Result<std::vector<LearnerChoice>> listedLearners(const std::string &list, const Project &project)
{
    HUNCH_TRY(std::vector<LearnerChoice> learners, chooseLearners(list, project.settings));
    if (learners.empty())
        return failUsage("Choose at least one learner.");
    return learners;
}

std::vector<Entrant> entrantsOf(const std::vector<LearnerChoice> &learners, const Study &study)
{
    std::set<Hue> taken;
    for (const LearnerChoice &choice : learners)
        taken.insert(choice.learner->hue);
    std::vector<Entrant> entrants;
    for (const LearnerChoice &choice : learners) {
        Entrant entrant = makeEntrant(choice, study.project.knowledge);
        const Learner &learner = *choice.learner;
        // A twin with a name of its own, such as Backpropagation, reads as another learner.
        const auto isTwin = [&](const Entrant &other) {
            return other.choice.learner == choice.learner && other.choice.plain != choice.plain &&
                   (learner.plainTitle.empty() || learner.plainTitle.starts_with(learner.title));
        };
        if (const auto twin = std::ranges::find_if(entrants, isTwin); twin != entrants.end())
            entrant.label.hue = twin->label.hue;
        const auto looksAlike = [&](const Entrant &other) {
            return other.label.hue == entrant.label.hue && !isTwin(other);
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

Fingerprint entrantsFingerprint(const std::vector<LearnerChoice> &learners, const Study &study)
{
    Fingerprint print = study.data->fingerprint;
    for (const Entrant &entrant : entrantsOf(learners, study))
        print.add(entrant.fingerprint());
    return print.add(study.project.seed.value);
}

Path testFileOf(const Project &project)
{
    SettingValues values = project.settingsOf(compareKind);
    const std::string_view name = trimmed(values["test-file"]);
    return name.empty() ? Path() : (dataFolderOf(project) / name).lexically_normal();
}

std::string testFileSetting(const Project &project, const Path &file)
{
    return std::filesystem::absolute(file)
        .lexically_normal()
        .lexically_proximate(dataFolderOf(project))
        .generic_string();
}

} // namespace hunch
