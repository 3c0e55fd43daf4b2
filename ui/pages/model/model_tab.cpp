#include "ui/pages/model/model_tab.h"

#include "core/base/text.h"
#include "core/workflow/model/model_views.h"
#include "ui/document/document.h"
#include "ui/export/figure_card.h"
#include "ui/export/table_card.h"
#include "ui/pages/further_files.h"

#include <QHideEvent>

namespace hunch {

ModelTab::ModelTab(Document &document, std::vector<View> views, std::initializer_list<QWidget *> controls,
                   Arguments arguments)
    : m_document(document),
      m_views(std::move(views)),
      m_arguments(std::move(arguments)),
      m_answer(new Banner),
      m_again(makeButton(tr("Go on"), tr("Work this out again"),
                         [this] {
                             m_study.reset();
                             present();
                         })),
      m_showNotes(makeButton(
          {}, tr("Show or hide what else you should know of this result"),
          [this] { m_notes->setVisible(m_notes->isHidden()); }, ButtonStyle::Link)),
      m_notes(new Banner),
      m_job("model/" + toQt(m_views.front().id))
{
    m_answer->actionRow()->addWidget(m_again);
    m_answer->actionRow()->addWidget(m_showNotes);
    m_showNotes->setAccessibleName(tr("Notes"));
    QVBoxLayout *column = makeColumn({m_answer, m_notes});
    setLayout(column);
    QHBoxLayout *controlRow = makeRow(controls);
    if (controls.size() > 0 && !(*controls.begin())->hasHeightForWidth())
        controlRow->addStretch();
    column->addLayout(controlRow);
    QHBoxLayout *row = makeRow();
    column->addLayout(row, 1);
    for (const View &view : m_views) {
        Card *card = view.isTable ? static_cast<Card *>(new TableCard(document)) : new FigureCard(document);
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        card->setTitle(view.title);
        row->addWidget(card, view.isTable ? 6 : 5);
        m_cards.push_back(card);
    }
}

void ModelTab::present()
{
    const Study &study = m_document.study();
    std::vector<FigureRecipe> recipes;
    recipes.reserve(m_views.size());
    for (const View &view : m_views)
        recipes.push_back({view.id, m_arguments ? m_arguments() : FigureRecipe().arguments});
    const std::size_t looks = m_document.results()->record().sealedLooks.size();
    if (m_study && m_study->data == study.data && m_study->project == study.project && recipes == m_recipes &&
        looks == m_sealedLooks)
        return;
    m_sealedLooks = looks;
    m_study = study;
    m_recipes = recipes;
    for (QWidget *part : std::initializer_list<QWidget *>{m_again, m_showNotes, m_notes})
        part->hide();
    m_answer->say(Tone::Neutral, tr("Working it out…"));
    for (Card *card : m_cards) {
        if (auto *table = qobject_cast<TableCard *>(card))
            table->setOutOfDate(!table->table().rows.empty());
        else if (auto *figure = qobject_cast<FigureCard *>(card))
            figure->setOutOfDate(!figure->figure().series.empty());
    }
    m_document.jobs().start(
        {m_job, m_views.front().title}, this,
        [this, study, recipes, results = m_document.results()](const Job &job) -> Result<Made> {
            Made made;
            for (const FigureRecipe &recipe : recipes) {
                const RecipeRequest request{study, *results, job.task, recipe};
                made.exhibits.push_back(makeExhibit(request));
                HUNCH_CHECK(job.task.proceed());
                if (!made.exhibits.front())
                    break;
                if (const Result<Verdict> verdict = made.exhibits.back().and_then(
                        [&](const Exhibit &) { return modelViewVerdict(request); }))
                    made.verdict = *verdict;
                std::ranges::move(modelViewNotices(request), std::back_inserter(made.notices));
                job.post([this, made, recipes] { showMade(made, recipes); });
            }
            return made;
        },
        [this, recipes](const Result<Made> &made) {
            showMade(made ? *made : Made{{Failure(made.error())}}, recipes);
            m_again->setVisible(!made);
        });
}

void ModelTab::showMade(const Made &made, const std::vector<FigureRecipe> &recipes)
{
    const Result<Exhibit> &first = made.exhibits.front();
    if (made.verdict)
        m_answer->say(made.verdict->isGoodNews ? Tone::Good : Tone::Neutral, toQt(made.verdict->lead),
                      toQt(made.verdict->rest));
    else
        m_answer->say(Tone::Warning, tr("No answer yet."),
                      first ? QString() : withoutOptionHints(first.error().message));
    m_showNotes->setText(toQt(counted(std::ssize(made.notices), "note")));
    m_showNotes->setVisible(!made.notices.empty());
    m_notes->say(Tone::Warning, {}, withoutOptionHints(joinList(made.notices, " ")));
    m_notes->hide();
    for (std::size_t i = 0; i < m_cards.size(); ++i) {
        const Result<Exhibit> exhibit = first && i < made.exhibits.size()
                                            ? made.exhibits[i]
                                            : fail("{}", first ? "" : "This shows once there is an answer.");
        // A report describes the final model, sealed cases and all.
        FigureRecipe recipe = exhibit ? recipes[i] : FigureRecipe();
        recipe.arguments.erase("cases");
        if (auto *table = qobject_cast<TableCard *>(m_cards[i])) {
            table->setTable(exhibit ? std::get<Table>(*exhibit)
                                    : Table{m_views[i].title.toStdString(), {}, {}, exhibit.error().message},
                            recipe);
            table->setOutOfDate(false);
        } else if (auto *figure = qobject_cast<FigureCard *>(m_cards[i]); exhibit) {
            figure->setFigure(std::get<Figure>(*exhibit), recipe);
            figure->setOutOfDate(false);
        } else {
            figure->setPlaceholder(m_views[i].title, toQt(exhibit.error().message));
        }
    }
}

void ModelTab::hideEvent(QHideEvent *event)
{
    QWidget::hideEvent(event);
    if (!event->spontaneous() && m_document.jobs().isRunning(m_job)) {
        m_document.jobs().abandon(m_job);
        m_study.reset();
    }
}

} // namespace hunch
