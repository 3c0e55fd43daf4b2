#include "ui/pages/compare/compare_tabs.h"

#include "core/base/text.h"
#include "core/learning/prevalence.h"
#include "ui/controls/settings_form.h"
#include "ui/export/figure_card.h"
#include "ui/export/table_card.h"
#include "ui/pages/compare/compare_controls.h"
#include "ui/theme/theme.h"

#include <QComboBox>

namespace hunch {

CompareTabView::CompareTabView(Document &document, CompareRuns &runs, const CompareTab &tab)
    : m_document(document), m_tab(tab)
{
    QVBoxLayout *column = makeColumn();
    setLayout(column);
    if (tab.controls)
        column->addLayout(makeControls(runs));
    QHBoxLayout *row = makeRow();
    column->addLayout(row, 1);
    for (const CompareTab::View &view : tab.views) {
        Card *card = view.isTable ? static_cast<Card *>(new TableCard(document)) : new FigureCard(document);
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        card->setMinimumHeight(220);
        row->addWidget(card, view.stretch);
        m_slots.push_back({view, card});
        showExhibit(m_slots.back(), fail(""));
    }
}

QLayout *CompareTabView::makeControls(CompareRuns &runs)
{
    QHBoxLayout *row = makeRow();
    row->setSpacing(spacing::tight);
    const auto add = [&](const QString &title, QWidget *control) {
        row->addWidget(makeLabel(title, TextStyle::MutedLine));
        row->addWidget(control);
        row->addSpacing(spacing::gap);
    };
    if (m_tab.controls & CompareTab::LearnerBox) {
        m_learner = described(new QComboBox, tr("Learner shown"), tr("The learner that this tab shows"));
        m_learner->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        connect(m_learner, &QComboBox::activated, this, &CompareTabView::makeExhibits);
        add(tr("Learner"), m_learner);
    }
    if (m_tab.controls & CompareTab::ThresholdSlider)
        add(tr("Threshold"), makeThresholdSlider(m_document));
    if (m_tab.controls & CompareTab::PrevalenceField) {
        m_prevalence = makeLabelledSetting(m_document, "predict", prevalenceParameter());
        m_prevalence->findChild<QLabel *>()->setText(tr("Prevalence where it will be used"));
        row->addWidget(m_prevalence);
    }
    if (m_tab.controls & CompareTab::SubgroupBox)
        add(tr("Split by"), makeSubgroupBox(m_document));
    if (m_tab.controls & CompareTab::CurveFields) {
        for (const Parameter &parameter : curveParameters()) {
            if (!parameter.expert)
                add(toQt(parameter.title), makeSettingControl(m_document, "curve", parameter));
        }
        row->addWidget(makeButton(tr("Draw curves"), tr("Draw the learning curves alone"),
                                  [&runs] { runs.drawCurves(); }));
    }
    row->addStretch();
    return row;
}

void CompareTabView::present(ShownResults results, std::vector<std::string> overlaid)
{
    m_results = std::move(results);
    m_overlaid = std::move(overlaid);
    const Outcome &kind = m_document.study().schema().kind;
    if (m_prevalence)
        m_prevalence->setVisible(kind->givesProbabilities);
    showSuitableCards();
    if (m_learner)
        listLearners();
    makeExhibits();
}

void CompareTabView::resizeEvent(QResizeEvent *event)
{
    QWidget::resizeEvent(event);
    showSuitableCards();
}

void CompareTabView::showSuitableCards()
{
    // On a narrow screen the ranking needs the room of its small picture.
    const bool tablesOnly = m_tab.leaders > 0 && width() < 950;
    for (const Slot &slot : m_slots)
        slot.card->setVisible(slot.view.suits(m_document.study().schema().kind) &&
                              (slot.view.isTable || !tablesOnly));
}

void CompareTabView::listLearners()
{
    QStringList titles{tr("Your model, or the best")};
    QStringList ids{QString()};
    const Scoreboard scores = m_results.sources.scores.value_or(Scoreboard());
    for (const ScoreRow &row : scores.rows) {
        if (row.problem.empty() && row.kind != EntrantKind::Majority) {
            titles << toQt(row.label.title);
            ids << toQt(row.label.id);
        }
    }
    // An open list must not be rebuilt by each live result.
    if (m_learner->property("ids") == ids)
        return;
    const QString chosen = m_learner->currentData().toString();
    m_learner->setProperty("ids", ids);
    m_learner->clear();
    for (int i = 0; i < ids.size(); ++i)
        m_learner->addItem(titles[i], ids[i]);
    m_learner->setCurrentIndex(std::max(0, int(ids.indexOf(chosen))));
}

FigureRecipe CompareTabView::recipeOf(const CompareTab::View &view) const
{
    FigureRecipe recipe{view.id};
    if (m_learner)
        recipe.arguments["learner"] = m_learner->currentData().toString().toStdString();
    if (view.id == "scores" || view.id == "roc" || view.id == "learning-curves")
        recipe.arguments["overlay"] = joinList(m_overlaid, "\n");
    if (view.id == "subgroups")
        recipe.arguments["subgroup"] = compareOptionsOf(m_document.study()).subgroup;
    std::erase_if(recipe.arguments, [](const auto &argument) { return argument.second.empty(); });
    return recipe;
}

void CompareTabView::makeExhibits()
{
    // Live results can come faster than their views are made; replacing the job each time would show none.
    m_makeAgain = m_making;
    if (m_making)
        return;
    m_making = true;
    std::vector<FigureRecipe> recipes;
    for (const Slot &slot : m_slots) {
        FigureRecipe &recipe = recipes.emplace_back(recipeOf(slot.view));
        if (m_tab.leaders > 0 && !slot.view.isTable)
            recipe.arguments["leaders"] = std::to_string(m_tab.leaders);
    }
    using Exhibits = std::vector<Result<Exhibit>>;
    m_document.jobs().start(
        {"compare views " + m_tab.title}, this,
        [recipes, sources = m_results.sources, study = m_document.study(),
         record = m_document.results()->record()](const Job &job) -> Result<Exhibits> {
            Exhibits exhibits;
            for (const FigureRecipe &recipe : recipes) {
                HUNCH_CHECK(job.task.proceed());
                exhibits.push_back(comparisonExhibit(recipe, sources, study, record));
            }
            return exhibits;
        },
        [this](const Result<Exhibits> &exhibits) {
            for (std::size_t i = 0; i < m_slots.size(); ++i)
                showExhibit(m_slots[i], exhibits ? (*exhibits)[i] : Failure(exhibits.error()));
            m_making = false;
            if (m_makeAgain)
                makeExhibits();
        });
}

void CompareTabView::showExhibit(const Slot &slot, const Result<Exhibit> &exhibit)
{
    const ComparisonView view = comparisonView(slot.view.id);
    FigureRecipe recipe = view.listsCases || !exhibit ? FigureRecipe() : recipeOf(slot.view);
    if (std::string learners = learnersShown(m_results.sources, view.needs);
        !recipe.id.empty() && !learners.empty())
        recipe.arguments["learners"] = std::move(learners);

    const bool outOfDate = exhibit && m_results.isOutOfDate(view.needs);
    if (auto *table = qobject_cast<TableCard *>(slot.card)) {
        table->setTable(exhibit ? std::get<Table>(*exhibit)
                                : Table{slot.view.title.toStdString(), {}, {}, exhibit.error().message},
                        recipe);
        table->setOutOfDate(outOfDate);
    } else if (auto *figure = qobject_cast<FigureCard *>(slot.card); exhibit) {
        Figure picture = std::get<Figure>(*exhibit);
        if (m_tab.leaders > 0)
            picture.caption.clear();
        figure->setFigure(std::move(picture), recipe);
        figure->setOutOfDate(outOfDate);
    } else {
        figure->setPlaceholder(slot.view.title, toQt(exhibit.error().message));
    }
}

} // namespace hunch
