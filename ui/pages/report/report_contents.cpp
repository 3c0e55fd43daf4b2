#include "ui/pages/report/report_contents.h"

#include "core/report/reporting.h"
#include "ui/controls/widgets.h"
#include "ui/document/document.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace hunch {

ReportContents::ReportContents(Document &document)
    : m_document(document), m_notes(new QPlainTextEdit), m_figures(new Card("Added figures"))
{
    auto *cards = new QWidget;
    QVBoxLayout *column = makeColumn({makeHeading(), makeSections()});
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

Card *ReportContents::makeHeading()
{
    auto *card = new Card;
    card->body()->setSpacing(6);
    const auto add = [&](const QString &name, const QString &tip, std::string ReportPlan::*part) {
        auto *field = described(new QLineEdit, name, tip);
        field->setPlaceholderText(name);
        card->body()->addWidget(field);
        m_fields.emplace_back(field, part);
        connect(field, &QLineEdit::textEdited, this, [this, name, part](const QString &text) {
            m_document.edit(
                "edit " + name.toLower(),
                [&](Project project) {
                    project.report.*part = text.toStdString();
                    return project;
                },
                "report " + name);
        });
    };
    add("Title", "Left empty, it is made from the project's name", &ReportPlan::title);
    add("Authors", "As they should be printed under the title", &ReportPlan::authors);
    return card;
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
    described(m_notes, "Your notes",
              "Shown after the summary, as the background. An empty line starts a paragraph");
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
        tick->setChecked(isTicked(plan, id));
    for (const auto &[field, part] : m_fields) {
        if (field->text() != toQt(plan.*part))
            field->setText(toQt(plan.*part));
    }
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
