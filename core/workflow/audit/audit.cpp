#include "core/workflow/audit/audit.h"

#include "core/base/lists.h"
#include "core/cases/splits.h"
#include "core/knowledge/knowledge_kind.h"
#include "core/workflow/audit/shuffled.h"

#include <algorithm>
#include <climits>

namespace hunch {

namespace {

constexpr int casesOfTheVerdict = 20;
constexpr int mostWeighedCases = 1000;

Knowledge withoutAspect(const Knowledge &knowledge, const std::string &aspect)
{
    return knowledge.transformed(
        [&](const KnowledgeSource &source) { return source.kind().without(source, aspect); });
}

Knowledge onlyAspect(Knowledge knowledge, const std::string &kept, const Aspects &aspects)
{
    for (const std::string &aspect : aspects) {
        if (aspect != kept)
            knowledge = withoutAspect(knowledge, aspect);
    }
    return knowledge;
}

/// How much lower the first shortfalls are than the second, draw by draw.
Estimate pairedGain(const std::vector<double> &better, const std::vector<double> &worse)
{
    std::vector<double> gains;
    for (std::size_t repeat = 0; repeat < better.size(); ++repeat) {
        if (const double gain = worse[repeat] - better[repeat]; !std::isnan(gain))
            gains.push_back(gain);
    }
    return gains.empty() ? Estimate() : studentInterval(meanScore(gains));
}

struct Auditor {
    const LearnerChoice &choice;
    const Knowledge &knowledge;
    const Cases &cases;
    const CurvePlan &plan;
    const Task &task;

    Result<> drawCurves(const LearnerChoice &plain, const CurveWatch &watch, Audit &audit) const
    {
        const Learner misled = withShuffledKnowledge(*choice.learner);
        LearnerChoice shuffled = choice;
        shuffled.learner = &misled;
        shuffled.id += "-shuffled";
        const std::vector<Entrant> entrants{
            {choice, knowledge, {choice.id, "With the knowledge", Hue::Blue}},
            {plain, knowledge, {plain.id, "Without it", Hue::Vermilion}},
            {shuffled, knowledge, {shuffled.id, "Shuffled", Hue::Grey, true}}};
        HUNCH_TRY(audit.curves, learningCurves(cases, entrants, plan, task, watch));
        const auto &sizes = audit.curves.sizes;
        audit.tellingSize =
            int(std::ranges::min_element(
                    sizes, {}, [](int size) { return size ? std::abs(size - casesOfTheVerdict) : INT_MAX; }) -
                sizes.begin());
        const auto shortfallsOf = [&](int entrant) {
            return audit.curves.entrants[entrant].shortfalls[audit.tellingSize];
        };
        audit.gain = pairedGain(shortfallsOf(Audit::informed), shortfallsOf(Audit::plain));
        audit.gainOverShuffled = pairedGain(shortfallsOf(Audit::informed), shortfallsOf(Audit::shuffled));
        audit.worth = knowledgeWorth(audit.curves, Audit::informed, Audit::plain, audit.tellingSize);
        const std::string &problem = audit.curves.entrants[Audit::informed].problem;
        return std::isnan(audit.gain.value) && !problem.empty() ? fail("{}", problem) : Result<>();
    }

    Result<> weighSourcesApart(const Aspects &sources, Audit &audit) const
    {
        if (sources.size() == 1) {
            audit.sources = {{sources.front(), audit.gain, audit.gain}};
            return {};
        }
        // Of two sources, the one alone is all but the other.
        std::vector<Entrant> entrants;
        const auto entrantWith = [&](const Knowledge &part) {
            const auto same = std::ranges::find(entrants, part.fingerprint(), [](const Entrant &entrant) {
                return entrant.knowledge.fingerprint();
            });
            if (same != entrants.end())
                return int(same - entrants.begin());
            entrants.push_back(makeEntrant(choice, part));
            return int(entrants.size()) - 1;
        };
        const auto aloneAndWithout = transformed(sources, [&](const std::string &source) {
            return std::pair{entrantWith(onlyAspect(knowledge, source, sources)),
                             entrantWith(withoutAspect(knowledge, source))};
        });
        CurvePlan atOneSize = plan;
        atOneSize.sizes = {audit.tellingCases()};
        HUNCH_TRY(const LearningCurves parts, learningCurves(cases, entrants, atOneSize, task));
        const auto whole = [&](int entrant) {
            return audit.curves.entrants[entrant].shortfalls[audit.tellingSize];
        };
        for (std::size_t i = 0; i < sources.size(); ++i) {
            const auto [alone, without] = aloneAndWithout[i];
            audit.sources.push_back(
                {sources[i], pairedGain(parts.entrants[alone].shortfalls.front(), whole(Audit::plain)),
                 pairedGain(whole(Audit::informed), parts.entrants[without].shortfalls.front())});
        }
        return {};
    }

    /// Blend reports them as the figures "share.rules" and so on.
    Result<> readWeights(Audit &audit) const
    {
        task.report("Weighing the sources", 0, 0);
        const Seed seed = plan.seed.child("audit weights");
        const Cases training = cases.size() > mostWeighedCases
                                   ? cases.subset(drawCases(cases, mostWeighedCases, seed).training)
                                   : cases;
        HUNCH_TRY(const Model model,
                  fitModel(choice, training,
                           {knowledgeForFold(knowledge, training), seed, plan.seed, task.quiet()}));
        HUNCH_CHECK(task.proceed());
        const std::map<std::string, double> figures = model.predictor->details(cases.schema()).figures;
        if (!figures.contains("share.cases"))
            return {};
        audit.weightOfCases = figures.at("share.cases");
        audit.weighedCases = training.size();
        for (SourceAudit &source : audit.sources) {
            const auto share = figures.find("share." + source.aspect);
            source.weight = share == figures.end() ? 0 : share->second;
        }
        return {};
    }
};

} // namespace

Result<Audit> auditKnowledge(const LearnerChoice &informed, const LearnerChoice &plain,
                             const Knowledge &knowledge, const Cases &cases, const CurvePlan &plan,
                             const Task &task, const CurveWatch &watch)
{
    const Aspects sources = statedAspects(knowledge, informed.learner->uses);
    if (sources.empty())
        return fail("There is no knowledge for {} to use yet. State importances, rules or a network first.",
                    informed.title);
    if (plan.sizes.empty())
        return fail("There are too few cases to hold some back for a test.");
    const Auditor auditor{informed, knowledge, cases, plan, task};
    Audit audit{.learnerTitle = informed.title, .withheld = partsFromCases(knowledge)};
    HUNCH_CHECK(auditor.drawCurves(plain, watch, audit));
    HUNCH_CHECK(auditor.weighSourcesApart(sources, audit));
    HUNCH_CHECK(auditor.readWeights(audit));
    return audit;
}

} // namespace hunch
