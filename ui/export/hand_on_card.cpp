#include "ui/export/hand_on_card.h"

#include "core/base/files.h"
#include "core/workflow/hand_on/hand_on.h"
#include "core/workflow/model/project_model.h"
#include "ui/controls/dialogs.h"
#include "ui/document/analysis_watcher.h"
#include "ui/export/exhibit_files.h"
#include "ui/export/figure_card.h"
#include "ui/export/table_card.h"

#include <QMenu>

namespace hunch {
namespace {

class HandOnCard : public QWidget
{
public:
    explicit HandOnCard(Document &document)
        : m_document(document),
          m_banner(new Banner),
          m_nomogram(new FigureCard(document)),
          m_table(new TableCard(document))
    {
        m_actions = {
            makeButton(tr("Save a calculator…"), tr("One web page that works offline, also on a phone"),
                       [this] { askToSave(tr("Web page (*.html)"), ".html"); }),
            makeButton(tr("Save a workbook…"), tr("The same for Excel or LibreOffice, with live formulas"),
                       [this] { askToSave(tr("Excel (*.xlsx)"), ".xlsx"); })};
        m_choose = makeMenuButton(tr("Use an equation"), tr("Make one of these the project's model"),
                                  [this](QMenu &menu) { fillOffers(menu); });
        for (QPushButton *button : {m_actions[0], m_actions[1], m_choose})
            m_banner->actionRow()->addWidget(button);
        QHBoxLayout *row = makeRow();
        row->addWidget(m_nomogram, 3);
        row->addWidget(m_table, 2);
        QVBoxLayout *column = makeColumn({m_banner});
        column->addLayout(row, 1);
        column->addStretch();
        setLayout(column);
        connect(&document, &Document::changed, this, &HandOnCard::refresh);
    }

private:
    using ModelPointer = std::shared_ptr<const Model>;

    void showEvent(QShowEvent *) override { refresh(); }

    void refresh()
    {
        if (!isVisible())
            return;
        m_training.follow();
        const ModelPointer model = finalModelAnalysis.current(m_document.study(), *m_document.results());
        if (model && checkHandsOn(*model)) {
            m_cost.abandon();
            return showEquation(model);
        }
        m_document.jobs().abandon(drawingKey);
        for (QWidget *part :
             std::initializer_list<QWidget *>{m_actions[0], m_actions[1], m_choose, m_nomogram, m_table})
            part->hide();
        if (!model) {
            const std::optional<Error> failure = m_training.failure();
            return m_banner->say(failure ? Tone::Warning : Tone::Neutral,
                                 failure ? tr("There is no model yet.") : tr("Training the model…"),
                                 failure ? toQt(failure->message) : QString());
        }
        if (model->schema->classCount() > 2)
            return m_banner->say(Tone::Neutral, tr("With more than two classes, no model is one equation."),
                                 tr("Colleagues can open a saved model in Hunch."));
        showCost(*model);
    }

    void showCost(const Model &model)
    {
        const QString lead =
            tr("%1 is not one equation, so it needs Hunch to run.").arg(toQt(model.choice.title));
        m_cost.follow();
        const auto cost = equationCostAnalysis.current(m_document.study(), *m_document.results());
        const std::optional<Error> failure = m_cost.failure();
        m_banner->say(Tone::Neutral, lead,
                      cost      ? toQt(cost->sentence)
                      : failure ? toQt(failure->message)
                                : tr("Working out what choosing an equation would cost…"));
        m_choose->setVisible(cost && !cost->offers.empty());
        m_table->setVisible(cost != nullptr);
        if (cost)
            m_table->setTable(cost->table);
    }

    void fillOffers(QMenu &menu)
    {
        const auto cost = equationCostAnalysis.current(m_document.study(), *m_document.results());
        for (const EquationCost::Offer &offer : cost ? cost->offers : std::vector<EquationCost::Offer>())
            menu.addAction(withoutMnemonic(toQt(offer.title)), this, [this, id = offer.id] {
                m_document.edit(tr("choose the model"),
                                [id](Project project) { return withProjectLearner(std::move(project), id); });
            });
    }

    void showEquation(const ModelPointer &model)
    {
        m_choose->hide();
        for (QPushButton *button : m_actions)
            button->show();
        m_banner->say(
            Tone::Good, tr("%1 can be used without Hunch.").arg(toQt(model->choice.title)),
            tr("No file holds a case. The calculator and the workbook also state the threshold, the "
               "validation and the intended use."));
        using Drawn = std::pair<Result<Figure>, Result<Table>>;
        m_document.jobs().start(
            {drawingKey}, this,
            [carded = *model, card = cardOf(m_document.project())](const Job &) -> Result<Drawn> {
                Model own = carded;
                own.card = card;
                return Drawn(nomogram(own), scoreCard(own));
            },
            [this](const Result<Drawn> &drawn) {
                if (!drawn)
                    return m_document.complain(drawn.error());
                const auto &[figure, table] = *drawn;
                m_nomogram->show();
                if (figure)
                    m_nomogram->setFigure(*figure, {"nomogram"});
                else
                    m_nomogram->setPlaceholder(tr("Nomogram"), toQt(figure.error().message));
                m_table->setVisible(table.has_value());
                if (table)
                    m_table->setTable(*table, {"score-card"});
            });
    }

    void askToSave(const QString &filter, const QString &ending)
    {
        const std::string title = cardOf(m_document.project()).title;
        askFileToSave(this, tr("Hand the model on"), filter,
                      fileStemOf(title.empty() ? "calculator" : title) + ending,
                      [this](const Path &file) { save(file); });
    }

    void save(const Path &file)
    {
        m_document.writeInBackground(
            tr("Validating the model for its calculator"), file,
            [file, study = m_document.study(), results = m_document.results()](const Task &task) -> Result<> {
                HUNCH_TRY(const ModelPointer model, finalModelAnalysis.run({study, *results, task}));
                HUNCH_TRY(const Model carded, withModelCard(*model, study, *results, task));
                HUNCH_TRY(const std::string bytes, calculatorBytes(carded, file));
                return writeFile(file, bytes);
            });
    }

    static constexpr const char *drawingKey = "hand on/draw";

    Document &m_document;
    Banner *m_banner;
    FigureCard *m_nomogram;
    TableCard *m_table;
    std::vector<QPushButton *> m_actions;
    QPushButton *m_choose = nullptr;
    AnalysisWatcher<FinalModelOptions, Model> m_training{m_document, finalModelAnalysis,
                                                         tr("Training the model"), [this] { refresh(); }};
    AnalysisWatcher<EquationCostOptions, EquationCost> m_cost{
        m_document, equationCostAnalysis, tr("Comparing with equations"), [this] { refresh(); }};
};

} // namespace

QWidget *makeHandOnCard(Document &document)
{
    return new HandOnCard(document);
}

} // namespace hunch
