#include "ui/controls/rule_highlighter.h"

#include "core/base/text.h"
#include "ui/document/qt_text.h"
#include "ui/theme/theme.h"

namespace hunch {

namespace {

QTextCharFormat formatOfRuleToken(const RuleToken &token, bool inHead, Dialect dialect)
{
    using enum RuleToken::Kind;
    const auto isWord = [&](std::string_view word) { return token.isWord(word); };
    const bool keyword =
        dialect == Dialect::Rules
            ? std::ranges::any_of(std::array{"not", "and", "of", "gap", "any", "to", "at"}, isWord)
            : std::ranges::any_of(std::array{"not", "and", "or", "if"}, isWord);
    // The charts' colours are too light for text on white.
    const auto ink = [](Hue hue) { return theme().dark ? theme().hue(hue) : theme().hue(hue).darker(125); };
    QTextCharFormat format;
    if (token.kind == Comment) {
        format.setForeground(theme().muted);
    } else if (inHead || token.kind == If) {
        format.setForeground(theme().accent);
        format.setFontWeight(QFont::Bold);
    } else if (keyword || token.kind == At) {
        format.setForeground(ink(Hue::Purple));
    } else if (token.kind == Quoted) {
        format.setForeground(ink(Hue::Green));
    } else if (token.kind == Word && parseNumber(token.text)) {
        format.setForeground(ink(Hue::Vermilion));
    }
    return format;
}

} // namespace

void RuleHighlighter::highlightBlock(const QString &line)
{
    const std::string bytes = line.toStdString();
    const std::vector<RuleToken> tokens = ruleTokens(bytes, m_dialect);
    const auto neck = std::ranges::find(
        tokens, m_dialect == Dialect::Rules ? RuleToken::Kind::If : RuleToken::Kind::Sign, &RuleToken::kind);
    // Tokens are placed in bytes, and formats in UTF-16 units.
    int byte = 0;
    int unit = 0;
    const auto unitAt = [&](int offset) {
        unit += int(toQt(std::string_view(bytes).substr(byte, offset - byte)).size());
        byte = offset;
        return unit;
    };
    for (auto token = tokens.begin(); token != tokens.end(); ++token) {
        const int start = unitAt(token->span.begin);
        setFormat(start, unitAt(token->span.end) - start,
                  formatOfRuleToken(*token, neck != tokens.end() && token < neck, m_dialect));
    }
}

} // namespace hunch
