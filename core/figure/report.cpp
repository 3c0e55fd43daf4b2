#include "core/figure/report.h"

#include <fmt/core.h>

namespace hunch {

ReportBlock asBlock(Exhibit exhibit)
{
    return std::visit([](auto &shown) { return ReportBlock(std::move(shown)); }, exhibit);
}

std::vector<Exhibit> exhibitsOf(const Report &report)
{
    std::vector<Exhibit> exhibits;
    for (const ReportSection &section : report.sections) {
        for (const ReportBlock &block : section.blocks) {
            if (const auto *figure = std::get_if<Figure>(&block))
                exhibits.emplace_back(*figure);
            else if (const auto *table = std::get_if<Table>(&block))
                exhibits.emplace_back(*table);
        }
    }
    return exhibits;
}

Caption Captions::next(const Figure &figure)
{
    return {fmt::format("Figure {}. {}", ++m_figures, figure.title), figure.caption};
}

Caption Captions::next(const Table &table)
{
    return {fmt::format("Table {}. {}", ++m_tables, table.title), table.caption};
}

std::string asSentence(std::string text)
{
    if (!text.empty() && !text.ends_with('.') && !text.ends_with('?') && !text.ends_with('!'))
        text += '.';
    return text;
}

} // namespace hunch
