#include "core/report/reporting.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/data_json.h"
#include "core/knowledge/authors.h"
#include "core/report/equation_blocks.h"
#include "core/report/report_protocols.h"
#include "core/workflow/analyses.h"
#include "core/workflow/audit/audit_views.h"
#include "core/workflow/audit/auditing.h"
#include "core/workflow/compare/comparison_views.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/compare/test_file.h"
#include "core/workflow/estimate_cells.h"
#include "core/workflow/knowledge/knowledge_check.h"
#include "core/workflow/model/effect_views.h"
#include "core/workflow/model/enough_cases.h"
#include "core/workflow/model/project_model.h"
#include "core/workflow/model/validation_views.h"

#include <ranges>
#include <utility>

namespace hunch {
namespace {

constexpr int mostNodesPictured = 60;

bool holdsSignificantTest(const Table &table)
{
    return std::ranges::any_of(table.rows | std::views::join, [](const Cell &cell) {
        return cell.number && *cell.number < significanceLevel && cell.text == pValueInWords(*cell.number);
    });
}

/// What to do next is for the user, not for the reader.
Exhibit withoutAdvice(Exhibit exhibit)
{
    if (auto *table = std::get_if<Table>(&exhibit);
        table && !table->header.empty() && table->header.back() == "Suggestion") {
        table->header.pop_back();
        for (std::vector<Cell> &row : table->rows)
            row.resize(table->header.size());
    }
    return exhibit;
}

/// Computes one section after another.
class ResultGatherer
{
public:
    ResultGatherer(const Study &study, ResultStore &store, const Task &task)
        : m_study(study), m_store(store), m_task(task)
    {
        m_results.notices = unusedKnowledge(study);
        if (!m_results.notices.empty())
            m_results.limits.emplace_back(
                "Some of the prior knowledge did not apply to these data, and was not used.");
        if (study.data->changedOnDisk)
            m_results.notices.emplace_back(
                "The data has changed since the project was saved, and was used as it now is.");
    }

    const ReportResults &results() const { return m_results; }

    Result<> gather(const SectionKind &kind)
    {
        const std::string &section = kind.id;
        using Step = Result<> (ResultGatherer::*)();
        static const std::map<std::string, Step> steps{
            {"knowledge", &ResultGatherer::addNetwork},     {"comparison", &ResultGatherer::addComparison},
            {"curves", &ResultGatherer::addCurves},         {"performance", &ResultGatherer::addPerformance},
            {"equation", &ResultGatherer::addModel},        {"sample-size", &ResultGatherer::addSampleSize},
            {"validation", &ResultGatherer::addValidation}, {"audit", &ResultGatherer::addAudit},
            {"figures", &ResultGatherer::addChosenFigures}};
        const auto step = steps.find(section);
        if (step == steps.end())
            return {};
        m_blocks = &m_results.blocks[section];
        const bool needsCases = section != "knowledge" && section != "figures";
        if (needsCases && m_study.project.data.files.empty())
            return {};
        if (const Result<> done = (this->*step->second)(); !done)
            tell({fmt::format("“{}” is left out. {}", kind.title, done.error().message)});
        return m_task.proceed();
    }

private:
    void tell(const Notices &notices)
    {
        for (const std::string &notice : notices) {
            if (std::ranges::count(m_results.notices, notice) == 0)
                m_results.notices.push_back(notice);
        }
    }

    /// In the project's style. Gives its title.
    std::string show(const FigureRecipe &recipe, Result<Exhibit> exhibit)
    {
        if (!exhibit) {
            tell({fmt::format("“{}” is left out. {}", recipe.id, exhibit.error().message)});
            return recipe.id;
        }
        std::string title = titleOf(*exhibit);
        if (auto *figure = std::get_if<Figure>(&*exhibit))
            *figure = styled(std::move(*figure), styleOf(m_study.project.report, recipe));
        if (const auto *table = std::get_if<Table>(&*exhibit); !table || !table->rows.empty())
            m_blocks->push_back(asBlock(withoutAdvice(std::move(*exhibit))));
        else if (recipe.id != "author-differences")
            say(title + ": none. " + table->caption);
        return title;
    }

    std::string show(const FigureRecipe &recipe)
    {
        m_shown.push_back(recipe);
        return show(recipe, makeExhibit({m_study, m_store, m_task, recipe}));
    }

    void noteProtocols(const std::vector<CitedText> &protocols)
    {
        if (!protocols.empty())
            m_results.protocols.push_back(protocols);
    }

    void say(const std::string &text) { m_blocks->emplace_back(Paragraph{text}); }

    /// Two sections can give it; the summary has it once.
    void sayAnswer(const KnowledgeAnswer &answer)
    {
        using enum KnowledgeAnswer::Finding;
        const std::string sentence = fmt::format("The prior knowledge {} {}. {}",
                                                 answer.finding == Helps   ? "improved"
                                                 : answer.finding == Harms ? "worsened"
                                                                           : "was not shown to improve",
                                                 answer.learnerTitle, answer.detail);
        if (!std::exchange(m_answered, true))
            m_results.verdicts.push_back(sentence);
        say(sentence);
    }

    void noteLearners(const std::vector<LearnerChoice> &learners)
    {
        for (const LearnerChoice &choice : learners) {
            if (std::ranges::count(m_results.learners, choice.id, &LearnerChoice::id) == 0)
                m_results.learners.push_back(choice);
        }
    }

    void noteModel(const LearnerChoice &model)
    {
        m_results.model = model;
        noteLearners({model});
    }

    /// Two sections rest on them, and either tells the summary, the methods and the limits.
    Result<> validate()
    {
        if (!m_validations.empty())
            return {};
        HUNCH_TRY(m_validations, validateModelWithSealed(m_study, m_store, m_task));
        const Validation &last = mainValidation(m_validations);
        noteModel(last.comparison.entrants[last.model].choice);
        if (const Entrant &rival = last.comparison.entrants[last.rival]; rival.kind == EntrantKind::Learner)
            noteLearners({rival.choice});
        noteProtocols(validationProtocols(m_validations, cardOf(m_study.project)));
        m_findings = validationInWords(m_validations, m_study.project);
        m_findings.push_back(rivalInWords(last, measureOf(m_study.project)));
        std::erase(m_findings, "");
        m_results.verdicts.insert(m_results.verdicts.begin(), m_findings.begin(), m_findings.end());
        if (last.isExternal())
            m_results.external = last.comparison.scored;
        else
            m_results.limits.emplace_back("Validation was internal: the model has not been tested on cases "
                                          "from another place or time.");
        for (const auto &validation : m_validations)
            tell(validation->notices);
        return {};
    }

    Result<> addSampleSize()
    {
        HUNCH_TRY(const EnoughCases enough, EnoughCases::of(m_study));
        noteProtocols({sampleSizeProtocol()});
        const std::string present =
            counted(enough.present, m_study.data->all.groups().empty() ? "case" : "independent case");
        const std::string needed = counted(enough.needed.cases, "case");
        say(fmt::format(
            "A regression with {} and no prior knowledge would need at least {}; the study had {}.",
            counted(enough.plan.parameters, "parameter"), needed, present));
        if (enough.present < enough.needed.cases)
            m_results.limits.push_back(fmt::format("The sample of {} was below the minimum of {}, so the "
                                                   "model may be overfitted and its effects are uncertain.",
                                                   present, needed));
        show({"sample-size"});
        return {};
    }

    Result<> addModel()
    {
        HUNCH_TRY(const auto effects, effectAnalysis.run({m_study, m_store, m_task}));
        noteModel(effects->model->choice);
        m_results.details = detailsOf(*effects->model);
        tell(m_results.details.notices);
        m_results.blanksAreSummedOver = effects->model->predictor->sumsOverBlanks();
        // An effect without an interval is no finding to lead with.
        const Verdict verdict = effectsVerdict(*effects);
        m_results.verdicts.push_back(
            effects->equation || effects->hasIntervalsOfRegression ? verdict.sentence() : verdict.lead);
        if (effects->hasIntervalsOfRegression)
            noteProtocols({meanEffectProtocol()});
        say(m_results.verdicts.back());
        if (!effects->effects.empty()) {
            if (effects->effects.size() <= mostTermsListed)
                show({"effects"});
            show({"forest-plot"});
        }
        std::ranges::move(equationBlocks(*effects), std::back_inserter(*m_blocks));
        return {};
    }

    Result<> addValidation()
    {
        HUNCH_CHECK(validate());
        for (const std::string &finding : m_findings)
            say(finding);
        show({"validation"});
        show({"smooth-calibration"});
        if (cardOf(m_study.project).threshold && m_validations[0]->events())
            show({"at-threshold"});
        if (sealedScoresAreCurrent(m_study, m_store.record()) &&
            std::ranges::none_of(m_validations, &Validation::isOfSealedCases))
            show({"sealed-scores"});
        return {};
    }

    /// Of the model and its rival, from the predictions that validated them.
    Result<> addPerformance()
    {
        HUNCH_CHECK(validate());
        const Validation &last = mainValidation(m_validations);
        auto result =
            std::make_shared<ComparisonResult>(ComparisonResult{.trainedPrevalence = last.trainedPrevalence,
                                                                .comparison = last.comparison,
                                                                .scores = last.scores});
        for (int i = 0; i < int(result->comparison.entrants.size()); ++i) {
            if (Entrant &entrant = result->comparison.entrants[i];
                i != last.model && i != last.rival && entrant.kind != EntrantKind::Majority)
                entrant.problem = "It is neither the model nor its rival.";
        }
        ComparisonSources sources;
        sources.scores = last.scores;
        sources.result = result;
        const auto showUnder = [&](const std::string &text, const std::vector<std::string> &views) {
            if (!last.schema().kind.offers(views.front()))
                return;
            say(text);
            for (const std::string &view : views) {
                const FigureRecipe recipe{view, {{"learner", last.scores.rows[last.model].label.id}}};
                Result<Exhibit> exhibit = comparisonExhibit(recipe, sources, m_study, m_store.record());
                // The text names the cases, in a paper's terms.
                if (auto *figure = exhibit ? std::get_if<Figure>(&*exhibit) : nullptr;
                    figure && figure->title.ends_with(')'))
                    figure->title = figure->title.substr(0, figure->title.rfind(" ("));
                show(recipe, std::move(exhibit));
            }
        };
        showUnder(fmt::format("Discrimination and net benefit over all thresholds were assessed on {}.",
                              last.isExternal() ? "the external cohort" : "the cross-validated predictions"),
                  {"roc", "decision-curve"});
        showUnder("The same cases were divided into groups by their predicted risk.",
                  {"risk-groups", "risk-group-table"});
        showUnder("Each hazard ratio was tested for a change over time.", {"proportional-hazards"});
        if (const auto *tests = m_blocks->empty() ? nullptr : std::get_if<Table>(&m_blocks->back());
            tests && holdsSignificantTest(*tests))
            m_results.limits.emplace_back(
                "Some hazard ratios changed over time, against the assumption of proportional "
                "hazards. Risks at other times than the horizon are therefore less reliable.");
        if (!last.events()) {
            say("The residuals were examined for a trend and for an unequal spread.");
            show({"binned-residuals"});
        }
        noteProtocols(performanceProtocols(last.schema()));
        return {};
    }

    Result<> addNetwork()
    {
        if (const int nodes = m_study.project.knowledge.edited<Network>()->nodeCount();
            nodes > 0 && nodes <= mostNodesPictured)
            show({"network"});
        if (authorsOf(m_study.project.knowledge).size() > 1)
            show({"author-differences"});
        return {};
    }

    Result<> addComparison()
    {
        HUNCH_TRY(const ComparisonPointer result, compareAnalysis.run({m_study, m_store, m_task}));
        for (std::size_t i = 0; i < result->learners.size(); ++i) {
            if (result->scores.rows[i].problem.empty())
                noteLearners({result->learners[i]});
        }
        noteProtocols(comparisonProtocols(result->scores));
        if (result->learners.size() > 1)
            m_results.limits.emplace_back("Several methods were compared on the same cases, so the score of "
                                          "the best is somewhat optimistic.");
        tell(result->warnings);
        HUNCH_TRY(const CompareOptions options, CompareOptions::of(m_study));
        m_results.verdicts.push_back(verdictOf(result->scores, options.measure).sentence());
        say(m_results.verdicts.back());
        if (const auto answer = answerInScores(result->scores, m_study.project))
            sayAnswer(*answer);
        show({"scores"});
        show({"intervals"});
        // The same command gives the same report, so it has no timings.
        show({"all-scores", {{"timings", "false"}}});
        if (!options.subgroup.empty())
            show({"subgroups"});
        tell(problemsOf(result->scores));
        return {};
    }

    Result<> addCurves()
    {
        HUNCH_TRY(const CurvesPointer curves, curveAnalysis.run({m_study, m_store, m_task}));
        HUNCH_TRY(const CurveOptions options, CurveOptions::of(m_study));
        noteLearners(options.learners);
        std::vector<std::string> sizes;
        for (const int size : curves->sizes)
            sizes.push_back(std::to_string(size));
        noteProtocols({{fmt::format(
            "For the learning curves, the learners were trained on random draws of {} cases and "
            "tested on the rest, {} for each size.",
            listInWords(sizes, 20), counted(curves->repeats, "time"))}});
        // The audit says what the knowledge is worth, and a second figure for that would confuse.
        const std::string worth = isTicked(m_study.project.report, "audit") ? "" : worthOfKnowledge(*curves);
        say(worth.empty() ? "Each learner was scored after training on growing numbers of cases." : worth);
        show({"learning-curves"});
        show({"curve-table"});
        tell(problemsOf(*curves));
        return {};
    }

    Result<> addAudit()
    {
        if (!hasKnowledgeToWeigh(m_study.project))
            return {};
        HUNCH_TRY(const auto audit, auditAnalysis.run({m_study, m_store, m_task}));
        HUNCH_TRY(const Twins twins, weighedTwins(m_study.project));
        noteLearners({twins.informed});
        noteProtocols({{auditProtocolInWords(*audit), {holmReference()}}});
        sayAnswer(audit->answer);
        m_results.verdicts.push_back(fewCasesInWords(*audit));
        say(m_results.verdicts.back());
        for (const char *view : {"audit-curves", "audit-sources", "disagreements"})
            show({view});
        if (authorsOf(m_study.project.knowledge).size() > 1)
            show({"author-trust"});
        return {};
    }

    Result<> addChosenFigures()
    {
        for (const FigureRecipe &added : m_study.project.report.figures) {
            const FigureRecipe recipe = withoutUsualLearners(added, m_study);
            if (const auto own = recipe.arguments.find("learners"); own != recipe.arguments.end())
                noteLearners(chooseLearners(own->second, m_study.project.settings)
                                 .value_or(std::vector<LearnerChoice>()));
            HUNCH_CHECK(m_task.proceed());
            if (recipe.id == "sealed-scores" && !sealedScoresAreCurrent(m_study, m_store.record())) {
                m_results.addedTitles.emplace_back("Sealed scores (out of date)");
                tell({"The score on the sealed cases is left out: it is out of date."});
                continue;
            }
            const bool shownAbove = std::ranges::count(m_shown, recipe) > 0;
            const std::size_t before = m_blocks->size();
            m_results.addedTitles.push_back(show(recipe));
            if (shownAbove)
                m_blocks->resize(before);
        }
        return {};
    }

    const Study &m_study;
    ResultStore &m_store;
    const Task &m_task;
    ReportResults m_results;
    /// Of the section in hand.
    ReportBlocks *m_blocks = nullptr;
    Validations m_validations;
    /// What they showed, in sentences.
    Notices m_findings;
    bool m_answered = false;
    std::vector<FigureRecipe> m_shown;
};

} // namespace

Fingerprint reportInputs(const Study &study, const ResultStore &results)
{
    const Project &project = study.project;
    Fingerprint inputs = study.fingerprint()
                             .add(results.record().sealedLooks)
                             .add(project.dataHash)
                             .add(toJson(study.schema()).dump());
    const auto addValues = [&](const std::string &name, const SettingValues &values) {
        inputs.add(name);
        for (const auto &[key, value] : values)
            inputs.add(key).add(value);
    };
    for (const auto &[group, values] : project.settings)
        addValues(group, values);
    for (const FigureRecipe &recipe : project.report.figures)
        addValues(recipe.id, recipe.arguments);
    for (const auto &[key, style] : project.report.styles) {
        inputs.add(key).add(style.bands ? int(*style.bands) : -1);
        for (const SeriesStyle &series : style.series)
            inputs.add(series.name).add(series.shownAs).add(series.hidden);
        for (const AxisStyle &axis : {style.x, style.y})
            inputs.add(axis.label).add(axis.minimum.value_or(-HUGE_VAL)).add(axis.maximum.value_or(HUGE_VAL));
    }
    for (const SectionKind &kind : sectionKinds())
        inputs.add((kind.computed || kind.id == "knowledge") && isTicked(project.report, kind.id));
    for (const std::string &hint : project.dismissedHints)
        inputs.add(hint);
    // The network's picture shows what its fingerprint leaves out.
    for (const Node &node : project.knowledge.pooled<Network>()->nodes) {
        const NodePosition place = node.position.value_or(NodePosition());
        inputs.add(node.label).add(place.x).add(place.y);
    }
    return inputs.add(testFileFingerprint(project, compareOptionsOf(study)))
        .add(compareAnalysis.inputs(study).value_or(Fingerprint()));
}

Result<ReportResults> reportResults(const Study &study, ResultStore &results, const Task &task,
                                    const std::function<void(const ReportResults &)> &live)
{
    HUNCH_CHECK(canReport(study));
    ResultGatherer gatherer(study, results, task);
    for (const SectionKind &kind : sectionKinds()) {
        if (!isTicked(study.project.report, kind.id))
            continue;
        HUNCH_CHECK(gatherer.gather(kind));
        if (live && gatherer.results().blocks.contains(kind.id))
            live(gatherer.results());
    }
    return gatherer.results();
}

Result<> canReport(const Study &study)
{
    const bool onlyNetwork =
        study.project.data.files.empty() && !study.project.knowledge.pooled<Network>()->nodes.empty();
    return onlyNetwork ? Result<>() : study.hasCases();
}

Report reportOf(const Study &study, const ResultStore &store, const ReportResults &results,
                const std::string &projectFileName)
{
    const Dataset *dataset = study.data->dataset.get();
    return composeReport({.project = study.project,
                          .cases = study.openCases(),
                          .sealedCases = study.data->sealed.size(),
                          .rowsRead = dataset ? dataset->rowCount : 0,
                          .dataHash = dataset ? dataset->hash.text() : "",
                          .record = store.record(),
                          .sealedInputs = sealedLook(study),
                          .projectFileName = projectFileName,
                          .results = results});
}

Result<Project> withSection(Project project, const std::string &id, bool included)
{
    auto ids = transformed(sectionKinds(), &SectionKind::id);
    if (std::ranges::count(ids, id) == 0)
        return failUsage("A report has no section \"{}\". It has {}.", id, listInWords(ids, int(ids.size())));
    project.report.leftOut.erase(id);
    project.report.askedFor.erase(id);
    if (isTicked(project.report, id) != included)
        (included ? project.report.askedFor : project.report.leftOut).insert(id);
    return project;
}

} // namespace hunch
