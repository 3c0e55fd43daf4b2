#include "ui/controls/completing_edit.h"

#include "ui/document/qt_text.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QStringListModel>

namespace hunch {

CompletingEdit::CompletingEdit(Completer completer, QWidget *parent)
    : QPlainTextEdit(parent), m_completions(std::move(completer)), m_completer(new QCompleter(this))
{
    setStyleSheet("QPlainTextEdit { font-family: 'DejaVu Sans Mono', monospace; font-size: 13px; }");
    setTabChangesFocus(true);
    m_completer->setModel(new QStringListModel(m_completer));
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    m_completer->setWidget(this);
    m_completer->popup()->setAccessibleName(tr("Completions"));
    connect(m_completer, qOverload<const QString &>(&QCompleter::activated), this,
            &CompletingEdit::insertCompletion);
}

void CompletingEdit::complete(bool asked)
{
    const QString text = toPlainText();
    const std::size_t cursor = text.left(textCursor().position()).toUtf8().size();
    const Completions found = m_completions(text.toStdString(), cursor);
    const QStringList choices = toQtList(found.choices);
    m_typed = toQt(found.typed);
    const bool useful =
        (found.areValues || !m_typed.isEmpty()) && !choices.contains(m_typed, Qt::CaseInsensitive);
    if (choices.isEmpty() || !(asked || useful))
        return m_completer->popup()->hide();
    static_cast<QStringListModel *>(m_completer->model())->setStringList(choices);
    QRect place = cursorRect().translated(viewport()->pos());
    place.setWidth(std::max(160, m_completer->popup()->sizeHintForColumn(0) + 24));
    m_completer->complete(place);
    m_completer->popup()->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

void CompletingEdit::insertCompletion(const QString &choice)
{
    QTextCursor cursor = textCursor();
    cursor.setPosition(std::max(0, cursor.position() - int(m_typed.size())), QTextCursor::KeepAnchor);
    cursor.insertText(choice);
    setTextCursor(cursor);
}

void CompletingEdit::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    const bool listing = m_completer->popup()->isVisible();
    // The completer takes the keys that are ignored here.
    if (listing &&
        (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Tab || key == Qt::Key_Escape))
        return event->ignore();
    if (key == Qt::Key_Space && event->modifiers() == Qt::ControlModifier)
        return complete(true);
    // Shift+Enter would make a line break that is no line of the text.
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        return insertPlainText("\n");
    QPlainTextEdit::keyPressEvent(event);
    if (listing || (!event->text().isEmpty() && event->text().front().isPrint()))
        complete(false);
}

} // namespace hunch
