#include "ui/pages/network/question_panel.h"

#include "core/workflow/network/network_figures.h"
#include "ui/export/figure_card.h"

#include <QComboBox>

namespace hunch {

namespace {

struct FigureOfPlaces {
    Figure figure;
    std::vector<std::pair<int, int>> places;
};

Result<FigureOfPlaces> nextFindingsOf(const Study &study, const NetworkQuestion &question, const Task &task)
{
    HUNCH_TRY(const std::vector<FindingValue> values, findingsWorthMaking(study, question, task));
    if (values.empty())
        return fail("No further finding would tell anything about the outcome.");
    const auto [network, findings] = givenNetwork(study, question);
    FigureOfPlaces result{nextFindingFigure(network, findings, question.outcome, values)};
    for (const FindingValue &value : values)
        result.places.emplace_back(value.node, -1);
    return result;
}

Result<FigureOfPlaces> tornadoOf(const Study &study, const NetworkQuestion &question, const Task &task)
{
    const auto [network, findings] = givenNetwork(study, question);
    HUNCH_TRY(const Sensitivity rows,
              sensitivity(network, findings, question.outcome, question.state, tornadoRows, task));
    if (rows.rows.empty())
        return fail("With these findings, no uncertain row moves the outcome.");
    FigureOfPlaces result{tornadoFigure(network, findings, question.outcome, question.state, rows)};
    for (const RowSensitivity &row : rows.rows)
        result.places.emplace_back(row.node, row.row);
    return result;
}

void showNames(QComboBox &box, const std::vector<std::string> &names, int current)
{
    box.clear();
    box.addItems(toQtList(names));
    box.setCurrentIndex(current);
}

} // namespace

QuestionPanel::QuestionPanel(NetworkSession &session, Kind kind)
    : SessionPanel(session),
      m_kind(kind),
      m_outcome(makeComboBox(tr("Outcome"),
                             tr("The node that you want to know about. With data, it is the one bound to the "
                                "outcome's column."))),
      m_state(makeComboBox(tr("State of the outcome"), tr("The state whose probability is followed"))),
      m_figure(new FigureCard(session.document()))
{
    QHBoxLayout *choices = makeRow({makeLabel(tr("Outcome"), TextStyle::MutedLine)});
    for (QComboBox *box : {m_outcome, m_state})
        choices->addWidget(box, 1);
    m_outcome->setPlaceholderText(tr("Choose a node"));
    QVBoxLayout *column = makeColumn();
    column->addLayout(choices);
    column->addWidget(m_figure, 1);
    column->addWidget(makeLabel(kind == Kind::Sensitivity ? tr("Click a bar to go to its row.")
                                                          : tr("Click a bar to go to its node."),
                                TextStyle::Muted));
    setLayout(column);

    connect(m_outcome, &QComboBox::activated, &session, &NetworkSession::makeOutcome);
    connect(m_state, &QComboBox::activated, &session, &NetworkSession::askAboutState);
    connect(m_figure, &FigureCard::pointClicked, this, [this](int, int bar) {
        if (bar < std::ssize(m_places))
            emit m_session.placeWanted(m_places[bar].first, m_places[bar].second);
    });
}

void QuestionPanel::refresh()
{
    const Fingerprint question = m_session.questionPrint()
                                     .add(m_session.question().state)
                                     .add(m_session.document().study().data->fingerprint);
    if (!isVisible() || std::exchange(m_asked, question) == question)
        return;
    showChoices();
    ask();
}

void QuestionPanel::showChoices()
{
    const int outcome = m_session.question().outcome;
    const Network &network = m_session.network();
    showNames(*m_outcome, network.nodeNames(), outcome);
    showNames(*m_state, outcome < 0 ? std::vector<std::string>() : network.nodes[outcome].states,
              m_session.question().state);
    m_outcome->setEnabled(!m_session.outcomeIsBound());
    m_state->setEnabled(outcome >= 0);
}

void QuestionPanel::ask()
{
    const bool isTornado = m_kind == Kind::Sensitivity;
    const std::string id = isTornado ? "network-tornado" : "network-next";
    const NetworkQuestion &question = m_session.question();
    Jobs &jobs = m_session.document().jobs();
    m_places.clear();
    jobs.abandon(toQt(id));
    if (question.outcome < 0)
        return m_figure->setPlaceholder({}, tr("Choose the outcome first."));
    if (m_figure->figure().series.empty())
        m_figure->setPlaceholder({}, tr("Working it out…"));
    else
        m_figure->setOutOfDate(true);
    jobs.start(
        {toQt(id)}, this,
        [=, asked = m_session.askedStudy()](const Job &job) -> Result<FigureOfPlaces> {
            HUNCH_TRY(const Study study, asked(job.task));
            return (isTornado ? tornadoOf : nextFindingsOf)(study, question, job.task);
        },
        [this, recipe = questionRecipe(id, m_session.network(), question)](Result<FigureOfPlaces> result) {
            if (!result)
                return m_figure->setPlaceholder({}, toQt(result.error().message));
            m_places = std::move(result->places);
            m_figure->setOutOfDate(false);
            m_figure->setFigure(std::move(result->figure), recipe);
        });
}

} // namespace hunch
