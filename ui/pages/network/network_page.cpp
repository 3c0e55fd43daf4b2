#include "core/base/text.h"
#include "core/bayesnet/editing/placing.h"
#include "core/bayesnet/editing/statements.h"
#include "core/workflow/network/network_figures.h"
#include "ui/controls/flow_layout.h"
#include "ui/graph/network_canvas.h"
#include "ui/pages/author_picker.h"
#include "ui/pages/network/columns_panel.h"
#include "ui/pages/network/network_dialogs.h"
#include "ui/pages/network/network_exchange.h"
#include "ui/pages/network/network_session.h"
#include "ui/pages/network/node_finder.h"
#include "ui/pages/network/node_panel.h"
#include "ui/pages/network/panels/cases_switch.h"
#include "ui/pages/network/panels/findings_panel.h"
#include "ui/pages/network/panels/node_list.h"
#include "ui/pages/network/panels/structure_panel.h"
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
          m_list(new NodeList(*m_session)),
          m_finder(new NodeFinder(this))
    {
        fillToolbar();
        m_notices->actionRow()->addWidget(makeButton(
            tr("Dismiss"), tr("Hide this notice"), [this] { m_notices->clear(); }, ButtonStyle::Link));
        auto *splitter = new QSplitter;
        splitter->setChildrenCollapsible(false);
        splitter->setHandleWidth(spacing::gap);
        splitter->addWidget(m_canvasSide = makeCanvasSide());
        splitter->addWidget(m_inspector = makeInspector());
        splitter->setStretchFactor(0, 1);
        splitter->setSizes({600, 520});
        body()->addWidget(m_notices);
        body()->addWidget(splitter, 1);
        makePanel(TableTab);
        connectCanvas();
        connect(m_session, &NetworkSession::changed, this, &NetworkPage::showNetwork);
        connect(m_session, &NetworkSession::answered, this, &NetworkPage::showAnswers);
        connect(m_session, &NetworkSession::laidOut, this, &NetworkPage::showWhole);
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

    void showEvent(QShowEvent *event) override
    {
        Page::showEvent(event);
        if (network().nodes.empty())
            m_canvas->setFocus();
    }

private:
    enum Tab { TableTab, NodeTab, FindingsTab, NextFindingTab, SensitivityTab, StructureTab, ColumnsTab };
    enum class Filling { Both, Canvas, Inspector };
    using PanelMaker = std::function<QWidget *()>;

    const Network &network() const { return m_session->network(); }

    void fillToolbar()
    {
        const ExchangeListener told = [this](const QString &done, const Notices &notices) {
            document().say(done);
            m_notices->say(Tone::Neutral, notices.empty() ? QString() : done, toQt(joinList(notices, " ")));
        };
        toolbar()->addWidget(new AuthorPicker(document(), "network"));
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

    void fillPageWith(Filling filling)
    {
        m_canvasSide->setVisible(filling != Filling::Inspector);
        m_inspector->setVisible(filling != Filling::Canvas);
        m_table->setWide(filling == Filling::Inspector);
        m_widenCanvas->setText(filling == Filling::Canvas ? tr("Show the tables") : tr("Widen"));
        m_widenInspector->setText(filling == Filling::Inspector ? tr("Show the canvas")
                                                                : tr("Fill the page"));
    }

    /// A large network needs the whole page for its names to be read.
    void showWhole()
    {
        constexpr int mostNodesBesideTables = 40;
        if (network().nodeCount() > mostNodesBesideTables)
            fillPageWith(Filling::Canvas);
        m_canvas->fit();
    }

    QLayout *makeViewRow()
    {
        const auto makeSwitch = [](const QString &text, const QString &tip,
                                   const std::function<void()> &pressed) {
            QPushButton *button = makeButton(text, tip, pressed);
            button->setCheckable(true);
            return button;
        };
        m_namesOnly =
            makeSwitch(tr("Names only"), tr("Large names in place of the bars"), [this] { showAnswers(); });
        m_widenCanvas =
            makeButton(tr("Widen"), tr("Give the canvas the whole page, or share it again"),
                       [this] { fillPageWith(m_inspector->isVisible() ? Filling::Canvas : Filling::Both); });
        QPushButton *list = makeSwitch(tr("List"), tr("The nodes by name"),
                                       [this] { m_list->setVisible(m_list->isHidden()); });
        m_needNodes << list << m_namesOnly << m_widenCanvas;
        auto *row = new FlowLayout;
        for (QWidget *tool : QList<QWidget *>{new CasesSwitch(*m_session), list, m_namesOnly, m_widenCanvas})
            row->addWidget(tool);
        return row;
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
        card->body()->setSpacing(2);
        card->body()->addLayout(makeViewRow());
        card->body()->addLayout(makeRow({m_list, m_canvas}), 1);
        m_list->hide();
        m_unbound = makeButton(
            {}, tr("Bind them to columns, or confirm that they are intermediates"),
            [this] { showTab(ColumnsTab); }, ButtonStyle::Link);
        m_answer->actionRow()->addWidget(m_unbound);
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
        return widgetWith(column);
    }

    QWidget *makeInspector()
    {
        const auto add = [this](const QString &title, const QString &tip, const PanelMaker &make) {
            m_tabs->button(m_tabs->add(title, tip))->setProperty("look", "narrow");
            auto *scroller = new QScrollArea;
            scroller->setWidgetResizable(true);
            scroller->setFocusPolicy(Qt::NoFocus);
            scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
            m_panels->addWidget(scroller);
            m_panelMakers.push_back(make);
        };
        add(tr("Table"), tr("How the selected node depends on its parents"), [this] { return m_table; });
        add(tr("Node"), tr("The selected node's name, states, column and source"),
            [this] { return new NodePanel(*m_session); });
        add(tr("Findings"), tr("Those in force, uncertain ones, scenarios and the most probable explanation"),
            [this] { return m_findings = new FindingsPanel(*m_session); });
        add(tr("Next finding"), tr("Which finding would tell most about the outcome"),
            [this] { return new QuestionPanel(*m_session, QuestionPanel::Kind::NextFinding); });
        add(tr("Sensitivity"), tr("The table rows on which the outcome's probability depends most"),
            [this] { return new QuestionPanel(*m_session, QuestionPanel::Kind::Sensitivity); });
        add(tr("Structure"), tr("Arcs that the cases propose, within your constraints"),
            [this] { return new StructurePanel(*m_session); });
        add(tr("Columns"), tr("How the nodes read the data, and where they cannot"),
            [this] { return new ColumnsPanel(*m_session); });
        connect(m_tabs, &Chips::chosen, this, [this](int tab) { showTab(Tab(tab)); });
        connect(m_table, &TablePanel::detailsWanted, this, [this] { showTab(NodeTab); });
        m_widenInspector = makeButton(
            tr("Fill the page"), tr("Give the table the whole page, or share it again"),
            [this] { fillPageWith(m_canvasSide->isVisible() ? Filling::Inspector : Filling::Both); },
            ButtonStyle::Link);
        m_table->addTool(m_widenInspector);
        QVBoxLayout *column = makeColumn({m_tabs});
        column->setSpacing(spacing::tight);
        column->addWidget(m_panels, 1);
        column->addWidget(m_firstSteps = new EmptyState, 1);
        m_firstSteps->say(
            tr("Draw what you know"),
            tr("Add a node for the outcome and for each finding. Draw arcs from causes to their effects. "
               "Then say, for each node, how many of some imagined cases would have each state."));
        QWidget *inspector = widgetWith(column);
        inspector->setMinimumWidth(400);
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
        connect(m_canvas, &NetworkCanvas::likelihoodWanted, m_session, &NetworkSession::weigh);
        connect(m_canvas, &NetworkCanvas::uncertainFindingWanted, this, [this] {
            showTab(FindingsTab);
            m_findings->focusUncertainFinding();
        });
        connect(m_table, &TablePanel::left, this, [this] {
            fillPageWith(Filling::Both);
            m_canvas->setFocus();
        });
    }

    /// Not before it is wanted: Qt styles a widget again whenever one around it gets a parent.
    void makePanel(Tab tab)
    {
        auto *scroller = static_cast<QScrollArea *>(m_panels->widget(tab));
        if (scroller->widget())
            return;
        QWidget *panel = m_panelMakers[tab]();
        if (!panel->property("look").isValid())
            panel->setProperty("look", "clear");
        scroller->setWidget(panel);
    }

    void showTab(Tab tab)
    {
        makePanel(tab);
        if (m_inspector->isHidden() || tab != TableTab)
            fillPageWith(Filling::Both);
        m_tabs->setCurrent(tab);
        const bool hadProposals = m_panels->currentIndex() == StructureTab;
        m_panels->setCurrentIndex(tab);
        if (hadProposals != (tab == StructureTab))
            showAnswers();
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
        if (!hasNodes)
            fillPageWith(Filling::Both);
        m_tabs->setVisible(hasNodes);
        m_panels->setVisible(hasNodes);
        m_firstSteps->setVisible(!hasNodes);
        m_fromColumns->setEnabled(document().study().hasCases().has_value());
        m_clearFindings->setEnabled(!m_session->question().likelihoods.empty() ||
                                    !describeFindings(network(), m_session->question().findings).empty());
        m_finder->setNames(network().nodeNames());
        const auto hasLikelyColumn = [](const UnboundNode &node) { return !node.likelyColumn.empty(); };
        if (std::exchange(m_data, document().study().data) != document().study().data &&
            std::ranges::any_of(m_session->answers().unbound, hasLikelyColumn))
            showTab(ColumnsTab);
        showAnswers();
    }

    void showAnswers()
    {
        const NetworkSession::Answers &answers = m_session->answers();
        CanvasContents contents{.network = m_session->sharedNetwork(),
                                .findings = m_session->question().findings,
                                .likelihoods = m_session->question().likelihoods,
                                .beliefs = answers.beliefs,
                                .withCases = m_session->question().withCases,
                                .namesOnly = m_namesOnly->isChecked()};
        if (m_tabs->current() == StructureTab) {
            for (const ProposedArc &proposal : m_session->proposals())
                contents.proposedArcs[proposal.arc] = proposal.support;
        }
        for (const auto &[node, column] : answers.unbound) {
            if (!column.empty())
                contents.nodeWarnings[node] =
                    tr("It does not read %1 yet. Bind it under Columns.").arg(toQt(column));
        }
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
        const std::size_t open = answers.unbound.empty() ? answers.mismatches.size() : answers.unbound.size();
        m_tabs->button(ColumnsTab)->setText(open == 0 ? tr("Columns") : tr("Columns (%1)").arg(open));
        sayAnswer();
    }

    void sayAnswer()
    {
        const auto &[findings, outcome, state, likelihoods, withCases] = m_session->question();
        const NetworkSession::Answers &answers = m_session->answers();
        m_nextHint->setText(toQt(counted(std::ssize(answers.hints), "hint")));
        m_nextHint->setVisible(!answers.hints.empty());
        m_unbound->setText(tr("%1 to bind").arg(answers.unbound.size()));
        m_unbound->setVisible(!answers.unbound.empty());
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
        const long observed =
            std::ssize(findings) - std::ranges::count(findings, unknownState) + std::ssize(likelihoods);
        if (withCases)
            rest << tr("with the cases");
        rest << (observed == 0 ? tr("no findings") : toQt(counted(observed, "finding")));
        if (unfilledRowCount() > 0 && !withCases)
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
    std::vector<PanelMaker> m_panelMakers;
    FindingsPanel *m_findings = nullptr;
    NodeList *m_list;
    NodeFinder *m_finder;
    QWidget *m_canvasSide = nullptr;
    QWidget *m_inspector = nullptr;
    QPushButton *m_namesOnly = nullptr;
    QPushButton *m_widenCanvas = nullptr;
    QPushButton *m_widenInspector = nullptr;
    QPushButton *m_unbound = nullptr;
    EmptyState *m_firstSteps = nullptr;
    QPushButton *m_fromColumns = nullptr;
    QPushButton *m_clearFindings = nullptr;
    QPushButton *m_makeOutcome = nullptr;
    QPushButton *m_nextHint = nullptr;
    std::size_t m_hintsVisited = 0;
    /// Those last shown, so that new data lead to the nodes that they leave unbound.
    std::shared_ptr<const StudyData> m_data;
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
