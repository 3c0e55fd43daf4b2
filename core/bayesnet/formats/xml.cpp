#include "core/bayesnet/formats/xml.h"

#include "core/base/text.h"
#include "core/bayesnet/formats/statements.h"

#include <algorithm>
#include <sstream>

namespace hunch {

Result<> NetworkXml::load(std::string_view text)
{
    for (auto at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
        m_lineEnds.push_back(std::ptrdiff_t(at));
    // aGrUM's XMLBIF has remarks in "<!- … ->", which is no XML.
    std::string mended(text);
    for (auto at = text.find("<!- "); at != std::string_view::npos; at = text.find("<!- ", at + 1)) {
        at += 1;
        const std::size_t end = text.find_first_of("<>\n", at);
        if (end != std::string_view::npos && text.substr(end - 1, 2) == "->")
            std::fill(mended.begin() + std::ptrdiff_t(at) - 1, mended.begin() + std::ptrdiff_t(end) + 1, ' ');
    }
    const auto parsed =
        m_document.load_buffer(mended.data(), mended.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed)
        return fail("Line {}: the XML is damaged or cut short ({}).", lineAt(parsed.offset),
                    foldCase(parsed.description()));
    return {};
}

int NetworkXml::lineAt(std::ptrdiff_t offset) const
{
    return int(std::ranges::lower_bound(m_lineEnds, offset) - m_lineEnds.begin()) + 1;
}

Result<std::vector<double>> NetworkXml::numbersIn(pugi::xml_node element) const
{
    const std::vector<std::string> words = wordsIn(element);
    const int line = lineOf(element);
    std::vector<NetworkToken> tokens;
    tokens.reserve(words.size());
    for (const std::string &word : words)
        tokens.push_back({word, line});
    return numbersOf(tokens);
}

std::vector<pugi::xml_node> childrenNamed(pugi::xml_node parent, std::string_view name)
{
    std::vector<pugi::xml_node> children;
    for (const pugi::xml_node child : parent.children()) {
        if (NetworkToken{child.name()}.isKeyword(name))
            children.push_back(child);
    }
    return children;
}

pugi::xml_node childNamed(pugi::xml_node parent, std::string_view name)
{
    return parent.find_child(
        [name](pugi::xml_node child) { return NetworkToken{child.name()}.isKeyword(name); });
}

std::string xmlTextOf(pugi::xml_node element)
{
    std::string text;
    for (const pugi::xml_node part : element.children())
        text += part.value() + std::string(" ");
    return std::string(trimmed(text));
}

std::vector<std::string> wordsIn(pugi::xml_node element)
{
    std::string text = xmlTextOf(element);
    std::ranges::replace_if(text, [](unsigned char letter) { return letter <= ' '; }, ',');
    return splitList(text);
}

void appendXmlText(pugi::xml_node parent, const char *name, const std::string &text)
{
    parent.append_child(name).text() = text.c_str();
}

std::string xmlDocumentText(pugi::xml_document &document)
{
    pugi::xml_node declaration = document.prepend_child(pugi::node_declaration);
    declaration.append_attribute("version") = "1.0";
    declaration.append_attribute("encoding") = "UTF-8";
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

} // namespace hunch
