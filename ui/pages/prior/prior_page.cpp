#include "core/workflow/prior/prior_figures.h"
#include "ui/controls/settings_form.h"
#include "ui/pages/page.h"
#include "ui/pages/prior/prior_cards.h"
#include "ui/theme/theme.h"

#include <QEvent>
#include <QMenu>

namespace hunch {

namespace {

constexpr int leastChartHeight = 280;

std::vector<Experiment> priorExperiments(const Project &project)
{
    std::vector<Experiment> experiments = project.experiments;
    std::erase_if(experiments, [](const Experiment &experiment) { return experiment.kind != priorKind; });
    return experiments;
}

class PriorPage : public Page
{
public:
    explicit PriorPage(Document &document)
        : Page(document, tr("Turn your network into a prior for a neural network")),
          m_banner(new Banner),
          m_answers(new PriorAnswersCard(document)),
          m_space(new WeightSpaceCard(document, [this](PriorPart part) { m_answers->showPart(part); })),
          m_alignments(new AlignmentRow(document))
    {
        fillToolbar();
        QHBoxLayout *charts = makeRow();
        for (const auto &[card, stretch] : {std::pair<QWidget *, int>(m_space, 6), {m_answers, 5}}) {
            card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
            card->setMinimumHeight(leastChartHeight);
            charts->addWidget(card, stretch);
        }
        m_alignments->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
        body()->addWidget(m_banner);
        body()->addLayout(charts, 5);
        body()->addWidget(m_alignments, 2);
    }

protected:
    void refresh() override
    {
        const Study &study = document().study();
        if (!showIfCases() || !showIfNetworkServes())
            return;
        const bool hasExperiments = !priorExperiments(study.project).empty();
        m_experiments->setVisible(hasExperiments);
        if (m_prior.isRunning())
            return;
        // After a stop, what was finished stays on show.
        const auto [review, outOfDate, isPartial] = m_prior.shown();
        showReview(review && !review->growing ? review : nullptr, outOfDate);
        // A project that was made to show a prior shows it at once.
        if (!review && hasExperiments && !m_hasBuilt)
            build();
    }

    bool event(QEvent *event) override
    {
        const bool handled = Page::event(event);
        if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest)
            keepRoomForCharts();
        return handled;
    }

private:
    /// The layout's own least height leaves out the lines into which a narrow toolbar and banner wrap.
    void keepRoomForCharts()
    {
        constexpr int threeLines = 76;
        const int above = m_banner->mapTo(this, QPoint()).y() + threeLines;
        setMinimumHeight(above + leastChartHeight + m_alignments->minimumHeight() + 2 * spacing::gap);
    }

    void fillToolbar()
    {
        toolbar()->addWidget(makeButton(
            tr("Build prior"),
            tr("Train the neural networks and fit the prior. The Bayesian MLP then reuses it."),
            [this] { build(); }, ButtonStyle::Primary));
        Parameters more;
        for (const Parameter &parameter : priorParameters()) {
            if (parameter.expert)
                more.push_back(parameter);
            else
                addSetting(parameter);
        }
        toolbar()->addWidget(
            makePanelButton(tr("More settings"), tr("Settings that seldom need changing"), [this, more] {
                return widgetWith(
                    makeColumn({makeSettingsForm(document(), priorLearnerId, more),
                                makeSettingsForm(document(), priorKind, priorReviewParameters())}));
            }));
        m_experiments =
            makeMenuButton(tr("Experiments"), tr("Settings that came with this project, ready to run"),
                           [this](QMenu &menu) { fillExperimentMenu(menu); });
        toolbar()->addWidget(m_experiments);
    }

    void addSetting(const Parameter &parameter)
    {
        QWidget *control = makeSettingControl(document(), priorLearnerId, parameter);
        if (parameter.kind != ParameterKind::Choice)
            control->setFixedWidth(60);
        QWidget *pair =
            widgetWith(makeRow({makeLabel(toQt(parameter.title), TextStyle::MutedLine), control}));
        pair->layout()->setSpacing(6);
        toolbar()->addWidget(pair);
    }

    void fillExperimentMenu(QMenu &menu)
    {
        for (const Experiment &experiment : priorExperiments(document().project())) {
            menu.addAction(withoutMnemonic(toQt(experiment.title)), this, [this, experiment] {
                document().edit(tr("choose experiment"), [&](Project project) {
                    return withExperiment(std::move(project), experiment);
                });
                build();
            });
        }
    }

    bool showIfNetworkServes()
    {
        const Result<> possible = priorAnalysis.check(document().study());
        if (possible)
            return true;
        const bool hasNetwork = document().project().knowledge.pooled<Network>()->nodeCount() > 0;
        showEmpty(hasNetwork ? tr("Your network does not fit the data yet") : tr("There is no network yet"),
                  hasNetwork
                      ? toQt(possible.error().message)
                      : tr("A prior carries what your Bayesian network says, and how surely, into a neural "
                           "network. Draw or import one first."),
                  tr("Go to Network"), [this] { document().lead("network"); });
        return false;
    }

    void build()
    {
        m_hasBuilt = true;
        showReview(nullptr, false);
        m_banner->say(Tone::Neutral, tr("Building the prior."),
                      tr("Each dot is a neural network that has learned one version of your tables."));
        m_prior.live = [this](const auto &soFar) {
            soFar->growing ? m_space->showLive(*soFar->growing) : showReview(soFar, false);
        };
        m_prior.start();
    }

    void showReview(const PriorReviewPointer &review, bool outOfDate)
    {
        m_space->showReview(review, review
                                        ? trainedPosterior(document().study(), *document().results(), *review)
                                        : std::vector<Weights>());
        m_answers->showReview(review);
        m_alignments->showReview(review);
        m_space->setOutOfDate(outOfDate);
        m_answers->setOutOfDate(outOfDate);
        m_alignments->setOutOfDate(outOfDate);
        if (!review) {
            m_banner->say(Tone::Neutral, tr("Build the prior to look inside it."),
                          tr("That is optional: the Bayesian MLP builds it by itself when you train."));
        } else if (outOfDate) {
            m_banner->say(Tone::Neutral, tr("The network or the settings have changed."),
                          tr("Build the prior again to see the effect."));
        } else {
            const PriorVerdict verdict = judgePrior(*review);
            m_banner->say(verdict.faithful ? Tone::Good : Tone::Warning, toQt(verdict.lead),
                          toQt(verdict.detail));
        }
    }

    Banner *m_banner;
    PriorAnswersCard *m_answers;
    WeightSpaceCard *m_space;
    AlignmentRow *m_alignments;
    QPushButton *m_experiments = nullptr;
    bool m_hasBuilt = false;
    AnalysisWatcher<PriorOptions, StudyPrior> m_prior{document(), priorAnalysis, tr("Building the prior"),
                                                      refresher()};
};

} // namespace

PageEntry priorPage()
{
    return {"prior", QObject::tr("Prior"), QObject::tr("Learn"),
            QObject::tr("See how your network becomes the starting point of a neural network"),
            [](Document &document) { return new PriorPage(document); }};
}

} // namespace hunch
