#include "core/workflow/audit/audit.h"

#include "core/cases/splits.h"
#include "core/knowledge/case_derived.h"
#include "core/workflow/audit/shuffled.h"

#include <algorithm>
#include <array>
#include <climits>

namespace hunch {

namespace {

constexpr int casesOfTheVerdict = 20;
constexpr int mostWeighedCases = 1000;

Knowledge withoutSource(Knowledge knowledge, KnowledgeSource source)
{
    if (source == KnowledgeSource::Rules) {
        knowledge.rules = Knowledge().rules;
    } else if (source == KnowledgeSource::Network) {
        knowledge.network = Knowledge().network;
    } else {
        auto importances = std::make_shared<Importances>(*knowledge.importances);
        for (auto &[name, importance] : *importances) {
            if (source == KnowledgeSource::Directions)
                importance.setDirection(Direction::Unknown);
            else
                importance.setValue({});
        }
        knowledge.importances = std::move(importances);
    }
    return knowledge;
}

Knowledge onlySource(Knowledge knowledge, KnowledgeSource kept, const std::vector<KnowledgeSource> &sources)
{
    for (const KnowledgeSource source : sources) {
        if (source != kept)
            knowledge = withoutSource(std::move(knowledge), source);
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
            {choice, knowledge, {choice.id, "With your knowledge", Hue::Blue}},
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

    Result<> weighSourcesApart(const std::vector<KnowledgeSource> &sources, Audit &audit) const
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
        std::vector<std::pair<int, int>> aloneAndWithout;
        aloneAndWithout.reserve(sources.size());
        for (const KnowledgeSource source : sources)
            aloneAndWithout.push_back({entrantWith(onlySource(knowledge, source, sources)),
                                       entrantWith(withoutSource(knowledge, source))});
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
            const auto share = figures.find(fmt::format("share.{}", sourceName(source.source)));
            source.weight = share == figures.end() ? 0 : share->second;
        }
        return {};
    }
};

} // namespace

std::string_view sourceName(KnowledgeSource source)
{
    static constexpr std::array names{"importances", "directions", "rules", "network"};
    return names[std::size_t(source)];
}

std::vector<KnowledgeSource> sourcesIn(const Knowledge &knowledge, const KnowledgeUse &use)
{
    const auto anyImportance = [&](const auto &has) {
        return std::ranges::any_of(*knowledge.importances,
                                   [&](const auto &entry) { return has(entry.second); });
    };
    std::vector<KnowledgeSource> sources;
    if (use.importances &&
        anyImportance([](const Importance &stated) { return stated.value != defaultImportance; }))
        sources.push_back(KnowledgeSource::Importances);
    if (use.directions &&
        anyImportance([](const Importance &stated) { return stated.direction != Direction::Unknown; }))
        sources.push_back(KnowledgeSource::Directions);
    if (use.rules && knowledge.rules->find(":-") != std::string::npos)
        sources.push_back(KnowledgeSource::Rules);
    if (use.network && !knowledge.network->nodes.empty())
        sources.push_back(KnowledgeSource::Network);
    return sources;
}

Result<Audit> auditKnowledge(const LearnerChoice &informed, const LearnerChoice &plain,
                             const Knowledge &knowledge, const Cases &cases, const CurvePlan &plan,
                             const Task &task, const CurveWatch &watch)
{
    const std::vector<KnowledgeSource> sources = sourcesIn(knowledge, informed.learner->uses);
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
