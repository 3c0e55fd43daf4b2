#pragma once

#include "core/workflow/prior/prior_building.h"
#include "ui/export/figure_card.h"

class QGridLayout;

namespace hunch {

class ReplayBar;

using PriorReviewPointer = std::shared_ptr<const StudyPrior>;

/// The prior's cloud, along its principal components or any two weights, and how it came about.
class WeightSpaceCard : public FigureCard
{
public:
    WeightSpaceCard(Document &document, std::function<void(PriorPart)> partChosen);

    /// Without a review it shows what it is for.
    void showReview(PriorReviewPointer review, std::vector<Weights> posterior = {});
    void showLive(const WeightCloud &cloud);

private:
    QWidget *makeAxesPanel();
    void drawCloud();
    /// The last is the finished prior. It gives the step in words.
    QString showStep(int step);

    PriorReviewPointer m_review;
    std::vector<Weights> m_posterior;
    WeightAxes m_axes;
    QPushButton *m_axesButton;
    ReplayBar *m_replay;
    bool m_isWoundBack = false;
};

/// What the prior, or a part of it, says beside the network.
class PriorAnswersCard : public FigureCard
{
public:
    explicit PriorAnswersCard(Document &document);

    void showReview(PriorReviewPointer review);
    void showPart(PriorPart part);

private:
    void fillViewMenu(QMenu &menu);
    void showView(SettingValues view);

    PriorReviewPointer m_review;
    /// Empty until the user chooses.
    SettingValues m_view;
    QPushButton *m_showButton;
};

/// A small cloud for each alignment, side by side, or in two rows where that would cut their titles.
class AlignmentRow : public QWidget
{
public:
    explicit AlignmentRow(Document &document);

    void showReview(const PriorReviewPointer &review);
    void setOutOfDate(bool outOfDate);
    /// Or its captions would claim the height of full-sized charts.
    bool hasHeightForWidth() const override { return false; }

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void placeCards(int columns);

    QGridLayout *m_grid;
    int m_columns = 0;
    std::vector<FigureCard *> m_cards;
};

} // namespace hunch
