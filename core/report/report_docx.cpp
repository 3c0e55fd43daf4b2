#include "core/report/report_docx.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/figure/table_text.h"
#include "core/table/office/office_package.h"

#include <cmath>
#include <numeric>

// WordprocessingML: ECMA-376, part 1, section 17.

namespace hunch {
namespace {

constexpr const char *wordSpace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
/// 170 mm, in twentieths of a point.
constexpr int wordTextWidth = 9638;

constexpr const char *wordNumbering = R"(<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0">
<w:numFmt w:val="bullet"/><w:lvlText w:val="•"/><w:pPr><w:ind w:left="280" w:hanging="280"/></w:pPr>
</w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>)";

/// Or Word would open the file in its compatibility mode.
constexpr const char *wordSettings = R"(<w:compat>
<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>)";

constexpr const char *wordFooter = R"(<w:p><w:pPr><w:jc w:val="right"/></w:pPr>
<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p>)";

constexpr const char *wordPage = R"(<w:sectPr><w:footerReference w:type="default" r:id="footer"/>
<w:pgSz w:w="11906" w:h="16838"/>
<w:pgMar w:top="1134" w:right="1134" w:bottom="1247" w:left="1134" w:header="567" w:footer="567" w:gutter="0"/></w:sectPr>)";

constexpr const char *wordTableLook = R"(<w:tblPr><w:tblW w:w="{}" w:type="dxa"/>
<w:tblBorders><w:top w:val="single" w:sz="8"/><w:bottom w:val="single" w:sz="8"/></w:tblBorders>
<w:tblLayout w:type="fixed"/>
<w:tblCellMar><w:left w:w="90" w:type="dxa"/><w:right w:w="90" w:type="dxa"/></w:tblCellMar></w:tblPr>)";

constexpr const char *wordPicture =
    R"(<w:r><w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0"><wp:extent cx="{1}" cy="{2}"/>
<wp:docPr id="{0}" name="Figure {0}"/><a:graphic xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main">
<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture">
<pic:pic xmlns:pic="http://schemas.openxmlformats.org/drawingml/2006/picture">
<pic:nvPicPr><pic:cNvPr id="{0}" name="figure{0}.png"/><pic:cNvPicPr/></pic:nvPicPr>
<pic:blipFill><a:blip r:embed="figure{0}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>
<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="{1}" cy="{2}"/></a:xfrm><a:prstGeom prst="rect"/></pic:spPr>
</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>)";

std::string wordPart(const char *root, std::string_view markup)
{
    return fmt::format(R"(<w:{0} xmlns:w="{1}">{2}</w:{0}>)", root, wordSpace, markup);
}

std::string wordStyles()
{
    struct Style {
        const char *id, *name;
        int halfPoints, before, after;
        const char *leading = "", *trailing = "", *letters = "";
    };
    const char *keep = "<w:keepNext/><w:keepLines/>";
    const char *bold = "<w:b/>";
    const Style styles[] = {
        {"Title", "Title", 36, 0, 120, keep, "", bold},
        {"Subtitle", "Subtitle", 22, 0, 200},
        {"Heading1", "heading 1", 26, 320, 100, keep, R"(<w:outlineLvl w:val="0"/>)", bold},
        {"Heading2", "heading 2", 21, 200, 60, keep, R"(<w:outlineLvl w:val="1"/>)", bold},
        {"Caption", "caption", 18, 160, 60, keep, "", bold},
        {"ListBullet", "List Bullet", 20, 0, 60, R"(<w:numPr><w:numId w:val="1"/></w:numPr>)"},
        {"Note", "Note", 17, 40, 140, "<w:keepLines/>"},
        {"Picture", "Picture", 20, 160, 0, keep},
        {"TableText", "Table Text", 17, 30, 30},
        {"TableHeading", "Table Heading", 17, 40, 40, keep, "", bold},
        {"Listing", "Listing", 16, 60, 140, R"(<w:keepLines/><w:shd w:val="clear" w:fill="F4F4F4"/>)", "",
         R"(<w:rFonts w:ascii="Courier New" w:hAnsi="Courier New"/>)"}};
    std::string markup =
        R"(<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/>
<w:pPr><w:widowControl/><w:spacing w:after="120" w:line="264" w:lineRule="auto"/></w:pPr>
<w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/><w:sz w:val="20"/></w:rPr></w:style>)";
    for (const Style &style : styles)
        markup += fmt::format(
            R"(<w:style w:type="paragraph" w:styleId="{}"><w:name w:val="{}"/><w:basedOn w:val="Normal"/>
<w:qFormat/><w:pPr>{}<w:spacing w:before="{}" w:after="{}"/>{}</w:pPr><w:rPr>{}<w:sz w:val="{}"/></w:rPr></w:style>)",
            style.id, style.name, style.leading, style.before, style.after, style.trailing, style.letters,
            style.halfPoints);
    return wordPart("styles", markup);
}

/// XML cannot hold control characters.
std::string withoutControls(std::string text)
{
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
    return text;
}

pugi::xml_node addWordParagraph(pugi::xml_node parent, const char *style, const std::string &text,
                                bool keepWithNext = false, bool flushRight = false)
{
    const pugi::xml_node paragraph = addElement(parent, "w:p");
    const pugi::xml_node look = addElement(paragraph, "w:pPr");
    addElement(look, "w:pStyle", {{"w:val", style}});
    if (keepWithNext)
        addElement(look, "w:keepNext");
    if (flushRight)
        addElement(look, "w:jc", {{"w:val", "right"}});
    const pugi::xml_node run = addElement(paragraph, "w:r");
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        if (run.first_child())
            addElement(run, "w:br");
        addElement(run, "w:t", {{"xml:space", "preserve"}}).text() = withoutControls(line).c_str();
    }
    return paragraph;
}

/// A column grows more slowly than its longest cell, so that long texts wrap and numbers do not.
std::vector<int> wordColumnWidths(const Table &table)
{
    std::vector<double> shares(columnCount(table));
    for (std::size_t column = 0; column < shares.size(); ++column) {
        std::size_t longest =
            column < table.header.size() ? std::min<std::size_t>(table.header[column].size(), 14) : 0;
        for (std::size_t row = 0; row < table.rows.size(); ++row)
            longest = std::max(longest, cellAt(table, row, column).text.size());
        const auto letters = double(longest + 3);
        constexpr double longestUnwrapped = 25;
        shares[column] = std::min(letters, std::sqrt(letters * longestUnwrapped));
    }
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    constexpr double roomiestLetter = 150;
    return transformed(
        shares, [&](double share) { return int(share * std::min(roomiestLetter, wordTextWidth / sum)); });
}

void addWordTable(pugi::xml_node body, const Table &table, const Caption &caption)
{
    constexpr std::size_t mostRowsKeptTogether = 25;
    addWordParagraph(body, "Caption", caption.lead);
    const pugi::xml_node grid = addElement(body, "w:tbl");
    const std::vector<int> widths = wordColumnWidths(table);
    addMarkup(grid, fmt::format(wordTableLook, std::reduce(widths.begin(), widths.end())));
    const pugi::xml_node columns = addElement(grid, "w:tblGrid");
    std::vector<bool> flushRight;
    for (const int width : widths) {
        addElement(columns, "w:gridCol", {{"w:w", std::to_string(width)}});
        flushRight.push_back(isNumberColumn(table, flushRight.size()));
    }
    const pugi::xml_node header = addElement(grid, "w:tr");
    addMarkup(header, "<w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>");
    for (std::size_t column = 0; column < flushRight.size(); ++column) {
        const pugi::xml_node cell = addElement(header, "w:tc");
        addMarkup(cell, R"(<w:tcPr><w:tcBorders><w:bottom w:val="single" w:sz="4"/></w:tcBorders></w:tcPr>)");
        std::string heading = column < table.header.size() ? table.header[column] : "";
        if (const std::size_t count = heading.rfind(" (n = "); count != std::string::npos)
            heading[count] = '\n';
        addWordParagraph(cell, "TableHeading", heading, false, flushRight[column]);
    }
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const pugi::xml_node line = addElement(grid, "w:tr");
        addMarkup(line, "<w:trPr><w:cantSplit/></w:trPr>");
        for (std::size_t column = 0; column < flushRight.size(); ++column)
            addWordParagraph(addElement(line, "w:tc"), "TableText", cellAt(table, row, column).text,
                             table.rows.size() <= mostRowsKeptTogether, flushRight[column]);
    }
    // Even an empty one, or the next table would join this.
    addWordParagraph(body, "Note", caption.text);
}

void addWordFigure(pugi::xml_node body, const ReportPicture &picture, int number, const Caption &caption)
{
    constexpr double unitsPerMillimetre = 36000;
    const pugi::xml_node paragraph = addWordParagraph(body, "Picture", "");
    addMarkup(paragraph,
              fmt::format(wordPicture, number, std::lround(picture.widthMillimetres * unitsPerMillimetre),
                          std::lround(picture.heightMillimetres * unitsPerMillimetre)));
    paragraph.first_element_by_path("w:r/w:drawing/wp:inline/wp:docPr").append_attribute("descr") =
        withoutControls(caption.lead).c_str();
    addWordParagraph(body, "Caption", caption.lead);
    addWordParagraph(body, "Note", caption.text);
}

std::string wordDocument(const Report &report, const std::vector<ReportPicture> &pictures)
{
    // In the order of Paragraph::Style.
    constexpr const char *styles[] = {"Normal", "ListBullet", "Note", "Listing", "Heading2"};
    pugi::xml_document document;
    const pugi::xml_node root =
        addElement(document, "w:document",
                   {{"xmlns:w", wordSpace},
                    {"xmlns:r", relationSpace},
                    {"xmlns:wp", "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"}});
    const pugi::xml_node body = addElement(root, "w:body");
    addWordParagraph(body, "Title", report.title);
    if (!report.authors.empty())
        addWordParagraph(body, "Subtitle", report.authors);
    Captions captions;
    int figures = 0;
    for (const ReportSection &section : report.sections) {
        addWordParagraph(body, "Heading1", section.title);
        for (const ReportBlock &block : section.blocks) {
            if (const auto *paragraph = std::get_if<Paragraph>(&block)) {
                const bool opensExhibit = &block == &section.blocks.front() && section.blocks.size() > 1 &&
                                          !std::holds_alternative<Paragraph>(section.blocks[1]);
                addWordParagraph(body, styles[int(paragraph->style)], paragraph->text, opensExhibit);
            } else if (const auto *table = std::get_if<Table>(&block)) {
                addWordTable(body, *table, captions.next(*table));
            } else {
                const ReportPicture &picture = pictures.at(figures++);
                addWordFigure(body, picture, figures, captions.next(std::get<Figure>(block)));
            }
        }
    }
    addMarkup(body, wordPage);
    return savedXml(document);
}

} // namespace

Result<std::string> reportDocx(const Report &report, const std::vector<ReportPicture> &pictures)
{
    std::vector<OfficePart> parts{{"document.xml", "document.main", wordDocument(report, pictures)},
                                  {"styles.xml", "styles", wordStyles()},
                                  {"numbering.xml", "numbering", wordPart("numbering", wordNumbering)},
                                  {"settings.xml", "settings", wordPart("settings", wordSettings)},
                                  {"footer.xml", "footer", wordPart("ftr", wordFooter)}};
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        const std::string id = fmt::format("figure{}", i + 1);
        parts.push_back({fmt::format("media/{}.png", id), "image", pictures[i].png, id});
    }
    return officeFile("wordprocessingml", "word", parts);
}

} // namespace hunch
