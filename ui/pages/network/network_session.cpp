#include "ui/pages/network/network_session.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/bayesnet/editing/nodes.h"
#include "core/bayesnet/editing/placing.h"
#include "core/bayesnet/editing/states.h"
#include "core/bayesnet/structure/constraints.h"
#include "core/workflow/network/network_learning.h"
#include "core/workflow/network/network_tables.h"

namespace hunch {

namespace {

const QString intervalsJobKey = QStringLiteral("network/intervals");
const QString placingJobKey = QStringLiteral("network/placing");

/// The same state after an edit: the one of its name, or the one in its place if it was renamed.
int stateAfterEdit(const Node &before, int state, const Node &after)
{
    if (state == unknownState)
        return unknownState;
    const auto found = std::ranges::find(after.states, before.states[state]);
    if (found != after.states.end())
        return int(found - after.states.begin());
    return before.stateCount() == after.stateCount() ? state : unknownState;
}

} // namespace

NetworkSession::NetworkSession(Document &document, QWidget *page)
    : QObject(page), m_document(document), m_hintWatcher(new HintWatcher(document, page))
{
    connect(m_hintWatcher, &HintWatcher::changed, this, [this] {
        follow();
        const bool hadHints = !m_answers.hints.empty();
        m_answers.hints = hintsInNetwork(*m_hintWatcher, m_document.project());
        if (hadHints || !m_answers.hints.empty())
            emit answered();
    });
}

void NetworkSession::follow()
{
    const Study &study = m_document.study();
    if (study.project.knowledge.edited<Network>() == m_stored && study.data == m_data)
        return;
    const bool firstSight = !m_stored;
    m_stored = study.project.knowledge.edited<Network>();
    if (std::exchange(m_data, study.data) != study.data)
        m_proposals.clear();
    m_answers.unbound =
        study.hasCases() ? nodesToBind(*m_stored, study.schema()) : std::vector<UnboundNode>();
    m_networkPrint = m_stored->fingerprint();
    m_binding = bindingOfStudy(study);
    m_answers.mismatches = m_binding.mismatches;
    m_answers.hints = hintsInNetwork(*m_hintWatcher, study.project);
    show(m_stored);
    // Later on, nodes overlap only where the user has put them so.
    if (firstSight ? needsPlacing(network()) : !std::ranges::all_of(network().nodes, [](const Node &node) {
            return node.position.has_value();
        }))
        placeNodes();
    findMismatches();
    infer();
    emit changed();
}

void NetworkSession::show(std::shared_ptr<const Network> network)
{
    const auto wasPlaced = [this](const Node &node) {
        const auto placing = m_placings.find(node.name);
        return placing != m_placings.end() && placing->second.stored == node.position;
    };
    if (!network->nodes.empty() && std::ranges::all_of(network->nodes, wasPlaced)) {
        auto withPlaces = std::make_shared<Network>(*network);
        for (Node &node : withPlaces->nodes)
            node.position = m_placings.at(node.name).shown;
        network = std::move(withPlaces);
    }
    carryOver(*std::exchange(m_shown, std::move(network)));
}

void NetworkSession::carryOver(const Network &before)
{
    const std::vector<int> after = nodesAfterEdit(before, network());
    Findings findings(network().nodes.size(), unknownState);
    Marginals beliefs(network().nodes.size());
    for (int node = 0; node < before.nodeCount(); ++node) {
        if (after[node] < 0)
            continue;
        const Node &now = network().nodes[after[node]];
        findings[after[node]] = stateAfterEdit(before.nodes[node], m_question.findings[node], now);
        if (!m_answers.beliefs.empty() && now.stateCount() == before.nodes[node].stateCount())
            beliefs[after[node]] = m_answers.beliefs[node];
    }
    m_answers.beliefs = std::move(beliefs);
    const int outcome = m_binding.outcomeNode;
    Likelihoods likelihoods;
    for (const auto &[node, weights] : m_question.likelihoods) {
        if (after[node] >= 0 && network().nodes[after[node]].states == before.nodes[node].states)
            likelihoods[after[node]] = weights;
    }
    m_question = {std::move(findings), outcome, stateOfInterest(m_document.study(), m_binding),
                  std::move(likelihoods),
                  m_question.withCases && m_document.study().hasCases() && !network().nodes.empty()};
    if (outcome >= 0)
        m_question.state = findName(network().nodes[outcome].states, m_askedState).value_or(m_question.state);
    m_node = m_node < 0 ? -1 : after[m_node];
    if (m_node < 0 && !network().nodes.empty())
        m_node = std::max(outcome, 0);
}

void NetworkSession::placeNodes()
{
    m_document.jobs().start(
        {placingJobKey}, this, [stored = m_stored](const Job &) { return placed(*stored); },
        [this, stored = m_stored](const Result<Network> &result) {
            if (!result)
                return m_document.complain(result.error());
            for (int node = 0; node < stored->nodeCount(); ++node)
                m_placings[stored->nodes[node].name] = {stored->nodes[node].position,
                                                        *result->nodes[node].position};
            if (stored != m_document.project().knowledge.edited<Network>())
                return;
            show(m_stored);
            emit changed();
            emit laidOut();
        });
}

Fingerprint NetworkSession::casesPrint() const
{
    return Fingerprint(m_networkPrint).add(m_document.study().data->fingerprint);
}

Fingerprint NetworkSession::questionPrint() const
{
    Fingerprint print = m_question.withCases ? casesPrint() : m_networkPrint;
    for (const auto &[node, weights] : m_question.likelihoods)
        print.add(node).add(weights);
    return print.add(m_question.findings).add(m_question.outcome);
}

const std::shared_ptr<const Network> &NetworkSession::viewedNetwork() const
{
    return m_question.withCases && m_updated && m_updatedFor == casesPrint() ? m_updated : m_shown;
}

std::function<Result<Study>(const Task &)> NetworkSession::askedStudy() const
{
    return [study = m_document.study(), shown = m_shown, results = m_document.results(),
            withCases = m_question.withCases](const Task &task) -> Result<Study> {
        Study asked = study;
        asked.project.knowledge.setEdited(*shown);
        return withCases ? studyWithCasesAdded(std::move(asked), *results, task) : asked;
    };
}

void NetworkSession::infer()
{
    struct Inferred {
        std::shared_ptr<const Network> network;
        std::shared_ptr<const GivenNetwork> given;
        Result<Marginals> beliefs;
    };
    if (std::exchange(m_inferred, questionPrint()) == questionPrint())
        return;
    m_answers.intervals.clear();
    m_document.jobs().abandon(intervalsJobKey);
    m_document.jobs().start(
        {"network/beliefs"}, this,
        [asked = askedStudy(), question = m_question](const Job &job) -> Result<Inferred> {
            HUNCH_TRY(const Study study, asked(job.task));
            const auto given = std::make_shared<const GivenNetwork>(givenNetwork(study, question));
            return Inferred{study.project.knowledge.edited<Network>(), given,
                            given->network.nodes.empty()
                                ? Marginals()
                                : marginals(given->network, given->findings, {}, job.task)};
        },
        [this, print = casesPrint(), withCases = m_question.withCases](const Result<Inferred> &result) {
            const Result<Marginals> beliefs = result ? result->beliefs : Failure(result.error());
            m_answers.problem = beliefs ? std::nullopt : std::optional(beliefs.error());
            m_answers.beliefs = beliefs.value_or(Marginals());
            if (!m_answers.problem && m_question.outcome >= 0)
                findIntervals(result->given);
            if (result && withCases && std::exchange(m_updatedFor, print) != print) {
                m_updated = result->network;
                emit changed();
            }
            emit answered();
        });
}

void NetworkSession::findIntervals(const std::shared_ptr<const GivenNetwork> &given)
{
    m_document.jobs().start(
        {intervalsJobKey}, this,
        [given, outcome = m_question.outcome, seed = m_document.project().seed](const Job &job) {
            return credibleIntervals(given->network, given->findings, outcome, seed, job.task);
        },
        [this](const Result<std::vector<CredibleInterval>> &result) {
            m_answers.intervals = result.value_or(std::vector<CredibleInterval>());
            emit answered();
        });
}

void NetworkSession::findMismatches()
{
    using Mismatches = std::vector<BindingMismatch>;
    m_document.jobs().start(
        {"network/mismatches"}, this,
        [network = m_shown, binding = m_binding,
         study = m_document.study()](const Job &) -> Result<Mismatches> {
            return study.hasCases() ? mismatchesWithCases(*network, binding, study.openCases())
                                    : Mismatches();
        },
        [this](const Result<Mismatches> &result) {
            if (result && result->size() != m_answers.mismatches.size()) {
                m_answers.mismatches = *result;
                emit answered();
            }
        });
}

void NetworkSession::inspect(int node)
{
    if (std::exchange(m_node, node) != node)
        emit changed();
}

void NetworkSession::observe(int node, int state)
{
    m_question.findings[node] = state;
    m_question.likelihoods.erase(node);
    infer();
    emit changed();
}

void NetworkSession::weigh(int node, const Result<std::vector<double>> &likelihood)
{
    Likelihoods likelihoods = m_question.likelihoods;
    likelihoods.erase(node);
    const Result<> added = likelihood.and_then(
        [&](const auto &weights) { return addLikelihood(network(), node, weights, likelihoods); });
    if (!added)
        return m_document.complain(added.error());
    m_question.findings[node] = unknownState;
    setFindings(m_question.findings, std::move(likelihoods));
}

void NetworkSession::setFindings(Findings findings, Likelihoods likelihoods)
{
    m_question.findings = std::move(findings);
    m_question.likelihoods = std::move(likelihoods);
    infer();
    emit changed();
}

void NetworkSession::clearFindings()
{
    setFindings(Findings(network().nodes.size(), unknownState), {});
}

void NetworkSession::askWithCases(bool withCases)
{
    m_question.withCases = withCases;
    infer();
    emit changed();
}

void NetworkSession::adoptCases()
{
    editInJob(
        tr("adopt the cases"), tr("Adding the cases"),
        [asked = askedStudy()](const Network &) {
            return asked({}).map(
                [](const Study &study) { return *study.project.knowledge.edited<Network>(); });
        },
        [this] {
            askWithCases(false);
            m_document.say(
                tr("The cases are in your counts now, marked so. Comparisons still use what you stated."));
        });
}

void NetworkSession::seekArcs()
{
    m_document.jobs().start(
        {"network/arcs", tr("Seeking arcs")}, this,
        [study = m_document.study()](const Job &job) { return proposeArcs(study, job.task); },
        [this, searched = m_stored](const Result<std::vector<ProposedArc>> &found) {
            if (!found)
                return m_document.complain(found.error());
            m_proposals = transformed(*found, [&](const ProposedArc &one) {
                return std::pair(namesOfArc(*searched, one.arc), one);
            });
            m_document.say(found->empty() ? tr("The cases support no further arc.")
                                          : toQt(counted(std::ssize(*found), "arc") + " proposed."));
            emit changed();
        });
}

std::vector<ProposedArc> NetworkSession::proposals() const
{
    std::vector<ProposedArc> open;
    for (const auto &[names, proposal] : m_proposals) {
        const Arc arc{network().findNode(names.first).value_or(-1),
                      network().findNode(names.second).value_or(-1)};
        if (arc.parent >= 0 && arc.child >= 0 && isArcAllowed(network(), arc) && checkArc(network(), arc))
            open.push_back({arc, proposal.support, proposal.thisWay});
    }
    return open;
}

void NetworkSession::askAboutState(int state)
{
    m_question.state = state;
    m_askedState = network().nodes[m_question.outcome].states[state];
    emit changed();
}

bool NetworkSession::edit(const QString &name, const NetworkEdit &change, const QString &mergeKey)
{
    follow();
    const auto changeProject = [&](Project project) -> Result<Project> {
        HUNCH_TRY(Network edited, change(network()));
        if (edited != network())
            project.knowledge.setEdited(std::move(edited));
        return project;
    };
    const bool made = m_document.edit(name, changeProject, mergeKey);
    follow();
    // Controls that show the refused value go back.
    if (!made)
        emit changed();
    return made;
}

std::function<void(const QString &, const NetworkEdit &)> NetworkSession::editsOfThisNetwork()
{
    return [this, stored = m_stored](const QString &name, const NetworkEdit &change) {
        if (stored == m_document.project().knowledge.edited<Network>())
            edit(name, change);
        else
            m_document.complain({"The network changed in the meantime, so nothing was done. Try again."});
    };
}

void NetworkSession::editInJob(const QString &name, const QString &title, NetworkEdit change,
                               std::function<void()> done)
{
    m_document.jobs().start(
        {"network/edit", title}, this,
        [network = m_shown, change = std::move(change)](const Job &job) -> Result<Network> {
            Result<Network> edited = change(*network);
            HUNCH_CHECK(job.task.proceed());
            return edited;
        },
        [this, name, apply = editsOfThisNetwork(), done = std::move(done)](const Result<Network> &result) {
            apply(name, [&](const Network &) { return result; });
            if (done && result && *result == network())
                done();
        });
}

void NetworkSession::rename(int node, const QString &name)
{
    const Study &study = m_document.study();
    const auto isBound = [&](const Network &network) {
        return study.hasCases() &&
               bindNetwork(network, study.schema()).nodes[node].role != NodeRole::Intermediate;
    };
    edit(tr("rename node"), [&](const Network &network) -> Result<Network> {
        HUNCH_TRY(Network renamed, withNameAndStates(network, node, name.toStdString()));
        if (isBound(network) && !isBound(renamed))
            renamed.nodes[node].column = columnOfNode(m_binding, study.schema(), node);
        return renamed;
    });
}

bool NetworkSession::outcomeIsBound() const
{
    return m_binding.outcomeNode >= 0 && !m_binding.nodes[m_binding.outcomeNode].stateOfValue.empty();
}

void NetworkSession::makeOutcome(int node)
{
    const Study &study = m_document.study();
    edit(tr("choose the outcome"), [&](Network network) {
        network.outcome = network.nodes[node].name;
        if (!study.hasCases())
            return network;
        // It takes the outcome's column too, if its states fit the classes.
        Network bound = network;
        bound.nodes[node].column = study.schema().outcome;
        return bindNetwork(bound, study.schema()).outcomeNode == node ? bound : network;
    });
}

} // namespace hunch
