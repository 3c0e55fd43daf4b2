#pragma once

#include "core/base/result.h"

#include <pugixml.hpp>

#include <vector>

// What the files of Word and Excel share (ECMA-376, part 2). Both insist on the schema's order of elements.

namespace hunch {

inline constexpr const char *relationSpace =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

using ElementAttributes = std::initializer_list<std::pair<const char *, std::string>>;

pugi::xml_node addElement(pugi::xml_node parent, const char *name, ElementAttributes attributes = {});

/// Only for Hunch's own markup, never for a user's text.
void addMarkup(pugi::xml_node parent, std::string_view markup);

std::string savedXml(pugi::xml_node node);

struct OfficePart {
    /// From the main part's folder.
    std::string name;
    /// What it is to the main part, and the end of its content type: "styles", "worksheet", "image".
    std::string kind;
    std::string bytes;
    /// By which the main part refers to it. Its kind, unless given.
    std::string id = kind;
};

/// The main part comes first. `family` is "wordprocessingml" or "spreadsheetml". Images are PNG.
Result<std::string> officeFile(std::string_view family, std::string_view folder,
                               const std::vector<OfficePart> &parts);

/// Names and contents. The same files give the same bytes.
Result<std::string> zipped(const std::vector<std::pair<std::string, std::string_view>> &files);

} // namespace hunch
