#pragma once

#include "core/table/formulas/tokens.h"

#include <QSyntaxHighlighter>

namespace hunch {

/// Colours heads, numbers, motifs, the language's own words and comments.
class RuleHighlighter : public QSyntaxHighlighter
{
public:
    RuleHighlighter(QTextDocument *text, Dialect dialect) : QSyntaxHighlighter(text), m_dialect(dialect) {}

protected:
    void highlightBlock(const QString &line) override;

private:
    Dialect m_dialect;
};

} // namespace hunch
