#include "ui/pages/network/panels/findings_panel.h"

#include "core/base/text.h"
#include "core/workflow/network/network_tables.h"
#include "ui/controls/dialogs.h"
#include "ui/export/table_card.h"

#include <QLineEdit>
#include <QListWidget>
#include <QMenu>

namespace hunch {

FindingsPanel::FindingsPanel(NetworkSession &session)
    : SessionPanel(session),
      m_list(
          described(new QListWidget, tr("Findings in force"), tr("Click a state on the canvas to add one."))),
      m_prompt(makeLabel({}, TextStyle::Muted)),
      m_uncertain(described(new QLineEdit, tr("Uncertain or negative finding"),
                            tr("What your observation alone says of the selected node. The network weighs it "
                               "with all else that it knows, so the bar may differ."))),
      m_takeBack(makeButton(
          tr("Take back"), tr("Withdraw the chosen finding"),
          [this] {
              m_session.observe(m_list->item(std::max(m_list->currentRow(), 0))->data(Qt::UserRole).toInt(),
                                unknownState);
          })),
      m_views(new Chips),
      m_problem(makeLabel({}, TextStyle::Muted)),
      m_table(new TableCard(session.document()))
{
    m_list->setFixedHeight(76);
    QPushButton *save =
        makeButton(tr("Save as scenario…"), tr("Keep these findings in the project, under a name"), [this] {
            askText(this, tr("Save the findings"), tr("The scenario's name:"), {},
                    [this](const QString &name) { saveScenario(name); });
        });
    m_views->add(tr("Side by side"), tr("Every probability under each saved scenario"));
    m_views->add(tr("Most probable explanation"),
                 tr("The likeliest combination of all states, given the findings"));
    auto *card = new Card;
    card->body()->setSpacing(6);
    card->body()->addWidget(m_list);
    card->body()->addLayout(
        makeRow({m_takeBack, save,
                 makeMenuButton(tr("Scenarios"), tr("Enter a saved scenario's findings, or delete it"),
                                [this](QMenu &menu) { fillScenarioMenu(menu); })}));
    card->body()->addLayout(makeRow({m_prompt, m_uncertain}));
    QVBoxLayout *column = makeColumn({card, m_views});
    column->setSpacing(6);
    column->addWidget(m_problem, 1, Qt::AlignTop);
    column->addWidget(m_table, 1);
    setLayout(column);
    connect(m_views, &Chips::chosen, this, &FindingsPanel::showTable);
    connect(m_uncertain, &QLineEdit::returnPressed, this, [this] {
        const int node = m_session.node();
        if (m_uncertain->text().trimmed().isEmpty())
            m_session.observe(node, unknownState);
        else
            m_session.weigh(node, parseTypedLikelihood(m_session.network().nodes[node],
                                                       m_uncertain->text().toStdString()));
    });
}

void FindingsPanel::focusUncertainFinding()
{
    m_uncertain->setFocus();
    m_uncertain->selectAll();
}

void FindingsPanel::refresh()
{
    if (!isVisible() || m_session.node() < 0)
        return;
    const Network &network = m_session.network();
    const NetworkQuestion &question = m_session.question();
    const auto uncertain = [&](int node) {
        return question.likelihoods.contains(node)
                   ? describeLikelihood(network.nodes[node], question.likelihoods.at(node))
                   : "";
    };
    m_list->clear();
    for (int node = 0; node < network.nodeCount(); ++node) {
        const int state = question.findings[node];
        if (state == unknownState && !question.likelihoods.contains(node))
            continue;
        const std::string text = state == unknownState ? network.nodes[node].name + ": " + uncertain(node)
                                                       : describeState(network.nodes[node], state);
        (new QListWidgetItem(toQt(text), m_list))->setData(Qt::UserRole, node);
    }
    m_takeBack->setEnabled(m_list->count() > 0);
    if (m_list->count() == 0)
        (new QListWidgetItem(tr("No findings. Click a state on the canvas."), m_list))
            ->setFlags(Qt::NoItemFlags);
    const Node &node = network.nodes[m_session.node()];
    m_prompt->setText(tr("Unsure of %1?").arg(toQt(node.name)));
    m_uncertain->setPlaceholderText(
        tr("70% %1, or: not %2").arg(toQt(node.states.back()), toQt(node.states.front())));
    m_uncertain->setText(toQt(uncertain(m_session.node())));
    showTable();
}

void FindingsPanel::showTable()
{
    const bool explains = m_views->current() == 1;
    Fingerprint asked = m_session.questionPrint().add(explains);
    for (const Scenario &scenario : m_session.network().scenarios) {
        asked.add(scenario.name);
        for (const auto &[node, weights] : scenario.findings) {
            for (const auto &[state, weight] : weights)
                asked.add(node).add(state).add(weight);
        }
    }
    if (std::exchange(m_asked, asked) == asked)
        return;
    m_table->setOutOfDate(true);
    const NetworkQuestion &question = m_session.question();
    m_session.document().jobs().start(
        {"network/findings"}, this,
        [explains, question, studyOf = m_session.askedStudy()](const Job &job) -> Result<Table> {
            HUNCH_TRY(const Study study, studyOf(job.task));
            return explains ? explanationTable(givenNetwork(study, question), job.task)
                            : scenarioTable(*study.project.knowledge.edited<Network>(), question.outcome,
                                            job.task);
        },
        [this, recipe = explains
                            ? FigureRecipe()
                            : questionRecipe("network-scenarios", m_session.network(),
                                             {.withCases = question.withCases})](const Result<Table> &table) {
            m_problem->setText(table ? QString() : toQt(table.error().message));
            m_problem->setVisible(!table);
            m_table->setVisible(table.has_value());
            m_table->setOutOfDate(false);
            if (table)
                m_table->setTable(*table, recipe);
        });
}

void FindingsPanel::saveScenario(const QString &name)
{
    m_session.edit(tr("save scenario"), [&](Network network) -> Result<Network> {
        Scenario scenario =
            scenarioOf(network, m_session.question().findings, m_session.question().likelihoods);
        scenario.name = name.trimmed().toStdString();
        if (scenario.name.empty())
            return fail("A scenario needs a name.");
        const auto same = std::ranges::find(network.scenarios, scenario.name, &Scenario::name);
        (same == network.scenarios.end() ? network.scenarios.emplace_back() : *same) = std::move(scenario);
        return network;
    });
}

void FindingsPanel::fillScenarioMenu(QMenu &menu)
{
    for (const Scenario &scenario : m_session.network().scenarios) {
        menu.addAction(withoutMnemonic(toQt(scenario.name)), this, [this, scenario] {
            if (const auto found = findingsOfScenario(m_session.network(), scenario))
                m_session.setFindings(found->first, found->second);
            else
                m_session.document().complain(found.error());
        });
    }
    menu.addSeparator();
    QMenu *removal = menu.addMenu(tr("Delete"));
    removal->setEnabled(!m_session.network().scenarios.empty());
    for (const Scenario &scenario : m_session.network().scenarios) {
        removal->addAction(withoutMnemonic(toQt(scenario.name)), this, [this, scenario] {
            m_session.edit(tr("delete scenario"), [&](Network network) {
                std::erase(network.scenarios, scenario);
                return network;
            });
        });
    }
}

} // namespace hunch
