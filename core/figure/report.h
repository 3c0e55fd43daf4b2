#pragma once

#include "core/figure/exhibit.h"

namespace hunch {

/// Plain text, never markup.
struct Paragraph {
    enum class Style {
        Body,
        Bullet,
        /// Smaller and grey.
        Aside,
        /// In a box, with its line breaks: rules, equations, commands.
        Listing,
        /// Within a section. It stays on the page of what follows it.
        Subheading
    };

    std::string text;
    Style style = Style::Body;
};

using ReportBlock = std::variant<Paragraph, Figure, Table>;
using ReportBlocks = std::vector<ReportBlock>;

struct ReportSection {
    std::string id;
    std::string title;
    ReportBlocks blocks;
};

/// A report as plain data. It holds no case's row.
struct Report {
    std::string title;
    std::string authors;
    std::vector<ReportSection> sections;
};

ReportBlock asBlock(Exhibit exhibit);

/// Its figures and tables, in order.
std::vector<Exhibit> exhibitsOf(const Report &report);

/// "Figure 2. Title." and then its caption.
struct Caption {
    std::string lead;
    std::string text;
};

/// Numbers figures and tables as they come.
class Captions
{
public:
    Caption next(const Figure &figure);
    Caption next(const Table &table);

private:
    int m_figures = 0;
    int m_tables = 0;
};

/// With a full stop, unless it is empty or already ends as a sentence does.
std::string asSentence(std::string text);

} // namespace hunch
