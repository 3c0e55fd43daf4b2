#pragma once

#include "ui/pages/compare/compare_runs.h"

#include <QWidget>

class QComboBox;

namespace hunch {

class Card;

/// One tab of the Compare page: views side by side, and the controls that steer them.
struct CompareTab {
    struct View {
        std::string id;
        /// Shown while there is nothing to draw.
        QString title;
        bool isTable = false;
        /// Its share of the row's width.
        int stretch = 3;

        bool suits(const Outcome &kind) const;
    };
    enum Control {
        LearnerBox = 1,
        ThresholdSlider = 2,
        PrevalenceField = 4,
        SubgroupBox = 8,
        CurveFields = 16
    };

    /// The others are under "More views".
    enum Place { Always, OnAsking };

    Place place = Always;
    QString title;
    QString tip;
    std::vector<View> views;
    int controls = 0;
    /// Its pictures are small, so they have no captions and show only so many of the best learners.
    int leaders = 0;

    bool suits(const Outcome &kind) const;
    bool needs(ViewNeeds part) const;
};

const std::vector<CompareTab> &compareTabs();

/// A tab's cards. Their figures and tables are made off the window's thread.
class CompareTabView : public QWidget
{
public:
    CompareTabView(Document &document, CompareRuns &runs, const CompareTab &tab);

    /// `overlaid` names the kept runs to show as well.
    void present(ShownResults results, std::vector<std::string> overlaid);

    // A tab fits the page, and its tables scroll by themselves.
    bool hasHeightForWidth() const override { return false; }
    QSize sizeHint() const override { return minimumSizeHint(); }

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    struct Slot {
        CompareTab::View view;
        Card *card = nullptr;
    };

    QLayout *makeControls(CompareRuns &runs);
    void showSuitableCards();
    void listLearners();
    FigureRecipe recipeOf(const CompareTab::View &view) const;
    void makeExhibits();
    void showExhibit(const Slot &slot, const Result<Exhibit> &exhibit);

    Document &m_document;
    const CompareTab &m_tab;
    std::vector<Slot> m_slots;
    QComboBox *m_learner = nullptr;
    QWidget *m_prevalence = nullptr;
    ShownResults m_results;
    std::vector<std::string> m_overlaid;
    bool m_making = false;
    bool m_makeAgain = false;
};

} // namespace hunch
