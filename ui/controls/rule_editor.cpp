#include "ui/controls/rule_editor.h"

#include "core/knowledge/rules/rule_completion.h"
#include "ui/controls/rule_highlighter.h"
#include "ui/document/qt_text.h"
#include "ui/theme/theme.h"

#include <QPainter>
#include <QScopedValueRollback>
#include <QTextBlock>
#include <QToolTip>

#include <span>

namespace hunch {

namespace {

constexpr std::size_t mostMarkedProblems = 200;

QColor colourOfProblem(const RuleProblem &problem)
{
    return problem.isError ? theme().danger : theme().warning;
}

} // namespace

class RuleEditor::Gutter : public QWidget
{
public:
    explicit Gutter(RuleEditor *editor) : QWidget(editor), m_editor(*editor) {}

protected:
    void paintEvent(QPaintEvent *) override { m_editor.paintGutter(*this); }

private:
    const RuleEditor &m_editor;
};

RuleEditor::RuleEditor(QWidget *parent)
    : RuleEditor(
          Dialect::Rules,
          [this](std::string_view text, std::size_t cursor) {
              return m_schema ? completeRule(text, cursor, *m_schema) : Completions();
          },
          parent)
{
    setAccessibleName(tr("Rules"));
    setToolTip(tr("A rule a line. Ctrl+Space lists the columns and values."));
}

RuleEditor::RuleEditor(Dialect dialect, Completer completer, QWidget *parent)
    : CompletingEdit(std::move(completer), parent),
      m_highlighter(new RuleHighlighter(document(), dialect)),
      m_gutter(new Gutter(this)),
      m_dark(theme().dark)
{
    setStyleSheet(styleSheet() + "QPlainTextEdit { border: none; padding: 0; }");
    setUndoRedoEnabled(false);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, [this] { m_gutter->update(); });
    connect(this, &QPlainTextEdit::blockCountChanged, this, &RuleEditor::placeGutter);
    // The highlighter's changes of format come as changes of the text too.
    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        const QString before = std::exchange(m_text, toPlainText());
        if (!m_changingItself && before != m_text)
            emit edited();
    });
}

void RuleEditor::showRules(const std::string &rules)
{
    const QString wanted = toQt(rules).replace("\r\n", "\n").replace('\r', '\n');
    const QString shown = toPlainText();
    if (wanted == shown)
        return;
    const QScopedValueRollback changing(m_changingItself, true);
    const auto same = std::ranges::mismatch(shown, wanted).in1 - shown.begin();
    const auto sameEnd =
        std::mismatch(shown.rbegin(), shown.rend() - same, wanted.rbegin(), wanted.rend() - same).first -
        shown.rbegin();
    QTextCursor cursor(document());
    cursor.setPosition(int(same));
    cursor.setPosition(int(shown.size() - sameEnd), QTextCursor::KeepAnchor);
    const QString inserted = wanted.mid(same, wanted.size() - sameEnd - same);
    cursor.insertText(inserted);
    if (inserted.contains('\n'))
        cursor.setPosition(int(same));
    setTextCursor(cursor);
}

void RuleEditor::markProblems(const std::string &rules, const std::vector<RuleProblem> &problems)
{
    m_problems.clear();
    QList<QTextEdit::ExtraSelection> marks;
    for (const RuleProblem &problem :
         std::span(problems).first(std::min(problems.size(), mostMarkedProblems))) {
        if (const auto [entry, isNew] = m_problems.emplace(problem.span.line, problem);
            !entry->second.isError)
            entry->second = problem;
        const QTextBlock block = document()->findBlockByNumber(problem.span.line - 1);
        if (!block.isValid())
            continue;
        const std::string_view before = std::string_view(rules).substr(0, problem.span.begin);
        const auto column = int(toQt(before.substr(before.find_last_of("\r\n") + 1)).size());
        const auto length = int(
            toQt(std::string_view(rules).substr(problem.span.begin, problem.span.end - problem.span.begin))
                .size());
        QTextEdit::ExtraSelection mark{QTextCursor(block), {}};
        mark.cursor.setPosition(block.position() + std::min(column, block.length() - 1));
        mark.cursor.setPosition(block.position() + std::min(column + length, block.length() - 1),
                                QTextCursor::KeepAnchor);
        mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        mark.format.setUnderlineColor(colourOfProblem(problem));
        marks.append(mark);
    }
    setExtraSelections(marks);
    m_gutter->update();
}

void RuleEditor::goToLine(int line)
{
    if (const QTextBlock block = document()->findBlockByNumber(line - 1); block.isValid())
        setTextCursor(QTextCursor(block));
    centerCursor();
}

void RuleEditor::placeGutter()
{
    const int width = fontMetrics().horizontalAdvance(QString::number(std::max(10, blockCount()))) + 22;
    setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(viewport()->x() - width, viewport()->y(), width, viewport()->height());
}

void RuleEditor::paintGutter(QWidget &gutter) const
{
    QPainter painter(&gutter);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(font());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF line(0, blockBoundingGeometry(block).translated(contentOffset()).top(),
                          gutter.width() - 8, fontMetrics().height());
        if (line.top() > gutter.height())
            break;
        const auto problem = m_problems.find(block.blockNumber() + 1);
        painter.setPen(problem == m_problems.end() ? theme().muted : colourOfProblem(problem->second));
        painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, QString::number(block.blockNumber() + 1));
        if (problem != m_problems.end()) {
            painter.setBrush(colourOfProblem(problem->second));
            painter.drawEllipse(QPointF(5, line.center().y()), 3, 3);
        }
    }
}

bool RuleEditor::event(QEvent *event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const auto *key = static_cast<QKeyEvent *>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
            return false;
    }
    if (event->type() == QEvent::PaletteChange && m_dark != theme().dark) {
        m_dark = theme().dark;
        m_highlighter->rehighlight();
    }
    return QPlainTextEdit::event(event);
}

bool RuleEditor::viewportEvent(QEvent *event)
{
    if (event->type() == QEvent::ToolTip) {
        const auto *help = static_cast<QHelpEvent *>(event);
        if (const auto problem = m_problems.find(cursorForPosition(help->pos()).blockNumber() + 1);
            problem != m_problems.end()) {
            QToolTip::showText(help->globalPos(), asTyped(toQt(problem->second.message)), this);
            return true;
        }
    }
    return QPlainTextEdit::viewportEvent(event);
}

void RuleEditor::resizeEvent(QResizeEvent *event)
{
    // First, so that lines are wrapped to the width that it leaves.
    placeGutter();
    QPlainTextEdit::resizeEvent(event);
}

} // namespace hunch
