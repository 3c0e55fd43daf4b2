#pragma once

#include <QSyntaxHighlighter>

namespace hunch {

/// Colours heads, numbers, motifs, the language's own words and comments.
class RuleHighlighter : public QSyntaxHighlighter
{
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString &line) override;
};

} // namespace hunch
