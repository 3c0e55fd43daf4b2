#include "core/base/text.h"
#include "core/bayesnet/editing/placing.h"
#include "core/bayesnet/editing/statements.h"
#include "core/workflow/network/network_figures.h"
#include "ui/graph/network_canvas.h"
#include "ui/pages/author_picker.h"
#include "ui/pages/network/columns_panel.h"
#include "ui/pages/network/network_dialogs.h"
#include "ui/pages/network/network_exchange.h"
#include "ui/pages/network/network_session.h"
#include "ui/pages/network/node_finder.h"
#include "ui/pages/network/node_panel.h"
#include "ui/pages/network/question_panel.h"
#include "ui/pages/network/table_panel.h"
#include "ui/pages/page.h"
#include "ui/theme/theme.h"

#include <QMenu>
#include <QScrollArea>
#include <QSplitter>
#include <QStackedWidget>

namespace hunch {

namespace {

class NetworkPage : public Page
{
public:
    explicit NetworkPage(Document &document)
        : Page(document, tr("How do the findings depend on each other?"),
               tr("Drag from a node’s edge to draw an arc. Click a state to observe it.")),
          m_session(new NetworkSession(document, this)),
          m_canvas(new NetworkCanvas),
          m_answer(new Banner),
          m_notices(new Banner),
          m_tabs(new Chips),
          m_panels(new QStackedWidget),
          m_table(new TablePanel(*m_session)),
          m_finder(new NodeFinder(this))
    {
        fillToolbar();
        m_notices->actionRow()->addWidget(makeButton(
            tr("Dismiss"), tr("Hide this notice"), [this] { m_notices->clear(); }, ButtonStyle::Link));
        auto *splitter = new QSplitter;
        splitter->setChildrenCollapsible(false);
        splitter->setHandleWidth(spacing::gap);
        splitter->addWidget(makeCanvasSide());
        splitter->addWidget(makeInspector());
        splitter->setStretchFactor(0, 1);
        splitter->setSizes({600, 450});
        body()->addWidget(m_notices);
        body()->addWidget(splitter, 1);
        connectCanvas();
        connect(m_session, &NetworkSession::changed, this, &NetworkPage::showNetwork);
        connect(m_session, &NetworkSession::answered, this, &NetworkPage::showAnswers);
        connect(m_session, &NetworkSession::laidOut, m_canvas, &NetworkCanvas::fit);
        connect(m_session, &NetworkSession::placeWanted, this, &NetworkPage::goToPlace);
    }

    void reveal(const QString &item) override
    {
        const std::optional<int> node = network().findNode(item.toStdString());
        if (!node)
            return;
        const std::vector<NetworkHint> &hints = m_session->answers().hints;
        const auto hint = std::ranges::find(hints, *node, &NetworkHint::node);
        showTab(TableTab);
        goToPlace(*node, hint == hints.end() ? -1 : hint->row);
    }

protected:
    void refresh() override { m_session->follow(); }

private:
    enum Tab { TableTab, NodeTab, NextFindingTab, SensitivityTab, ColumnsTab };

    const Network &network() const { return m_session->network(); }

    void fillToolbar()
    {
        const ExchangeListener told = [this](const QString &done, const Notices &notices) {
            document().say(done);
            m_notices->say(Tone::Neutral, notices.empty() ? QString() : done, toQt(joinList(notices, " ")));
        };
        toolbar()->addWidget(makeAuthorPicker(document()));
        toolbar()->addWidget(makeButton(tr("Add node"),
                                        tr("Add a node. A double-click on the canvas, or N, does so too."),
                                        [this] { m_canvas->addNode(); }));
        m_fromColumns = makeButton(
            tr("Add from columns…"), tr("Add nodes with the states of the data's columns"), [this] {
                const QPointF centre = m_canvas->centreOfSight();
                askForColumns(*m_session, this, {centre.x(), centre.y()}, [this] { m_canvas->fit(); });
            });
        toolbar()->addWidget(m_fromColumns);
        addViewTools();
        m_clearFindings =
            makeButton(tr("Clear findings"), tr("Observe nothing"), [this] { m_session->clearFindings(); });
        toolbar()->addWidget(m_clearFindings);
        toolbar()->addWidget(makeButton(
            tr("Import…"), tr("Read a network from GeNIe, Netica, Hugin, bnlearn, Weka or JavaBayes"),
            [this, told] { importNetwork(*m_session, this, told); }));
        addNodeTool(makeMenuButton(
            tr("Export"), tr("Save the network for another tool, its picture, or cases drawn from it"),
            [this, told](QMenu &menu) { fillExportMenu(menu, *m_session, this, told); }));
        addNodeTool(makeMenuButton(
            tr("More"), tr("What can be done to the selection, with its keys, and to the whole network"),
            [this](QMenu &menu) { fillMoreMenu(menu); }));
        addNodeTool(m_finder);
        connect(m_finder, &NodeFinder::found, this, [this](int node) {
            goToPlace(node, -1);
            m_canvas->setFocus();
        });
        connect(m_finder, &NodeFinder::missed, &document(), &Document::say);
    }

    /// A tool that has no use until there is a node.
    void addNodeTool(QWidget *tool)
    {
        toolbar()->addWidget(tool);
        m_needNodes.append(tool);
    }

    void addViewTools()
    {
        const QString help = tr("Ctrl with the wheel zooms too. To move the picture, turn the wheel, or drag "
                                "with the middle button or with Space held.");
        addNodeTool(
            makeButton(tr("Arrange"), tr("Lay the nodes out in layers, parents above children"), [this] {
                m_session->editInJob(tr("arrange"), tr("Arranging"), arranged, [this] { m_canvas->fit(); });
            }));
        addNodeTool(makeButton(tr("Fit"), tr("Show the whole network (F)"), [this] { m_canvas->fit(); }));
        addNodeTool(described(makeButton("−", {}, [this] { m_canvas->zoomOut(); }), tr("Zoom out"),
                              tr("Zoom out (−). ") + help));
        addNodeTool(described(makeButton("+", {}, [this] { m_canvas->zoomIn(); }), tr("Zoom in"),
                              tr("Zoom in (+). ") + help));
    }

    void fillMoreMenu(QMenu &menu)
    {
        m_canvas->fillMenu(menu);
        menu.addSeparator();
        menu.addAction(tr("Go to the next row to fill in"), this, &NetworkPage::goToUnfilledRow)
            ->setEnabled(unfilledRowCount() > 0);
        if (std::ranges::any_of(network().nodes, &Node::confidenceAssumed))
            menu.addAction(tr("State the network's confidence…"), this,
                           [this] { askForMissingConfidence(*m_session, this); });
        menu.addAction(tr("Scale the network's confidence…"), this,
                       [this] { askToScaleConfidence(*m_session, this, std::nullopt); });
    }

    QWidget *makeCanvasSide()
    {
        auto *card = new Card;
        card->body()->setContentsMargins(4, 4, 4, 4);
        card->body()->addWidget(m_canvas);
        m_makeOutcome = makeButton({}, tr("Follow this node's probability as you observe the others"),
                                   [this] { m_session->makeOutcome(m_session->node()); });
        m_answer->actionRow()->addWidget(m_makeOutcome);
        m_nextHint = makeButton(
            {}, tr("Go to the next place where the open cases contradict the network"),
            [this] { goToNextHint(); }, ButtonStyle::Link);
        m_answer->actionRow()->addWidget(m_nextHint);
        QVBoxLayout *column = makeColumn();
        column->addWidget(card, 1);
        // Below the canvas, so that a longer answer does not move the nodes under the pointer.
        column->addWidget(m_answer);
        auto *side = new QWidget;
        side->setLayout(column);
        side->setMinimumWidth(280);
        return side;
    }

    QWidget *makeInspector()
    {
        const auto add = [this](const QString &title, const QString &tip, QWidget *panel) {
            m_tabs->add(title, tip);
            auto *scroller = new QScrollArea;
            if (!panel->property("look").isValid())
                panel->setProperty("look", "clear");
            scroller->setWidget(panel);
            scroller->setWidgetResizable(true);
            scroller->setFocusPolicy(Qt::NoFocus);
            scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
            m_panels->addWidget(scroller);
        };
        add(tr("Table"), tr("How the selected node depends on its parents"), m_table);
        add(tr("Node"), tr("The selected node's name, states, column and source"), new NodePanel(*m_session));
        add(tr("Next finding"), tr("Which finding would tell most about the outcome"),
            new QuestionPanel(*m_session, QuestionPanel::Kind::NextFinding));
        add(tr("Sensitivity"), tr("The table rows on which the outcome's probability depends most"),
            new QuestionPanel(*m_session, QuestionPanel::Kind::Sensitivity));
        add(tr("Columns"), tr("How the nodes read the data, and where they cannot"),
            new ColumnsPanel(*m_session));
        connect(m_tabs, &Chips::chosen, m_panels, &QStackedWidget::setCurrentIndex);
        connect(m_table, &TablePanel::detailsWanted, this, [this] { showTab(NodeTab); });
        QVBoxLayout *column = makeColumn({m_tabs});
        column->setSpacing(spacing::tight);
        column->addWidget(m_panels, 1);
        column->addWidget(m_firstSteps = new EmptyState, 1);
        m_firstSteps->say(
            tr("Draw what you know"),
            tr("Add a node for the outcome and for each finding. Draw arcs from causes to their effects. "
               "Then say, for each node, how many of some imagined cases would have each state."));
        auto *inspector = new QWidget;
        inspector->setLayout(column);
        inspector->setMinimumWidth(420);
        return inspector;
    }

    void connectCanvas()
    {
        connect(m_canvas, &NetworkCanvas::editWanted, m_session, &NetworkSession::edit);
        connect(m_canvas, &NetworkCanvas::renameWanted, m_session, &NetworkSession::rename);
        connect(m_canvas, &NetworkCanvas::findingWanted, m_session, &NetworkSession::observe);
        connect(m_canvas, &NetworkCanvas::nodeChosen, m_session, &NetworkSession::inspect);
        connect(m_canvas, &NetworkCanvas::advised, &document(), &Document::say);
        connect(m_canvas, &NetworkCanvas::tableWanted, this, [this] {
            showTab(TableTab);
            m_table->focusRow(-1);
        });
        connect(m_table, &TablePanel::left, m_canvas, qOverload<>(&QWidget::setFocus));
    }

    void showTab(Tab tab)
    {
        m_tabs->setCurrent(tab);
        m_panels->setCurrentIndex(tab);
    }

    void goToPlace(int node, int row)
    {
        m_canvas->reveal(node);
        m_session->inspect(node);
        if (row >= 0) {
            showTab(TableTab);
            m_table->focusRow(row);
        }
    }

    long unfilledRowCount() const
    {
        long count = 0;
        for (const Node &node : network().nodes)
            count += std::ssize(node.unfilledRows);
        return count;
    }

    void goToUnfilledRow()
    {
        for (int step = 0; step < network().nodeCount(); ++step) {
            const int node = (m_session->node() + step) % network().nodeCount();
            if (!network().nodes[node].unfilledRows.empty())
                return goToPlace(node, network().nodes[node].unfilledRows.front());
        }
    }

    void goToNextHint()
    {
        const std::vector<NetworkHint> &hints = m_session->answers().hints;
        const NetworkHint hint = hints[m_hintsVisited++ % hints.size()];
        showTab(TableTab);
        goToPlace(hint.node, hint.row);
    }

    void showNetwork()
    {
        const bool hasNodes = !network().nodes.empty();
        for (QWidget *tool : std::as_const(m_needNodes))
            tool->setEnabled(hasNodes);
        m_tabs->setVisible(hasNodes);
        m_panels->setVisible(hasNodes);
        m_firstSteps->setVisible(!hasNodes);
        m_fromColumns->setEnabled(document().study().hasCases().has_value());
        m_clearFindings->setEnabled(!describeFindings(network(), m_session->question().findings).empty());
        m_finder->setNames(network().nodeNames());
        showAnswers();
    }

    void showAnswers()
    {
        const NetworkSession::Answers &answers = m_session->answers();
        CanvasContents contents{.network = m_session->sharedNetwork(),
                                .findings = m_session->question().findings,
                                .beliefs = answers.beliefs};
        for (const NodeBinding &bound : m_session->binding().nodes)
            contents.roles.push_back(bound.role);
        // A network that has nothing to do with the data would be all warnings.
        for (const BindingMismatch &mismatch : answers.mismatches) {
            if (mismatch.node >= 0 && m_session->outcomeIsBound())
                contents.nodeWarnings[mismatch.node] = toQt(mismatch.message);
        }
        for (const NetworkHint &hint : answers.hints)
            (hint.arc ? contents.arcWarnings[*hint.arc] : contents.nodeWarnings[hint.node]) = hint.text();
        m_canvas->setContents(std::move(contents));
        m_tabs->button(ColumnsTab)
            ->setText(answers.mismatches.empty() ? tr("Columns")
                                                 : tr("Columns (%1)").arg(answers.mismatches.size()));
        sayAnswer();
    }

    void sayAnswer()
    {
        const auto &[findings, outcome, state] = m_session->question();
        const NetworkSession::Answers &answers = m_session->answers();
        m_nextHint->setText(toQt(counted(std::ssize(answers.hints), "hint")));
        m_nextHint->setVisible(!answers.hints.empty());
        m_makeOutcome->setVisible(outcome < 0 && !answers.problem);
        if (network().nodes.empty())
            return m_answer->clear();
        if (answers.problem)
            return m_answer->say(Tone::Warning, tr("No probabilities."), toQt(answers.problem->message));
        if (outcome < 0) {
            const QString name =
                fontMetrics().elidedText(toQt(network().nodes[m_session->node()].name), Qt::ElideRight, 120);
            m_makeOutcome->setText(withoutMnemonic(tr("Make %1 the outcome").arg(name)));
            return m_answer->say(Tone::Neutral, tr("Which node do you want to know about?"));
        }
        const bool known = !answers.beliefs.empty() && !answers.beliefs[outcome].empty();
        QStringList rest;
        if (!answers.intervals.empty())
            rest << tr("95% interval %1 to %2")
                        .arg(toQt(plainPercent(answers.intervals[state].low)),
                             toQt(plainPercent(answers.intervals[state].high)));
        else if (std::ranges::any_of(network().nodes, &Node::confidenceAssumed))
            rest << tr("no interval until you state a confidence, under More");
        const long observed = std::ssize(findings) - std::ranges::count(findings, unknownState);
        rest << (observed == 0 ? tr("no findings") : toQt(counted(observed, "finding")));
        if (unfilledRowCount() > 0)
            rest << toQt(counted(unfilledRowCount(), "row")) + tr(" to fill in");
        m_answer->say(Tone::Neutral,
                      toQt(describeState(network().nodes[outcome], state) + ": " +
                           (known ? plainPercent(answers.beliefs[outcome][state]) : "…")),
                      "· " + rest.join(" · "));
    }

    NetworkSession *m_session;
    NetworkCanvas *m_canvas;
    Banner *m_answer;
    Banner *m_notices;
    Chips *m_tabs;
    QStackedWidget *m_panels;
    TablePanel *m_table;
    NodeFinder *m_finder;
    EmptyState *m_firstSteps = nullptr;
    QPushButton *m_fromColumns = nullptr;
    QPushButton *m_clearFindings = nullptr;
    QPushButton *m_makeOutcome = nullptr;
    QPushButton *m_nextHint = nullptr;
    std::size_t m_hintsVisited = 0;
    QList<QWidget *> m_needNodes;
};

} // namespace

PageEntry networkPage()
{
    return {.id = "network",
            .title = QObject::tr("Network"),
            .section = "What you know",
            .tip = QObject::tr("Draw how the findings depend on each other, and say how sure you are"),
            .make = [](Document &document) { return new NetworkPage(document); },
            .badge =
                [](const Study &study) {
                    const int nodes = study.project.knowledge.edited<Network>()->nodeCount();
                    return nodes == 0 ? QString() : toQt(counted(nodes, "node"));
                }};
}

} // namespace hunch
