#pragma once

#include "core/base/result.h"

#include <optional>
#include <span>

namespace hunch {

/// A word, a quoted string or a punctuation mark. It points into the file's text.
struct NetworkToken {
    enum class Kind : std::uint8_t { Word, Quoted, Mark };

    std::string_view spelling;
    int line = 0;
    Kind kind = Kind::Word;

    bool isMark(char mark) const { return kind == Kind::Mark && spelling.front() == mark; }
    /// In any letter case; `keyword` is in lower case.
    bool isKeyword(std::string_view keyword) const;
    /// A string's escapes are resolved.
    std::string text() const;
};

using NetworkTokens = std::span<const NetworkToken>;

/// BIF, NET and DNE all consist of these: tokens up to a semicolon, or up to more statements in braces.
struct Statement {
    /// Never empty.
    std::vector<NetworkToken> tokens;
    std::vector<Statement> body;

    int line() const { return tokens.front().line; }
    bool startsWith(std::string_view keyword) const { return tokens.front().isKeyword(keyword); }
    NetworkTokens rest() const { return NetworkTokens(tokens).subspan(1); }
    /// The first statement of the body that starts with the keyword, or null.
    const Statement *find(std::string_view keyword) const;
    /// The words and strings of the body's `key = …;`, without punctuation. Empty if there is none.
    std::vector<std::string> texts(std::string_view key) const;
    std::string text(std::string_view key) const;
    /// The same as numbers.
    Result<std::vector<double>> numbers(std::string_view key) const;
};

struct StatementSyntax {
    /// Besides braces and the semicolon.
    std::string_view marks;
    /// Comments start with %, not with // or /*.
    bool percentComments = false;
    /// BIF's "property" is followed by any text up to a semicolon, which becomes one token.
    bool freeProperties = false;
};

Result<std::vector<Statement>> parseStatements(std::string_view text, const StatementSyntax &syntax);

std::vector<std::string> textsOf(NetworkTokens tokens);

/// Also infinity and NaN, which the caller can then refuse with their row.
std::optional<double> parseTableNumber(std::string_view word);
Result<std::vector<double>> numbersOf(NetworkTokens tokens);

/// A string as all three formats quote it.
std::string quotedForNetwork(std::string_view text);

} // namespace hunch
