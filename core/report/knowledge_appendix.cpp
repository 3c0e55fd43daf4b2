#include "core/base/text.h"
#include "core/knowledge/knowledge_kind.h"
#include "core/report/report_prose.h"

namespace hunch {

static Table probabilityTable(const Network &network)
{
    constexpr std::size_t mostRows = 400;
    Table table{"The network's conditional probabilities",
                {"Node", "Given", "Probabilities", "Confidence"},
                {},
                "Before any case was added. Confidence is the number of cases that the row is worth."};
    long total = 0;
    for (int index = 0; index < network.nodeCount(); ++index) {
        const Node &node = network.nodes[index];
        total += node.rowCount();
        for (int row = 0; row < node.rowCount() && table.rows.size() < mostRows; ++row) {
            std::vector<std::string> chances;
            for (const double chance : node.row(row))
                chances.push_back(
                    fmt::format("{}: {}%", node.states[chances.size()], formatNumber(100 * chance)));
            table.rows.push_back({{row == 0 ? node.name : ""},
                                  {describeRow(network, index, row)},
                                  {joinList(chances, "; ")},
                                  node.isFixed(row) ? Cell{"fixed"}
                                  : node.lacksConfidence(row)
                                      ? Cell{"not stated"}
                                      : Cell{formatNumber(node.confidence[row]), node.confidence[row]}});
        }
    }
    if (total > std::ssize(table.rows))
        table.caption +=
            fmt::format(" The first {} of {}; the project file has all.", mostRows, counted(total, "row"));
    return table;
}

ReportBlocks knowledgeBlocks(const ReportSources &sources)
{
    ReportBlocks blocks;
    for (const KnowledgeSource &source : sources.project.knowledge.sources()) {
        ReportBlocks own = source.kind().describe(source, sources.cases.schema());
        if (own.empty())
            continue;
        if (source.holds<Network>())
            own.emplace_back(probabilityTable(*source.content<Network>()));
        blocks.emplace_back(Paragraph{asOpening(std::string(source.kind().facts.id)) +
                                          (source.author.empty() ? "" : ": " + source.author),
                                      Paragraph::Style::Subheading});
        std::ranges::move(own, std::back_inserter(blocks));
    }
    return blocks;
}

} // namespace hunch
