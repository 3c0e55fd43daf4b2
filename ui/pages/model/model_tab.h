#pragma once

#include "core/figure/exhibit.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/study.h"

#include <QWidget>

#include <functional>

class QPushButton;

namespace hunch {

class Banner;
class Card;
class Document;

/// One part of the Model page: an answer, its controls and a row of views. Its work is a job, which runs only
/// while the part is shown.
class ModelTab : public QWidget
{
public:
    struct View {
        std::string id;
        /// Shown while there is nothing to draw.
        QString title;
        bool isTable = false;
    };
    using Arguments = std::function<std::map<std::string, std::string>()>;

    /// The answer is that of the last view that has one.
    ModelTab(Document &document, std::vector<View> views, std::initializer_list<QWidget *> controls,
             Arguments arguments = {});

    /// Brings it in line with the project and its controls.
    void present();

protected:
    void hideEvent(QHideEvent *event) override;

private:
    struct Made {
        std::vector<Result<Exhibit>> exhibits;
        std::optional<Verdict> verdict;
        Notices notices;
    };

    void showMade(const Made &made, const std::vector<FigureRecipe> &recipes);

    Document &m_document;
    std::vector<View> m_views;
    Arguments m_arguments;
    Banner *m_answer;
    QPushButton *m_again;
    QPushButton *m_showNotes;
    Banner *m_notes;
    std::vector<Card *> m_cards;
    const QString m_job;
    /// What is shown, or being made.
    std::optional<Study> m_study;
    std::vector<FigureRecipe> m_recipes;
    std::size_t m_sealedLooks = 0;
};

} // namespace hunch
