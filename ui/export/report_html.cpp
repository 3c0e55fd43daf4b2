#include "ui/export/report_html.h"

#include "core/figure/table_text.h"
#include "ui/document/qt_text.h"

namespace hunch {
namespace {

constexpr std::string_view reportStyleSheet = R"(
body { font: 15px/1.5 Inter, Helvetica, Arial, sans-serif; color: #1c2128; background: #fff;
       max-width: 860px; margin: 40px auto; padding: 0 20px; overflow-wrap: break-word; }
h1 { font-size: 28px; line-height: 1.2; margin-bottom: 6px; }
h2 { font-size: 19px; margin-top: 36px; padding-bottom: 4px; border-bottom: 1px solid #d5d9df; break-after: avoid; }
h3 { font-size: 15px; margin: 20px 0 -8px; break-after: avoid; }
p, pre { white-space: pre-wrap; }
p.bullet { display: list-item; margin: 6px 0 6px 22px; }
.aside { font-size: 13px; color: #5c6573; }
pre { font-size: 13px; background: #f4f5f7; padding: 10px 14px; border-radius: 6px; }
nav a { color: #0072b2; margin-right: 14px; font-size: 13px; text-decoration: none; display: inline-block; }
figure { margin: 20px 0; break-inside: avoid; overflow-x: auto; }
figure svg { width: 100%; height: auto; }
figcaption { font-size: 13px; margin: 4px 0; }
figcaption b { display: block; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(300px, 1fr)); column-gap: 28px; }
table { border-collapse: collapse; min-width: 60%; font-size: 13px; font-variant-numeric: tabular-nums; }
th { border-top: 1px solid #1c2128; border-bottom: 1px solid #7a838f; }
td { border-bottom: 1px solid #eceef1; white-space: pre-wrap; }
th, td { padding: 4px 12px; text-align: left; vertical-align: top; }
.number { text-align: right; }
td.number { white-space: nowrap; }
)";

std::string htmlText(std::string_view text)
{
    return toQt(text).toHtmlEscaped().toStdString();
}

std::string htmlOf(const Paragraph &paragraph)
{
    using enum Paragraph::Style;
    if (paragraph.style == Listing)
        return "<pre>" + htmlText(paragraph.text) + "</pre>\n";
    if (paragraph.style == Subheading)
        return "<h3>" + htmlText(paragraph.text) + "</h3>\n";
    const char *look = paragraph.style == Bullet  ? " class=\"bullet\""
                       : paragraph.style == Aside ? " class=\"aside\""
                                                  : "";
    return fmt::format("<p{}>{}</p>\n", look, htmlText(paragraph.text));
}

std::string htmlOf(const Table &table, const Caption &caption)
{
    std::vector<const char *> looks;
    std::string rows = "<thead><tr>";
    for (std::size_t column = 0, count = columnCount(table); column < count; ++column) {
        looks.push_back(isNumberColumn(table, column) ? " class=\"number\"" : "");
        rows += fmt::format("<th{}>{}</th>", looks.back(),
                            column < table.header.size() ? htmlText(table.header[column]) : "");
    }
    rows += "</tr></thead>\n";
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        rows += "<tr>";
        for (std::size_t column = 0; column < looks.size(); ++column)
            rows += fmt::format("<td{}>{}</td>", looks[column], htmlText(cellAt(table, row, column).text));
        rows += "</tr>\n";
    }
    return fmt::format(
        "<figure><figcaption><b>{}</b></figcaption>\n<table>{}</table>\n<p class=\"aside\">{}</p></figure>\n",
        htmlText(caption.lead), rows, htmlText(caption.text));
}

std::string htmlOf(const Drawing &drawing, const Caption &caption)
{
    const std::string svg = drawing.svg();
    return fmt::format(
        "<figure>{}<figcaption><b>{}</b><span class=\"aside\">{}</span></figcaption></figure>\n",
        svg.substr(svg.find("<svg")), htmlText(caption.lead), htmlText(caption.text));
}

} // namespace

std::string reportHtml(const Report &report, const std::vector<SizedDrawing> &drawings)
{
    Captions captions;
    auto drawing = drawings.begin();
    std::string contents;
    std::string body;
    for (const ReportSection &section : report.sections) {
        contents += fmt::format("<a href=\"#{}\">{}</a>\n", section.id, htmlText(section.title));
        body += fmt::format("<h2 id=\"{}\">{}</h2>\n", section.id, htmlText(section.title));
        for (const ReportBlock &block : section.blocks) {
            if (const auto *paragraph = std::get_if<Paragraph>(&block)) {
                body += htmlOf(*paragraph);
            } else if (const auto *table = std::get_if<Table>(&block)) {
                body += htmlOf(*table, captions.next(*table));
            } else {
                const bool closesPair = drawing != drawings.begin() && drawing[-1].opensPair;
                body += drawing->opensPair ? "<div class=\"pair\">" : "";
                body += htmlOf(drawing->drawing, captions.next(std::get<Figure>(block))) +
                        (closesPair ? "</div>" : "");
                ++drawing;
            }
        }
    }
    return fmt::format("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                       "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                       "<title>{0}</title>\n<style>{1}</style>\n</head>\n<body>\n<h1>{0}</h1>\n"
                       "<p>{2}</p>\n<nav>{3}</nav>\n{4}</body>\n</html>\n",
                       htmlText(report.title), reportStyleSheet, htmlText(report.authors), contents, body);
}

} // namespace hunch
