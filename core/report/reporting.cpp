#include "core/report/reporting.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/knowledge/authors.h"
#include "core/report/equation_blocks.h"
#include "core/workflow/analyses.h"
#include "core/workflow/audit/audit_views.h"
#include "core/workflow/audit/auditing.h"
#include "core/workflow/compare/comparison_views.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/knowledge/knowledge_check.h"
#include "core/workflow/training.h"
#include <utility>

namespace hunch {
namespace {

constexpr int mostNodesPictured = 60;

/// Computes one section after another.
class ResultGatherer
{
public:
    ResultGatherer(const Study &study, ResultStore &store, const Task &task)
        : m_study(study), m_store(store), m_task(task)
    {
        m_results.limits = unusedKnowledge(study);
        if (study.data->changedOnDisk)
            m_results.limits.emplace_back(
                "The data has changed since the project was saved, and was used as it now is.");
    }

    const ReportResults &results() const { return m_results; }

    Result<> gather(const std::string &section)
    {
        using Step = Result<> (ResultGatherer::*)();
        static const std::map<std::string, Step> steps{
            {"knowledge", &ResultGatherer::addNetwork},    {"comparison", &ResultGatherer::addComparison},
            {"curves", &ResultGatherer::addCurves},        {"performance", &ResultGatherer::addPerformance},
            {"equation", &ResultGatherer::addEquation},    {"audit", &ResultGatherer::addAudit},
            {"figures", &ResultGatherer::addChosenFigures}};
        const auto step = steps.find(section);
        if (step == steps.end())
            return {};
        m_blocks = &m_results.blocks[section];
        const bool needsCases = section != "knowledge" && section != "figures";
        if (needsCases && m_study.project.data.files.empty())
            return {};
        if (const Result<> done = (this->*step->second)(); !done) {
            m_results.failed.insert(section);
            m_blocks->emplace_back(Paragraph{"This could not be computed. " + done.error().message});
        }
        return m_task.proceed();
    }

private:
    /// A figure that cannot be made leaves a sentence. Gives its title.
    std::string show(const FigureRecipe &recipe)
    {
        Result<Exhibit> exhibit = makeExhibit({m_study, m_store, m_task, recipe});
        if (!exhibit) {
            m_blocks->emplace_back(
                Paragraph{fmt::format("“{}” is left out. {}", recipe.id, exhibit.error().message),
                          Paragraph::Style::Aside});
            return recipe.id;
        }
        std::string title = titleOf(*exhibit);
        m_shown.push_back(recipe);
        if (const auto *table = std::get_if<Table>(&*exhibit); table && table->rows.empty())
            say({title + ": none. " + table->caption}, Paragraph::Style::Body);
        else
            m_blocks->push_back(asBlock(std::move(*exhibit)));
        return title;
    }

    /// More lines than this cannot be told apart at half a page's width.
    void showLeaders(const std::string &view)
    {
        constexpr int mostLines = 4;
        if (std::ssize(m_comparison->scores.rows) <= mostLines + 1) {
            show({view});
            return;
        }
        show({view, {{"leaders", std::to_string(mostLines)}}});
        if (auto *figure = std::get_if<Figure>(&m_blocks->back()))
            figure->caption += fmt::format(" The best {} are shown.", mostLines);
    }

    void say(const Notices &sentences, Paragraph::Style style)
    {
        for (const std::string &sentence : sentences)
            m_blocks->emplace_back(Paragraph{sentence, style});
    }

    /// Two sections can give it; the summary has it once.
    void sayAnswer(const KnowledgeAnswer &answer)
    {
        if (!std::exchange(m_answered, true))
            m_results.verdicts.push_back(answer.sentence());
        say({answer.sentence()}, Paragraph::Style::Body);
    }

    void noteLearners(const std::vector<LearnerChoice> &learners)
    {
        for (const LearnerChoice &choice : learners) {
            if (std::ranges::count(m_results.learners, choice.id, &LearnerChoice::id) == 0)
                m_results.learners.push_back(choice);
        }
    }

    /// Two sections rest on it, and either tells the methods and the limits.
    Result<ComparisonPointer> comparison()
    {
        if (m_comparison)
            return m_comparison;
        HUNCH_TRY(m_comparison, compareAnalysis.run({m_study, m_store, m_task}));
        const Scoreboard &scores = m_comparison->scores;
        for (std::size_t i = 0; i < m_comparison->learners.size(); ++i) {
            if (scores.rows[i].problem.empty())
                noteLearners({m_comparison->learners[i]});
        }
        m_results.protocols.insert(m_results.protocols.begin(),
                                   {protocolInWords(scores), testsInWords(scores)});
        if (!scores.protocol.hasOwnTestCases()) {
            m_results.references.emplace_back("Nadeau C, Bengio Y (2003). Inference for the generalization "
                                              "error. Machine Learning 52, 239-281.");
            m_results.limits.emplace_back("The validation is internal: every score comes from these cases, "
                                          "and none from another place or time.");
        }
        m_results.references.emplace_back("Holm S (1979). A simple sequentially rejective multiple test "
                                          "procedure. Scandinavian Journal of Statistics 6, 65-70.");
        if (m_comparison->learners.size() > 1)
            m_results.limits.emplace_back("The best of several learners was picked on the same cases that "
                                          "score it, which flatters it a little.");
        m_results.limits.insert(m_results.limits.end(), m_comparison->warnings.begin(),
                                m_comparison->warnings.end());
        return m_comparison;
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
        HUNCH_TRY(const ComparisonPointer result, comparison());
        HUNCH_TRY(const CompareOptions options, CompareOptions::of(m_study));
        m_results.verdicts.push_back(verdictOf(result->scores, options.measure).sentence());
        say({m_results.verdicts.back()}, Paragraph::Style::Body);
        if (const auto answer = answerInScores(result->scores, m_study.project))
            sayAnswer(*answer);
        show({"scores"});
        show({"intervals"});
        // The same command gives the same report, so it has no timings.
        show({"all-scores", {{"timings", "false"}}});
        if (!options.subgroup.empty())
            show({"subgroups"});
        if (sealedScoresAreCurrent(m_study, m_store.record()))
            show({"sealed-scores"});
        say(problemsOf(result->scores), Paragraph::Style::Aside);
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
        m_results.protocols.push_back(
            fmt::format("For the learning curves, the learners were trained on random draws of {} cases and "
                        "tested on the rest, {} for each size.",
                        listInWords(sizes, 20), counted(curves->repeats, "time")));
        // The audit says what the knowledge is worth, and a second figure for that would confuse.
        if (const std::string worth = worthOfKnowledge(*curves);
            !worth.empty() && m_study.project.report.leftOut.contains("audit"))
            say({worth}, Paragraph::Style::Body);
        show({"learning-curves"});
        show({"curve-table"});
        say(problemsOf(*curves), Paragraph::Style::Aside);
        return {};
    }

    Result<> addPerformance()
    {
        HUNCH_CHECK(comparison());
        for (const char *view : {"roc", "calibration", "decision-curve"})
            showLeaders(view);
        show({"confusion"});
        show({"calibration-table"});
        m_results.protocols.emplace_back(
            "Held-out risks were assessed by ROC curves, calibration and net benefit.");
        m_results.references.emplace_back(
            "Vickers AJ, Elkin EB (2006). Decision curve analysis: a novel method for evaluating prediction "
            "models. Medical Decision Making 26, 565-574.");
        return {};
    }

    Result<> addEquation()
    {
        HUNCH_TRY(const LearnerChoice logistic, chooseLearner("logistic", m_study.project.settings));
        HUNCH_TRY(const auto model, finalModel(m_study, logistic, m_store, m_task));
        noteLearners({logistic});
        *m_blocks =
            equationBlocks(model->predictor->details(*model->schema), *model->schema, model->trainingCases);
        return {};
    }

    Result<> addAudit()
    {
        if (!hasKnowledgeToWeigh(m_study.project))
            return {};
        HUNCH_TRY(const auto audit, auditAnalysis.run({m_study, m_store, m_task}));
        HUNCH_TRY(const Twins twins, weighedTwins(m_study.project));
        noteLearners({twins.informed});
        m_results.protocols.push_back(auditProtocolInWords(*audit));
        sayAnswer(audit->answer);
        m_results.verdicts.push_back(fewCasesInWords(*audit));
        say({m_results.verdicts.back()}, Paragraph::Style::Body);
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
                say({"The score on the sealed cases is left out: it is out of date."},
                    Paragraph::Style::Aside);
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
    ComparisonPointer m_comparison;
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
                             .add(study.schema().classLabels);
    const auto addValues = [&](const std::string &name, const SettingValues &values) {
        inputs.add(name);
        for (const auto &[key, value] : values)
            inputs.add(key).add(value);
    };
    for (const auto &[group, values] : project.settings)
        addValues(group, values);
    for (const FigureRecipe &recipe : project.report.figures)
        addValues(recipe.id, recipe.arguments);
    for (const SectionKind &kind : sectionKinds())
        inputs.add((kind.computed || kind.id == "knowledge") && project.report.leftOut.contains(kind.id));
    for (const std::string &hint : project.dismissedHints)
        inputs.add(hint);
    // The network's picture shows what its fingerprint leaves out.
    for (const Node &node : project.knowledge.pooled<Network>()->nodes) {
        const NodePosition place = node.position.value_or(NodePosition());
        inputs.add(node.label).add(place.x).add(place.y);
    }
    return inputs.add(compareAnalysis.inputs(study).value_or(Fingerprint()));
}

Result<ReportResults> reportResults(const Study &study, ResultStore &results, const Task &task,
                                    const std::function<void(const ReportResults &)> &live)
{
    HUNCH_CHECK(canReport(study));
    ResultGatherer gatherer(study, results, task);
    for (const SectionKind &kind : sectionKinds()) {
        if (study.project.report.leftOut.contains(kind.id))
            continue;
        HUNCH_CHECK(gatherer.gather(kind.id));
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
    if (included)
        project.report.leftOut.erase(id);
    else
        project.report.leftOut.insert(id);
    return project;
}

} // namespace hunch
