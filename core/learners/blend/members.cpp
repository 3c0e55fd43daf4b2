#include "core/learners/blend/members.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/learners/backpropagation/iann.h"
#include "core/learners/blend/evidence_model.h"
#include "core/learners/logistic/logistic.h"
#include "core/learners/naive_bayes.h"
#include "core/learners/network_learner.h"
#include "core/learners/trees/boosted_trees.h"

#include <numeric>

namespace hunch {
namespace {

using Credit = std::map<std::string, double>;

class PredictorMember : public LogOddsModel
{
public:
    explicit PredictorMember(PredictorPointer predictor) : m_predictor(std::move(predictor)) {}

    LogOdds logOdds(const Cases &cases) const override
    {
        return logOddsOf(m_predictor->predict(cases), leastNetworkProbability);
    }
    Json save() const override { return m_predictor->save(); }

private:
    PredictorPointer m_predictor;
};

LogOddsPointer asMember(PredictorPointer predictor)
{
    return std::make_shared<PredictorMember>(std::move(predictor));
}

/// The importance of each block of features, from which evidence is always left out.
struct BlockImportances {
    std::vector<double> own;
    double composition = 0;
    double ruleScores = 0;
};

class LineupBuilder
{
public:
    LineupBuilder(const FitRequest &request, const BlendInputs &inputs, const BlendCases &blendCases)
        : m_request(request),
          m_inputs(inputs),
          m_blendCases(blendCases),
          m_stated(Guidance::of(request.knowledge, request.cases.schema())),
          m_classPrior(inputs.classPrior(request.cases))
    {
    }

    Lineup build()
    {
        if (m_request.cases.size() > 0)
            addPlainLearners();
        if (!m_blendCases.evidence.empty())
            addEvidence();
        if (m_request.cases.size() == 0)
            return std::move(m_lineup);
        if (std::ranges::count(m_blendCases.evidence, "network", &Evidence::source) > 0)
            addUpdatedNetwork();
        if (const Credit credit = informedCredit(); !credit.empty())
            addInformedLearners(credit);
        return std::move(m_lineup);
    }

private:
    /// A member without directions must see nothing that was stated, since the plain twin shares its tuning.
    Guidance guidanceFor(const BlockImportances &blocks, bool isDirected = false) const
    {
        Guidance guidance =
            isDirected ? Guidance{blocks.own, m_inputs.signs(), m_stated.signedValues} : Guidance{blocks.own};
        guidance.importances.resize(m_blendCases.firstRuleScore, blocks.composition);
        guidance.importances.resize(m_blendCases.firstEvidence, blocks.ruleScores);
        guidance.importances.resize(m_blendCases.cases.featureCount());
        guidance.signs.resize(guidance.importances.size());
        return guidance;
    }

    Candidates logistic(Guidance guidance, bool selective, StartFitter start = {}) const
    {
        return logisticCandidates({.guidance = std::move(guidance),
                                   .selective = selective,
                                   .start = std::move(start),
                                   .task = m_request.task});
    }

    Candidates naiveBayes(Guidance guidance) const
    {
        return naiveBayesCandidates({.guidance = std::move(guidance), .task = m_request.task});
    }

    /// Twice the learner's own rate in half the rounds: the mixture smooths what that roughens.
    Candidates trees(Guidance guidance) const
    {
        const int cases = m_request.cases.size();
        constexpr double rate = 0.2;
        return boostedTreeCandidates({.guidance = std::move(guidance),
                                      .settings = {.depth = treeDepthFor(cases), .rate = rate},
                                      .mostRounds = mostRoundsFor(cases, rate),
                                      .task = m_request.task});
    }

    void addEvidenceMember(const std::string &title, const EvidenceModel::Plan &plan, Credit credit)
    {
        const auto fit = [plan](const Cases &training, int, Seed) {
            return EvidenceModel::fit(plan, training);
        };
        m_lineup.members.push_back(
            {title, MemberForm::Evidence, independentCandidates(1, fit), std::move(credit)});
    }

    void addEvidence()
    {
        const auto plan = EvidenceModel::Plan::of(m_blendCases, m_classPrior, {});
        const auto together = EvidenceModel::fit(plan, m_blendCases.cases);
        m_lineup.start = together;
        m_start = [plan](const Cases &training) { return EvidenceModel::fit(plan, training); };
        const std::vector<double> influences = together->influences(m_blendCases.cases);
        const double total = std::reduce(influences.begin(), influences.end());
        for (std::size_t e = 0; e < influences.size(); ++e)
            m_evidenceCredit[creditedSource(plan.evidence[e].source)] += influences[e] / total;

        std::vector<std::string> sources = transformed(plan.evidence, &Evidence::source);
        sources.erase(std::ranges::unique(sources).begin(), sources.end());
        for (const std::string &source : sources) {
            const std::string credited = creditedSource(source);
            addEvidenceMember(credited == source ? "Stated " + source
                                                 : "Directions implied by the " + credited,
                              EvidenceModel::Plan::of(m_blendCases, m_classPrior, source), {{credited, 1}});
        }
        if (sources.size() > 1)
            addEvidenceMember("The knowledge together", plan, m_evidenceCredit);
    }

    /// Directions that nobody stated came from the network or the rules.
    std::string creditedSource(const std::string &source) const
    {
        if (source != "directions" || std::ranges::any_of(m_stated.signs, std::identity()))
            return source;
        return std::ranges::count(m_blendCases.evidence, "network", &Evidence::source) > 0 ? "network"
                                                                                           : "rules";
    }

    void addUpdatedNetwork()
    {
        const auto fit = [&request = m_request](const Cases &training, int, Seed) {
            return fitNetwork(partOfBlend(request, training)).map(asMember);
        };
        m_lineup.members.push_back({"The network, updated by the cases",
                                    MemberForm::Network,
                                    independentCandidates(1, fit),
                                    {{"network", 1}}});
    }

    void addPlainLearners()
    {
        const std::vector<double> alike(m_blendCases.firstComposition, 1);
        const Guidance all = guidanceFor({.own = alike, .composition = 1});
        std::vector<Member> &members = m_lineup.members;
        members.push_back(
            {"Logistic regression", MemberForm::Logistic, logistic(guidanceFor({alike}), false)});
        members.push_back({"Selective logistic regression", MemberForm::Logistic, logistic(all, true)});
        members.push_back({"Naive Bayes", MemberForm::NaiveBayes, naiveBayes(guidanceFor({alike}))});
        // Among few sequences, greedy trees find the letters that decide sooner than any other member.
        constexpr int fewSequences = 400;
        const bool hasLetters = m_blendCases.firstRuleScore > m_blendCases.firstComposition;
        if (m_request.cases.size() >= casesForBoosting ||
            (hasLetters && m_request.cases.size() <= fewSequences))
            members.push_back({"Boosted trees", MemberForm::Trees, trees(all)});
        if (hasLetters)
            members.push_back({"Letter composition", MemberForm::Logistic,
                               logistic(guidanceFor({std::vector<double>(alike.size()), 1}), false)});
    }

    /// Empty when there is no knowledge that a learner could use.
    Credit informedCredit() const
    {
        Credit credit = m_evidenceCredit;
        if (credit.empty() && m_blendCases.firstEvidence > m_blendCases.firstRuleScore)
            credit["rules"] = 1;
        if (std::ranges::adjacent_find(m_stated.importances, std::not_equal_to()) ==
            m_stated.importances.end())
            return credit;
        const double ofImportances = 1.0 / double(credit.size() + 1);
        for (auto &[source, share] : credit)
            share *= 1 - ofImportances;
        credit["importances"] = ofImportances;
        return credit;
    }

    void addInformedLearners(const Credit &credit)
    {
        const double typical = std::reduce(m_stated.importances.begin(), m_stated.importances.end()) /
                               double(std::max<std::size_t>(1, m_stated.importances.size()));
        // Nobody has spoken for the composition, so it counts for less than the typical feature.
        const Guidance all = guidanceFor({m_stated.importances, 0.7 * typical, 1}, true);
        const Guidance own = guidanceFor({m_stated.importances}, true);
        std::vector<Member> &members = m_lineup.members;
        members.push_back(
            {"Logistic regression with the knowledge", MemberForm::Logistic, logistic(all, true), credit});
        members.push_back(
            {"Naive Bayes with the knowledge", MemberForm::NaiveBayes, naiveBayes(own), credit});
        if (m_start)
            members.push_back({"The knowledge, corrected by logistic regression", MemberForm::Logistic,
                               logistic(all, true, m_start), credit, true});
    }

    const FitRequest &m_request;
    const BlendInputs &m_inputs;
    const BlendCases &m_blendCases;
    Guidance m_stated;
    std::vector<double> m_classPrior;
    StartFitter m_start;
    Credit m_evidenceCredit;
    Lineup m_lineup;
};

} // namespace

Lineup lineupFor(const FitRequest &request, const BlendInputs &inputs, const BlendCases &blendCases)
{
    return LineupBuilder(request, inputs, blendCases).build();
}

Result<LogOddsPointer> loadMember(MemberForm form, const Json &json, const Schema &schema)
{
    switch (form) {
    case MemberForm::Evidence:
        return EvidenceModel::load(json, schema);
    case MemberForm::Network:
        return loadNetwork(json, schema).map(asMember);
    case MemberForm::Perceptron:
        return loadTuned(json, schema, [](const Json &own, const Schema &schema) {
            return loadIann(own, schema).map(asMember);
        });
    case MemberForm::Logistic:
        return loadLogistic(json, schema);
    case MemberForm::NaiveBayes:
        return loadNaiveBayes(json, schema);
    case MemberForm::Trees:
        return loadForest(json, schema);
    }
    return fail("The file is damaged: one of its members is of no known form.");
}

} // namespace hunch
