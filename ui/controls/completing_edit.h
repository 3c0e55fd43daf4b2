#pragma once

#include "core/table/formulas/completion.h"

#include <QPlainTextEdit>

class QCompleter;

namespace hunch {

/// An editor of rules or formulas, which lists names as they are typed, and on Ctrl+Space.
class CompletingEdit : public QPlainTextEdit
{
public:
    /// Given the text and the cursor's byte in it.
    using Completer = std::function<Completions(std::string_view, std::size_t)>;

    explicit CompletingEdit(Completer completer, QWidget *parent = nullptr);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void complete(bool asked);
    void insertCompletion(const QString &choice);

    Completer m_completions;
    QCompleter *m_completer;
    /// What a completion replaces.
    QString m_typed;
};

} // namespace hunch
