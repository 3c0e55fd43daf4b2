#pragma once

#include "core/bayesnet/editing/arcs.h"
#include "core/bayesnet/structure/arc_search.h"
#include "core/knowledge/network/unbound_nodes.h"
#include "core/workflow/network/network_views.h"
#include "ui/document/document.h"
#include "ui/pages/network/network_hints.h"

namespace hunch {

/// What the parts of the Network page share: the network as shown, the findings, the node being inspected,
/// and what jobs have worked out from them.
class NetworkSession : public QObject
{
    Q_OBJECT

public:
    struct Answers {
        /// Empty while unknown. Those from before an edit stay until new ones come.
        Marginals beliefs;
        /// For each state of the outcome, once known.
        std::vector<CredibleInterval> intervals;
        /// Why there are no beliefs.
        std::optional<Error> problem;
        std::vector<BindingMismatch> mismatches;
        std::vector<NetworkHint> hints;
        std::vector<UnboundNode> unbound;
    };

    NetworkSession(Document &document, QWidget *page);

    Document &document() const { return m_document; }
    HintWatcher &hintWatcher() const { return *m_hintWatcher; }
    /// Brings it in line with the document.
    void follow();

    const Network &network() const { return *m_shown; }
    const std::shared_ptr<const Network> &sharedNetwork() const { return m_shown; }
    /// With the cases added if the question asks so, once they are counted. Edits never apply to this one.
    const std::shared_ptr<const Network> &viewedNetwork() const;
    /// For a job: the study with the network that is being asked.
    std::function<Result<Study>(const Task &)> askedStudy() const;
    /// Those that are still open, by the network's present indices.
    std::vector<ProposedArc> proposals() const;
    const NetworkBinding &binding() const { return m_binding; }
    const NetworkQuestion &question() const { return m_question; }
    const Answers &answers() const { return m_answers; }
    /// Of all that an answer depends on.
    Fingerprint questionPrint() const;
    /// The node being inspected; -1 only while there is none at all.
    int node() const { return m_node; }

    void inspect(int node);
    void observe(int node, int state);
    /// It takes the place of the node's finding.
    void weigh(int node, const Result<std::vector<double>> &likelihood);
    void setFindings(Findings findings, Likelihoods likelihoods);
    void askWithCases(bool withCases);
    void adoptCases();
    void seekArcs();
    void clearFindings();
    void askAboutState(int state);

    bool edit(const QString &name, const NetworkEdit &change, const QString &mergeKey = {});
    /// For a dialog or a menu: edits that are refused if the network has changed since this call.
    std::function<void(const QString &, const NetworkEdit &)> editsOfThisNetwork();
    /// For an edit that can take long. `done` runs if it was made.
    void editInJob(const QString &name, const QString &title, NetworkEdit change,
                   std::function<void()> done = {});
    /// A node that is bound by its name keeps its column, unless the new name is another's.
    void rename(int node, const QString &name);
    /// Whether the data say which node is the outcome.
    bool outcomeIsBound() const;
    void makeOutcome(int node);

signals:
    /// The network, its binding, the question or the inspected node.
    void changed();
    void answered();
    /// Every node has got a position.
    void laidOut();
    /// For the page to show a node, and a row of its table unless that is -1.
    void placeWanted(int node, int row);

private:
    /// A position that the canvas gave, and the stored one that it replaces.
    struct Placing {
        std::optional<NodePosition> stored;
        NodePosition shown;
    };

    void show(std::shared_ptr<const Network> network);
    void carryOver(const Network &before);
    void placeNodes();
    void infer();
    void findIntervals(const std::shared_ptr<const GivenNetwork> &given);
    Fingerprint casesPrint() const;
    void findMismatches();

    Document &m_document;
    HintWatcher *m_hintWatcher;
    std::shared_ptr<const Network> m_stored;
    std::shared_ptr<const StudyData> m_data;
    /// The stored network with these positions. They enter the project with the next edit, so that merely
    /// looking at a project changes nothing.
    std::shared_ptr<const Network> m_shown = std::make_shared<Network>();
    std::map<std::string, Placing> m_placings;
    Fingerprint m_networkPrint;
    Fingerprint m_inferred;
    std::shared_ptr<const Network> m_updated;
    Fingerprint m_updatedFor;
    /// By name, so that they outlast edits.
    std::vector<std::pair<NamedArc, ProposedArc>> m_proposals;
    NetworkBinding m_binding;
    NetworkQuestion m_question;
    std::string m_askedState;
    Answers m_answers;
    int m_node = -1;
};

} // namespace hunch
