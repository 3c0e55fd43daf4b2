#include "ui/pages/prior/prior_cards.h"

#include "core/workflow/prior/prior_figures.h"
#include "ui/charts/chart_view.h"
#include "ui/controls/settings_form.h"
#include "ui/document/qt_text.h"
#include "ui/pages/replay_bar.h"
#include "ui/theme/theme.h"

#include <QComboBox>
#include <QFormLayout>
#include <QGridLayout>
#include <QMenu>
#include <QRadioButton>

namespace hunch {

namespace {

/// False if the review has no such view.
bool showPriorView(FigureCard &card, const PriorReview &review, const SettingValues &view,
                   const std::vector<Weights> &posterior = {})
{
    Result<Exhibit> exhibit = priorExhibit(review, view, posterior);
    if (exhibit)
        card.setFigure(std::get<Figure>(std::move(*exhibit)), {priorKind, view});
    return exhibit.has_value();
}

void addBeforeExport(FigureCard &card, QPushButton *button)
{
    card.header()->insertWidget(card.header()->count() - 1, button);
}

} // namespace

WeightSpaceCard::WeightSpaceCard(Document &document, std::function<void(PriorPart)> partChosen)
    : FigureCard(document),
      m_axesButton(makePanelButton(tr("Axes"),
                                   tr("Look along the principal components, or along any two weights"),
                                   [this] { return makeAxesPanel(); })),
      m_replay(new ReplayBar([this](int step) { return showStep(step); }))
{
    body()->addWidget(m_replay);
    m_axesButton->setProperty("look", "link");
    addBeforeExport(*this, m_axesButton);
    connect(this, &FigureCard::pointClicked, this,
            [this, partChosen = std::move(partChosen)](int series, int point) {
                if (const auto part =
                        m_review && !m_isWoundBack ? priorPartAt(*m_review, series, point) : std::nullopt)
                    partChosen(*part);
            });
}

void WeightSpaceCard::showReview(PriorReviewPointer review, std::vector<Weights> posterior)
{
    m_review = std::move(review);
    m_posterior = std::move(posterior);
    m_axesButton->setVisible(m_review != nullptr);
    m_replay->setVisible(m_review && m_review->replay.stepCount() > 0);
    if (!m_review) {
        setPlaceholder(
            tr("Weight space"),
            tr("Hunch draws many versions of your tables, as different as your confidence allows, and "
               "trains a small neural network on each. Each will appear here as a dot."));
        return;
    }
    if (m_axes && std::max(m_axes->first, m_axes->second) >= m_review->shape().weightCount())
        m_axes.reset();
    m_replay->setStepCount(m_review->replay.stepCount() + 1);
}

QString WeightSpaceCard::showStep(int step)
{
    m_isWoundBack = step < m_review->replay.stepCount();
    m_axesButton->setVisible(!m_isWoundBack);
    if (!m_isWoundBack) {
        drawCloud();
        return tr("The fitted prior");
    }
    setFigure(m_review->replay.figureAt(step));
    return toQt(m_review->replay.describe(step));
}

void WeightSpaceCard::showLive(const WeightCloud &cloud)
{
    setFigure(liveWeightSpaceFigure(cloud));
}

void WeightSpaceCard::drawCloud()
{
    SettingValues view{{"view", "weights"}};
    if (m_axes)
        view.insert({{"x", std::to_string(m_axes->first + 1)}, {"y", std::to_string(m_axes->second + 1)}});
    showPriorView(*this, *m_review, view, m_posterior);
}

QWidget *WeightSpaceCard::makeAxesPanel()
{
    auto *panel = new QWidget;
    auto *form = new QFormLayout(panel);
    const auto addChoice = [&](const QString &text, const QString &tip) {
        auto *button = described(new QRadioButton(text), text, tip);
        form->addRow(button);
        return button;
    };
    QRadioButton *components =
        addChoice(tr("Principal components"), tr("The two directions in which the networks differ most"));
    QRadioButton *weights = addChoice(tr("Two weights"), tr("One weight across and another upwards"));
    (m_axes ? weights : components)->setChecked(true);

    const QStringList names = toQtList(weightNames(*m_review));
    const auto addAxis = [&](const QString &title, int weight) {
        auto *box = makeComboBox(title, tr("The weight along this axis"), 24);
        box->addItems(names);
        box->setCurrentIndex(weight);
        form->addRow(title, box);
        return box;
    };
    QComboBox *across = addAxis(tr("Across"), m_axes ? m_axes->first : 0);
    QComboBox *upwards = addAxis(tr("Upwards"), m_axes ? m_axes->second : 1);

    const auto apply = [=, this] {
        m_axes = weights->isChecked() ? WeightAxes({across->currentIndex(), upwards->currentIndex()})
                                      : std::nullopt;
        showReview(m_review, m_posterior);
    };
    connect(weights, &QRadioButton::toggled, panel, apply);
    for (QComboBox *box : {across, upwards}) {
        connect(box, &QComboBox::activated, panel, [=] {
            weights->setChecked(true);
            apply();
        });
    }
    return panel;
}

PriorAnswersCard::PriorAnswersCard(Document &document)
    : FigureCard(document),
      m_showButton(makeMenuButton(
          tr("Show"), tr("Choose what to hold against your network, or click a dot in the weight space"),
          [this](QMenu &menu) { fillViewMenu(menu); }, ButtonStyle::Link))
{
    addBeforeExport(*this, m_showButton);
}

void PriorAnswersCard::showReview(PriorReviewPointer review)
{
    m_review = std::move(review);
    m_showButton->setVisible(m_review != nullptr);
    if (!m_review) {
        setPlaceholder(tr("Does it say what your network says?"),
                       tr("Once the prior is built, its answers are held against your network's here."));
    } else if (!showPriorView(*this, *m_review, m_view)) {
        showPriorView(*this, *m_review, {{"view", hasOneNumberInput(*m_review) ? "functions" : "fidelity"}});
    }
}

void PriorAnswersCard::showPart(PriorPart part)
{
    showView({{"view", part.isCluster ? "cluster" : "network"}, {"number", std::to_string(part.index + 1)}});
}

void PriorAnswersCard::showView(SettingValues view)
{
    m_view = std::move(view);
    showReview(m_review);
}

void PriorAnswersCard::fillViewMenu(QMenu &menu)
{
    menu.addAction(tr("The prior's chances"), this, [this] { showView({{"view", "fidelity"}}); });
    menu.addAction(tr("The prior's uncertainty"), this, [this] { showView({{"view", "spread"}}); });
    menu.addAction(tr("Each alignment's mean network"), this, [this] { showView({{"view", "functions"}}); });
    menu.addSeparator();
    for (int cluster = 0; cluster < std::ssize(m_review->prior->mixture); ++cluster)
        menu.addAction(tr("Cluster %1").arg(cluster + 1), this,
                       [this, cluster] { showPart({true, cluster}); });
}

AlignmentRow::AlignmentRow(Document &document) : m_grid(new QGridLayout(this))
{
    m_grid->setContentsMargins({});
    m_grid->setSpacing(spacing::gap);
    for (std::size_t i = 0; i < alignmentNames.size(); ++i) {
        FigureCard *card = m_cards.emplace_back(new FigureCard(document));
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        card->setToolTip(
            asTyped(tr("Networks from independent starts, after this way of bringing their hidden units "
                       "into line, all on one scale. Error is how far their average network is from "
                       "yours; variance is how much their outputs scatter. Smaller is better.")));
        card->findChild<ChartView *>()->setMinimumSize(60, 40);
    }
    placeCards(int(m_cards.size()));
}

void AlignmentRow::resizeEvent(QResizeEvent *event)
{
    constexpr int leastCardWidth = 205;
    QWidget::resizeEvent(event);
    const int count = int(m_cards.size());
    placeCards(width() >= count * leastCardWidth ? count : (count + 1) / 2);
}

void AlignmentRow::placeCards(int columns)
{
    constexpr int leastCardHeight = 120;
    if (std::exchange(m_columns, columns) == columns)
        return;
    for (int place = 0; FigureCard * card : m_cards) {
        m_grid->removeWidget(card);
        m_grid->addWidget(card, place / columns, place % columns);
        ++place;
    }
    setMinimumHeight(columns < std::ssize(m_cards) ? 2 * leastCardHeight + spacing::gap : leastCardHeight);
}

void AlignmentRow::showReview(const PriorReviewPointer &review)
{
    const std::size_t scored = review ? review->alignments.size() : 0;
    for (std::size_t i = 0; i < m_cards.size(); ++i) {
        m_cards[i]->setVisible(scored == 0 || i < scored);
        if (i >= scored) {
            m_cards[i]->setPlaceholder(toQt(alignmentTitle(Alignment(i))), tr("Not compared yet"));
            continue;
        }
        const AlignmentScore &score = review->alignments[i];
        Figure figure = alignmentCloudFigure(*review, score);
        for (Axis *axis : {&figure.x, &figure.y}) {
            axis->label.clear();
            axis->hideTicks = true;
        }
        const std::string name(alignmentNames[int(score.alignment)]);
        m_cards[i]->setFigure(std::move(figure), {priorKind, {{"view", "alignment"}, {"name", name}}});
    }
}

void AlignmentRow::setOutOfDate(bool outOfDate)
{
    // The cards are too narrow to say so in words, as those above them do.
    for (ChartView *chart : findChildren<ChartView *>())
        chart->setDimmed(outOfDate);
}

} // namespace hunch
