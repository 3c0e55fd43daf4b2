#include "ui/pages/report/report_contents.h"

#include "core/report/reporting.h"
#include "ui/controls/widgets.h"
#include "ui/document/document.h"

#include <QCheckBox>
#include <QPlainTextEdit>

namespace hunch {

ReportContents::ReportContents(Document &document)
    : m_document(document), m_notes(new QPlainTextEdit), m_figures(new Card("Added figures"))
{
    auto *cards = new QWidget;
    QVBoxLayout *column = makeColumn({makeSections()});
    column->addWidget(makeNotes(), 1);
    column->addWidget(m_figures);
    cards->setLayout(column);
    setWidget(cards);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFixedWidth(310);
}

Card *ReportContents::makeSections()
{
    auto *card = new Card("Sections");
    card->body()->setSpacing(3);
    for (const SectionKind &kind : sectionKinds()) {
        auto *tick = described(new QCheckBox(toQt(kind.title)), toQt(kind.title), toQt(kind.help));
        m_ticks[kind.id] = tick;
        card->body()->addWidget(tick);
        connect(tick, &QCheckBox::clicked, this, [this, id = kind.id](bool ticked) {
            m_document.edit(ticked ? "include section" : "leave out section",
                            [&](Project project) { return withSection(std::move(project), id, ticked); });
            emit sectionTouched(toQt(id));
        });
    }
    return card;
}

Card *ReportContents::makeNotes()
{
    auto *card = new Card("Your notes");
    described(m_notes, "Your notes", "Shown after the summary. An empty line starts a paragraph");
    m_notes->setPlaceholderText("The question, the setting, who stated the knowledge…");
    m_notes->setTabChangesFocus(true);
    // The project's undo holds the notes.
    m_notes->setUndoRedoEnabled(false);
    m_notes->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_notes->setMinimumHeight(64);
    card->body()->addWidget(m_notes, 1);
    connect(m_notes, &QPlainTextEdit::textChanged, this, [this] {
        const std::string notes = m_notes->toPlainText().toStdString();
        if (notes == m_document.project().report.notes)
            return;
        m_document.edit(
            "edit notes",
            [&](Project project) {
                project.report.notes = notes;
                return project;
            },
            "report notes");
        emit sectionTouched("notes");
    });
    return card;
}

void ReportContents::refresh(const std::vector<std::string> &titles)
{
    const ReportPlan &plan = m_document.project().report;
    for (const auto &[id, tick] : m_ticks)
        tick->setChecked(!plan.leftOut.contains(id));
    if (m_notes->toPlainText() != toQt(plan.notes)) {
        const QSignalBlocker quiet(m_notes);
        m_notes->setPlainText(toQt(plan.notes));
    }
    if (const std::pair listed(plan.figures, titles); std::exchange(m_listed, listed) != listed)
        listFigures(titles);
}

void ReportContents::listFigures(const std::vector<std::string> &titles)
{
    if (m_figureList) {
        m_figureList->hide();
        m_figureList->deleteLater();
    }
    const std::vector<FigureRecipe> &recipes = m_document.project().report.figures;
    QVBoxLayout *rows = makeColumn();
    rows->setSpacing(2);
    if (recipes.empty())
        rows->addWidget(
            makeLabel("Choose “Add to report” in the Export menu of any figure or table.", TextStyle::Muted));
    for (std::size_t i = 0; i < recipes.size(); ++i) {
        const QString title = toQt(i < titles.size() ? titles[i] : recipes[i].id);
        QHBoxLayout *row = makeRow();
        row->addWidget(makeLabel(title), 1);
        row->addWidget(makeButton(
            "Remove", "Take “" + title + "” out of the report",
            [this, recipe = recipes[i]] {
                m_document.edit("remove from report", [&](Project project) {
                    std::erase(project.report.figures, recipe);
                    return project;
                });
            },
            ButtonStyle::Link));
        rows->addLayout(row);
    }
    m_figureList = new QWidget;
    m_figureList->setLayout(rows);
    m_figures->body()->addWidget(m_figureList);
}

} // namespace hunch
