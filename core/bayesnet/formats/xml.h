#pragma once

#include "core/base/result.h"

#include <pugixml.hpp>

namespace hunch {

/// An XML text, with the line of each element for messages. Entities and DTDs are never followed.
class NetworkXml
{
public:
    Result<> load(std::string_view text);

    pugi::xml_node root() const { return m_document.document_element(); }
    int lineOf(pugi::xml_node element) const { return lineAt(element.offset_debug()); }
    /// Of an element's text, parted by white space or commas.
    Result<std::vector<double>> numbersIn(pugi::xml_node element) const;

private:
    int lineAt(std::ptrdiff_t offset) const;

    pugi::xml_document m_document;
    std::vector<std::ptrdiff_t> m_lineEnds;
};

/// By name in any letter case; `name` is in lower case.
std::vector<pugi::xml_node> childrenNamed(pugi::xml_node parent, std::string_view name);
/// The first of them, or an empty node.
pugi::xml_node childNamed(pugi::xml_node parent, std::string_view name);

/// All of the element's own text, also where comments part it, trimmed.
std::string xmlTextOf(pugi::xml_node element);
std::vector<std::string> wordsIn(pugi::xml_node element);

void appendXmlText(pugi::xml_node parent, const char *name, const std::string &text);
/// A document that starts by declaring UTF-8.
std::string xmlDocumentText(pugi::xml_document &document);

} // namespace hunch
