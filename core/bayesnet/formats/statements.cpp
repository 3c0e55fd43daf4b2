#include "core/bayesnet/formats/statements.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

namespace hunch {

namespace {

constexpr int deepestBraces = 32;

class StatementParser
{
public:
    StatementParser(std::string_view text, const StatementSyntax &syntax)
        : m_text(text), m_percentComments(syntax.percentComments), m_freeProperties(syntax.freeProperties)
    {
        for (const std::string_view marks : {syntax.marks, std::string_view("{};")}) {
            for (const unsigned char mark : marks)
                m_isMark[mark] = true;
        }
    }

    /// Up to the brace that closes the one opened in `openedAt`, or at depth 0 to the end of the text.
    Result<std::vector<Statement>> parseBody(int depth, int openedAt)
    {
        if (depth > deepestBraces)
            return fail("Line {}: braces are nested more than {} deep.", openedAt, deepestBraces);
        std::vector<Statement> statements;
        Statement current;
        while (skipBlanks()) {
            HUNCH_TRY(const NetworkToken token, nextToken());
            if (token.isMark('{')) {
                HUNCH_TRY(current.body, parseBody(depth + 1, token.line));
            } else if (!token.isMark('}') && !token.isMark(';')) {
                current.tokens.push_back(token);
                if (m_freeProperties && depth == 1 && current.tokens.size() == 1 &&
                    token.isKeyword("property"))
                    current.tokens.push_back(takeProperty());
                continue;
            }
            if (!current.tokens.empty())
                statements.push_back(std::move(current));
            current = {};
            if (token.isMark('}') && depth == 0)
                return fail("Line {}: this closing brace has no opening one.", token.line);
            if (token.isMark('}'))
                return statements;
        }
        if (depth > 0 || !current.tokens.empty())
            return fail("The file ends inside what begins in line {}. Is it cut short?",
                        depth > 0 ? openedAt : current.line());
        return statements;
    }

private:
    bool atComment() const
    {
        if (m_percentComments)
            return m_text[m_at] == '%';
        return m_text[m_at] == '/' && (m_text.substr(m_at, 2) == "//" || m_text.substr(m_at, 2) == "/*");
    }

    void advanceTo(std::size_t place)
    {
        place = std::min(place, m_text.size());
        m_line += int(std::count(m_text.begin() + m_at, m_text.begin() + place, '\n'));
        m_at = place;
    }

    /// Whether a token follows.
    bool skipBlanks()
    {
        while (m_at < m_text.size()) {
            if (static_cast<unsigned char>(m_text[m_at]) <= ' ')
                m_line += m_text[m_at++] == '\n';
            else if (!atComment())
                return true;
            else if (m_text.substr(m_at, 2) == "/*")
                advanceTo(std::min(m_text.find("*/", m_at + 2), m_text.size()) + 2);
            else
                advanceTo(m_text.find_first_of("\r\n", m_at));
        }
        return false;
    }

    NetworkToken takeProperty()
    {
        const std::size_t start = m_at;
        const int line = m_line;
        std::size_t end = start;
        // A quotation mark that its line leaves open is mere text.
        while ((end = m_text.find_first_of(";\"", end)) != std::string_view::npos && m_text[end] == '"') {
            const std::size_t close = m_text.find_first_of("\"\n", ++end);
            if (close != std::string_view::npos && m_text[close] == '"')
                end = close + 1;
        }
        advanceTo(end);
        return {trimmed(m_text.substr(start, m_at - start)), line};
    }

    Result<NetworkToken> nextToken()
    {
        const std::size_t start = m_at;
        const int line = m_line;
        if (m_isMark[static_cast<unsigned char>(m_text[start])])
            return NetworkToken{m_text.substr(m_at++, 1), line, NetworkToken::Kind::Mark};
        if (m_text[start] == '"') {
            std::size_t end = start + 1;
            while (end < m_text.size() && m_text[end] != '"')
                end += m_text[end] == '\\' ? 2 : 1;
            if (end >= m_text.size())
                return fail("Line {}: a quotation mark is never closed.", line);
            advanceTo(end + 1);
            return NetworkToken{m_text.substr(start + 1, end - start - 1), line, NetworkToken::Kind::Quoted};
        }
        for (; m_at < m_text.size(); ++m_at) {
            const auto letter = static_cast<unsigned char>(m_text[m_at]);
            if (letter <= ' ' || letter == '"' || m_isMark[letter] || atComment())
                break;
        }
        return NetworkToken{m_text.substr(start, m_at - start), line};
    }

    std::string_view m_text;
    bool m_percentComments;
    bool m_freeProperties;
    std::array<bool, 256> m_isMark{};
    std::size_t m_at = 0;
    int m_line = 1;
};

} // namespace

bool NetworkToken::isKeyword(std::string_view keyword) const
{
    return kind == Kind::Word && std::ranges::equal(spelling, keyword, [](char letter, char lower) {
               return (letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter) == lower;
           });
}

std::string NetworkToken::text() const
{
    std::string resolved;
    for (std::size_t i = 0; i < spelling.size(); ++i) {
        if (kind != Kind::Quoted || spelling[i] != '\\' || i + 1 == spelling.size()) {
            resolved += spelling[i];
            continue;
        }
        const char escaped = spelling[++i];
        if (escaped == '\n' || escaped == '\r')
            i = std::min(spelling.find_first_not_of("\r\n\t", i), spelling.size()) - 1;
        else if (const auto known = std::string_view("nrt\"\\").find(escaped);
                 known != std::string_view::npos)
            resolved += "\n\r\t\"\\"[known];
        else
            resolved += {'\\', escaped};
    }
    return resolved;
}

const Statement *Statement::find(std::string_view keyword) const
{
    const auto found =
        std::ranges::find_if(body, [&](const Statement &inner) { return inner.startsWith(keyword); });
    return found == body.end() ? nullptr : &*found;
}

std::vector<std::string> Statement::texts(std::string_view key) const
{
    const Statement *attribute = find(key);
    return attribute ? textsOf(attribute->rest()) : std::vector<std::string>();
}

std::string Statement::text(std::string_view key) const
{
    return joinList(texts(key), "");
}

Result<std::vector<double>> Statement::numbers(std::string_view key) const
{
    const Statement *attribute = find(key);
    return attribute ? numbersOf(attribute->rest()) : std::vector<double>();
}

Result<std::vector<Statement>> parseStatements(std::string_view text, const StatementSyntax &syntax)
{
    return StatementParser(text, syntax).parseBody(0, 1);
}

std::vector<std::string> textsOf(NetworkTokens tokens)
{
    std::vector<std::string> texts;
    for (const NetworkToken &token : tokens) {
        if (token.kind != NetworkToken::Kind::Mark)
            texts.push_back(token.text());
    }
    return texts;
}

std::optional<double> parseTableNumber(std::string_view word)
{
    if (word.starts_with('+'))
        word.remove_prefix(1);
    double number = 0;
    const char *start = word.data();
    const char *end = start + word.size();
    auto read = std::from_chars(start, end, number);
    if (read.ec == std::errc::result_out_of_range) {
        // This gives zero or infinity.
        number = std::strtod(std::string(word).c_str(), nullptr);
        read.ec = {};
    }
    return read.ec == std::errc() && read.ptr == end ? std::optional(number) : std::nullopt;
}

Result<std::vector<double>> numbersOf(NetworkTokens tokens)
{
    std::vector<double> numbers;
    for (const NetworkToken &token : tokens) {
        if (token.kind == NetworkToken::Kind::Mark)
            continue;
        const std::optional<double> number = parseTableNumber(token.spelling);
        if (!number)
            return fail("Line {}: \"{}\" stands where a number should.", token.line, token.spelling);
        numbers.push_back(*number);
    }
    return numbers;
}

std::string quotedForNetwork(std::string_view text)
{
    std::string quoted = "\"";
    for (const char letter : text) {
        if (const auto special = std::string_view("\n\r\t\"\\").find(letter);
            special != std::string_view::npos)
            quoted += {'\\', "nrt\"\\"[special]};
        else
            quoted += letter;
    }
    return quoted + '"';
}

} // namespace hunch
