#include "ui/pages/network/columns_panel.h"

#include "core/base/text.h"
#include "core/project/knowledge_edits.h"
#include "core/workflow/knowledge/importance_preview.h"
#include "core/workflow/network/network_tables.h"
#include "ui/export/table_card.h"

#include <ranges>
#include <set>

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>

namespace hunch {

ColumnsPanel::ColumnsPanel(NetworkSession &session)
    : SessionPanel(session),
      m_verdict(new Banner),
      m_unbound(new Card(tr("Which column does each node read?"))),
      m_bind(makeButton(
          tr("Bind"), tr("Bind all these nodes as chosen"), [this] { bindAsOffered(); },
          ButtonStyle::Primary)),
      m_choices(new QGridLayout),
      m_table(new TableCard(session.document())),
      m_importances(
          makeButton(tr("Set importances from the network"),
                     tr("Rank the columns by how much the network says that each tells about the outcome"),
                     [this] { setImportances(); }))
{
    QVBoxLayout *column = makeColumn({m_unbound, m_verdict});
    m_unbound->header()->addWidget(m_bind);
    m_unbound->body()->addLayout(m_choices);
    m_unbound->body()->addWidget(
        makeLabel(tr("For a column of numbers, type the cut points between the states, from the lowest up. "
                     "Left empty, they share the open cases equally."),
                  TextStyle::Muted));
    m_choices->setVerticalSpacing(4);
    m_choices->setColumnStretch(1, 6);
    m_choices->setColumnStretch(2, 5);
    column->addWidget(m_importances, 0, Qt::AlignLeft);
    column->addWidget(m_table, 1);
    column->addStretch();
    setLayout(column);
    connect(&session, &NetworkSession::answered, this, &ColumnsPanel::refresh);
    connect(m_table, &TableCard::rowChosen, this, [this](int row) {
        if (row >= 0 && row < m_session.network().nodeCount())
            emit m_session.placeWanted(row, -1);
    });
}

void ColumnsPanel::refresh()
{
    if (!isVisible())
        return;
    const Study &study = m_session.document().study();
    const Result<> ready = study.hasCases();
    // Until the nodes are bound, the mismatches would only say the same.
    const bool asks = !m_session.answers().unbound.empty();
    m_unbound->setVisible(asks);
    m_table->setVisible(ready && !asks);
    m_importances->setVisible(ready && !asks);
    if (!ready)
        return m_verdict->say(Tone::Neutral, tr("There are no columns to bind to."),
                              toQt(ready.error().message));

    const NetworkBinding &binding = m_session.binding();
    const std::vector<BindingMismatch> &mismatches = m_session.answers().mismatches;
    if (asks) {
        m_verdict->clear();
    } else if (mismatches.empty()) {
        m_verdict->say(Tone::Good, tr("The network fits the columns."),
                       tr("It reads %1.").arg(toQt(counted(std::ssize(binding.inputNodes()), "input"))));
    } else {
        constexpr std::size_t mostListed = 3;
        QString list;
        for (const BindingMismatch &mismatch : mismatches | std::views::take(mostListed))
            list += '\n' + toQt(mismatch.message);
        if (mismatches.size() > mostListed)
            list += tr("\nThe table has the others.");
        m_verdict->say(Tone::Warning, toQt(counted(std::ssize(mismatches), "mismatch", "mismatches")), list);
    }
    m_importances->setEnabled(m_session.outcomeIsBound());
    const Fingerprint shown = m_session.network()
                                  .fingerprint()
                                  .add(study.data->fingerprint)
                                  .add(mismatches.size())
                                  .add(m_session.answers().unbound.size());
    if (std::exchange(m_shown, shown) == shown)
        return;
    showUnbound();
    m_table->setTable(bindingTable(m_session.network(), binding, study.schema(), mismatches),
                      {"network-columns"});
}

void ColumnsPanel::showUnbound()
{
    constexpr std::size_t mostOffered = 20;
    m_offers.clear();
    while (const std::unique_ptr<QLayoutItem> item{m_choices->takeAt(0)}) {
        item->widget()->disconnect(this);
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    const QStringList columns =
        toQtList(freeColumnsOf(m_session.network(), m_session.document().study().schema()));
    for (const auto &[node, likelyColumn] : m_session.answers().unbound | std::views::take(mostOffered))
        addUnbound(node, likelyColumn, columns);
}

void ColumnsPanel::addUnbound(int node, const std::string &likelyColumn, QStringList columns)
{
    const Node &own = m_session.network().nodes[node];
    const QString name = toQt(own.name);
    if (!likelyColumn.empty() && !columns.contains(toQt(likelyColumn)))
        columns.prepend(toQt(likelyColumn));
    auto *choice = makeComboBox(tr("Column of %1").arg(name), tr("The likely column is chosen already."));
    choice->addItem(tr("None: an intermediate"), QString());
    for (const QString &column : std::as_const(columns))
        choice->addItem(column, column);
    choice->setCurrentIndex(choice->findData(toQt(likelyColumn)));
    auto *cutPoints =
        described(new QLineEdit, tr("Cut points of %1").arg(name),
                  tr("The values at which one state ends and the next begins, such as 35, 200"));
    cutPoints->setPlaceholderText(toQt(joinList(own.states, " < ")));
    const int row = int(m_offers.size());
    m_offers.push_back({node, choice, cutPoints});
    m_choices->addWidget(makeLabel(name), row, 0);
    m_choices->addWidget(choice, row, 1);
    m_choices->addWidget(cutPoints, row, 2);
    const auto askIfNeeded = [this, node, choice, cutPoints] {
        cutPoints->setVisible(lacksCutPoints(m_session.network().nodes[node],
                                             m_session.document().study().schema(),
                                             choice->currentData().toString().toStdString()));
    };
    askIfNeeded();
    connect(choice, &QComboBox::activated, this, askIfNeeded);
    choice->show();
    setTabOrder(row == 0 ? static_cast<QWidget *>(m_bind) : m_offers[row - 1].cutPoints, choice);
    setTabOrder(choice, cutPoints);
}

void ColumnsPanel::bindAsOffered()
{
    const bool bound = m_session.edit(tr("bind nodes"), [this](Network network) -> Result<Network> {
        std::set<std::string> taken;
        for (const auto &[node, choice, cutPoints] : m_offers) {
            const std::string column = choice->currentData().toString().toStdString();
            if (!column.empty() && !taken.insert(column).second)
                return fail("Two nodes cannot both read {}. Choose another column for one.", column);
            HUNCH_TRY(network,
                      withNodeBound(std::move(network), node, m_session.document().study().openCases(),
                                    column, cutPoints->text().toStdString()));
        }
        return network;
    });
    if (bound)
        m_importances->setFocus();
}

void ColumnsPanel::setImportances()
{
    Document &document = m_session.document();
    document.jobs().start(
        {"network/importances", tr("Ranking the columns")}, this,
        [study = document.study()](const Job &job) { return importancesOfNetwork(study, job.task); },
        [&document](const Result<Importances> &ranked) {
            const auto import = [&](Project project) -> Result<Project> {
                HUNCH_CHECK(ranked);
                return withImportancesImported(std::move(project), *ranked, ImportanceSource::Network);
            };
            if (document.edit(tr("set importances from the network"), import))
                document.say(tr("%1 set from the network; see the Importance page")
                                 .arg(toQt(counted(std::ssize(*ranked), "importance"))));
        });
}

} // namespace hunch
