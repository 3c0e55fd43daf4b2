#include "ui/pages/data/shaping_view.h"

#include "core/base/text.h"
#include "core/project/shaping_edits.h"
#include "ui/controls/completing_edit.h"
#include "ui/document/document.h"
#include "ui/pages/data/case_table.h"

namespace hunch {

ShapingView::ShapingView(Document &document, QWidget *parent)
    : Card({}, parent),
      m_document(document),
      m_formulas(
          described(makeEditor(true, 4, "bmi = weight / height^2\nobese = bmi >= 30"), tr("Derived columns"),
                    tr("A line each: NAME = FORMULA. Ctrl+Space lists the columns, values and functions."))),
      m_keepRows(described(
          makeEditor(false, 1, "age >= 18 and not missing(weight)"), tr("Keep only the rows where"),
          tr("Other rows are left out of the project. Files that a model scores keep all their rows."))),
      m_apply(makeButton(
          tr("Apply"), tr("Make these the project's columns and rows. The file is not changed."),
          [this] {
              m_document.edit(tr("shape data"), [shaping = typed()](Project project) {
                  return withFormulas(std::move(project), shaping.formulas, shaping.keepRows);
              });
          },
          ButtonStyle::Primary)),
      m_cases(new CaseTable)
{
    m_cases->setAccessibleName(tr("Preview"));
    m_verdict->actionRow()->addWidget(m_apply);
    for (QPlainTextEdit *editor : {m_formulas, m_keepRows}) {
        body()->addWidget(makeLabel(editor->accessibleName()));
        body()->addWidget(editor);
    }
    body()->addWidget(m_verdict);
    body()->addWidget(m_cases, 1);
}

QPlainTextEdit *ShapingView::makeEditor(bool hasNames, int lines, const QString &example)
{
    auto *editor = new CompletingEdit([this, hasNames](std::string_view text, std::size_t cursor) {
        return m_overview ? completeFormula(text.substr(0, cursor),
                                            hasNames ? FormulaLines::Statements : FormulaLines::OneFormula,
                                            m_overview->dataset())
                          : Completions();
    });
    editor->setPlaceholderText(example);
    editor->setFixedHeight(lines * 17 + 24);
    connect(editor, &QPlainTextEdit::textChanged, this, &ShapingView::preview);
    return editor;
}

void ShapingView::setOverview(std::shared_ptr<const DataOverview> overview)
{
    m_overview = std::move(overview);
    const Shaping before = std::exchange(m_applied, m_document.project().shaping);
    const Shaping shown = typed();
    if (m_applied.formulas != before.formulas && m_applied.formulas != shown.formulas)
        m_formulas->setPlainText(toQt(m_applied.formulas));
    if (m_applied.keepRows != before.keepRows && m_applied.keepRows != shown.keepRows)
        m_keepRows->setPlainText(toQt(m_applied.keepRows));
    preview();
}

void ShapingView::showEvent(QShowEvent *event)
{
    Card::showEvent(event);
    preview();
}

Shaping ShapingView::typed() const
{
    Shaping shaping = m_applied;
    shaping.formulas = m_formulas->toPlainText().toStdString();
    shaping.keepRows = m_keepRows->toPlainText().trimmed().toStdString();
    return shaping;
}

void ShapingView::preview()
{
    if (!m_overview || !isVisible())
        return;
    m_document.jobs().start(
        {.key = "data/shaping"}, this,
        [overview = m_overview, shaping = typed(), hasSeal = m_document.project().seal.has_value()](
            const Job &) { return previewShaping(*overview, shaping, hasSeal); },
        [this](const Result<ShapingPreview> &preview) { showPreview(preview); });
}

void ShapingView::showPreview(const Result<ShapingPreview> &preview)
{
    constexpr std::size_t mostSummaries = 3;
    const bool isChanged = typed() != m_applied;
    m_apply->setEnabled(preview && isChanged);
    m_cases->setEnabled(preview.has_value());
    if (!preview)
        return m_verdict->say(Tone::Warning, tr("Not yet."), toQt(preview.error().message));
    m_cases->setRows(preview->table, preview->rows);
    // The last lines are those being worked on.
    const auto summaries =
        std::span(preview->summaries).last(std::min(mostSummaries, preview->summaries.size()));
    m_verdict->say(
        isChanged ? Tone::Good : Tone::Neutral,
        toQt(fmt::format("{} {} of {}.", isChanged ? "Would keep" : "Keeps", preview->rows.size(),
                         counted(preview->rowsBefore, m_document.project().seal ? "open row" : "row"))),
        toQt(joinList({summaries.begin(), summaries.end()}, ". ")));
}

} // namespace hunch
