#include "ui/pages/prior/prior_cards.h"

#include "core/workflow/prior/prior_figures.h"
#include "ui/charts/chart_view.h"
#include "ui/controls/settings_form.h"
#include "ui/document/qt_text.h"

#include <QComboBox>
#include <QFormLayout>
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
                                   [this] { return makeAxesPanel(); }))
{
    m_axesButton->setProperty("look", "link");
    addBeforeExport(*this, m_axesButton);
    connect(this, &FigureCard::pointClicked, this,
            [this, partChosen = std::move(partChosen)](int series, int point) {
                if (const auto part = m_review ? priorPartAt(*m_review, series, point) : std::nullopt)
                    partChosen(*part);
            });
}

void WeightSpaceCard::showReview(PriorReviewPointer review, std::vector<Weights> posterior)
{
    m_review = std::move(review);
    m_posterior = std::move(posterior);
    m_axesButton->setVisible(m_review != nullptr);
    if (!m_review) {
        setPlaceholder(
            tr("Weight space"),
            tr("Hunch draws many versions of your tables, as different as your confidence allows, and "
               "trains a small neural network on each. Each will appear here as a dot."));
        return;
    }
    if (m_axes && std::max(m_axes->first, m_axes->second) >= m_review->shape().weightCount())
        m_axes.reset();
    drawCloud();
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

    QStringList names;
    for (const std::string &name : weightNames(*m_review))
        names.append(toQt(name));
    const auto addAxis = [&](const QString &title, int weight) {
        auto *box = described(new QComboBox, title, tr("The weight along this axis"));
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(24);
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

AlignmentRow::AlignmentRow(Document &document)
{
    QHBoxLayout *row = makeRow();
    setLayout(row);
    for (std::size_t i = 0; i < alignmentNames.size(); ++i) {
        FigureCard *card = m_cards.emplace_back(new FigureCard(document));
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        card->setToolTip(
            asTyped(tr("Networks from independent starts, after this way of bringing their hidden units "
                       "into line, all on one scale. Error is how far their average network is from "
                       "yours; variance is how much their outputs scatter. Smaller is better.")));
        card->findChild<ChartView *>()->setMinimumSize(60, 40);
        row->addWidget(card, 1);
    }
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
