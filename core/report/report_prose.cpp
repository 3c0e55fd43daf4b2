#include "core/report/report_prose.h"

#include "core/base/text.h"
#include "core/base/version.h"
#include "core/knowledge/authors.h"
#include "core/knowledge/knowledge_kind.h"
#include "core/workflow/data/sequence_logo.h"
#include "core/workflow/data/study_tables.h"

#include <algorithm>

namespace hunch {
namespace {

/// The usual least number of events for a validation, and of events for each predictor.
constexpr int enoughEvents = 100;
constexpr int enoughEventsPerFeature = 10;

std::string classesInWords(const Cases &cases)
{
    std::vector<std::string> parts;
    for (const int count : cases.classCounts())
        parts.push_back(fmt::format("{}: {}", cases.schema().classLabels[parts.size()], count));
    return joinList(parts, "; ");
}

std::string knowledgeInWords(const ReportSources &sources)
{
    std::vector<std::string> parts;
    for (const KnowledgeSource &source : sources.project.knowledge.sources())
        parts.push_back(source.kind().bind(source, sources.cases.schema(), {}).summary);
    std::erase(parts, "");
    return listInWords(parts);
}

std::string sealedLooksInWords(const ReportSources &sources)
{
    const std::vector<std::string> &looks = sources.record.sealedLooks;
    if (looks.empty())
        return sources.sealedCases == 0 ? "No cases were sealed, so there is no score on cases that played "
                                          "no part in choosing the knowledge, the learners or their settings."
                                        : fmt::format("The score on the {} was never asked for.",
                                                      counted(sources.sealedCases, "sealed case"));
    const bool edited =
        std::ranges::any_of(looks, [&](const std::string &look) { return look != sources.sealedInputs; });
    return fmt::format("The score on the sealed cases was asked for {}. {}",
                       looks.size() == 1 ? "once" : counted(std::ssize(looks), "time"),
                       edited ? "The knowledge or settings were changed after it had been seen, so those "
                                "cases are no longer an untouched test."
                              : "Nothing was changed afterwards.");
}

/// Of the first sequence, for each class that is large enough to hide its cases.
void addSequenceLogos(ReportBlocks &blocks, const Cases &cases)
{
    constexpr std::size_t mostLogos = 6;
    const auto &features = cases.schema().features;
    const auto letter =
        std::ranges::find_if(features, [](const Feature &feature) { return feature.place.has_value(); });
    if (letter == features.end())
        return;
    std::vector<Figure> logos = sequenceLogos(cases, letter->place->column);
    const std::vector<int> counts = cases.classCounts();
    for (std::size_t outcome = 0; outcome < std::min(logos.size(), mostLogos); ++outcome) {
        if (counts[outcome] >= leastCasesToDescribe)
            blocks.emplace_back(std::move(logos[outcome]));
    }
}

std::string quotedForShell(const std::string &word)
{
    const auto isSafe = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '+' && c <= ':') || c == '=' ||
               c == '_';
    };
    if (!word.empty() && std::ranges::all_of(word, isSafe))
        return word;
    std::string quoted = "'";
    for (const char letter : word)
        quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    return quoted + "'";
}

} // namespace

ReportBlocks paragraphsOf(const std::string &text)
{
    ReportBlocks blocks;
    for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 2) {
        end = std::min(text.find("\n\n", begin), text.size());
        if (const std::string_view part = trimmed(std::string_view(text).substr(begin, end - begin));
            !part.empty())
            blocks.emplace_back(Paragraph{std::string(part)});
    }
    return blocks;
}

ReportBlocks summaryBlocks(const ReportSources &sources)
{
    const Cases &cases = sources.cases;
    const Schema &schema = cases.schema();
    const std::string knowledge = knowledgeInWords(sources);
    std::string text = "The project has no cases.";
    if (cases.size() > 0)
        text = fmt::format("The outcome “{}” was predicted from {} in {} ({}). The positive class is {}.",
                           schema.outcome, counted(schema.featureCount(), "feature"),
                           counted(cases.size(), "case"), classesInWords(cases),
                           schema.classLabels[schema.positive]);
    if (sources.sealedCases > 0)
        text += fmt::format(" Another {} were sealed.", sources.sealedCases);
    text += knowledge.empty() ? " No knowledge was stated." : " The stated knowledge is " + knowledge + ".";
    ReportBlocks blocks{Paragraph{text}};
    for (const std::string &verdict : sources.results.verdicts)
        blocks.emplace_back(Paragraph{verdict, Paragraph::Style::Bullet});
    if (!sources.project.about.empty())
        blocks.emplace_back(
            Paragraph{"About the project: " + sources.project.about, Paragraph::Style::Aside});
    return blocks;
}

ReportBlocks casesBlocks(const ReportSources &sources)
{
    const Cases &cases = sources.cases;
    if (cases.size() == 0)
        return {};
    const std::string &condition = sources.project.shaping.keepRows;
    std::string flow = fmt::format("The data has {}{}.", counted(sources.rowsRead, "row"),
                                   condition.empty() ? "" : " where " + condition);
    for (const DerivedColumn &column : cases.schema().lineage.derived)
        flow += fmt::format(" “{}” was derived as {}.", column.name, column.formula);
    for (const auto &[column, recoding] : cases.schema().lineage.recodings) {
        std::vector<std::string> changes;
        for (const auto &[old, renamed] : recoding)
            changes.push_back(old + " as " + (renamed.empty() ? "missing" : renamed));
        flow += fmt::format(" “{}” was recoded: {}.", column, listInWords(changes));
    }
    if (const int leftOut = sources.rowsRead - cases.size() - sources.sealedCases; leftOut > 0)
        flow += fmt::format(" Left out for lack of an outcome: {}.", leftOut);
    if (sources.sealedCases > 0)
        flow += fmt::format(" Sealed, and not described here: {}.", sources.sealedCases);
    if (!cases.groups().empty())
        flow +=
            fmt::format(" The cases belong to {}, such as patients.",
                        counted(std::ssize(std::set(cases.groups().begin(), cases.groups().end())), "group"));
    Table missing = missingValuesTable(cases);
    ReportBlocks blocks{Paragraph{missing.rows.empty() ? flow + " No value is missing." : flow},
                        characteristicsTable(cases, *sources.project.knowledge.pooled<Importances>())};
    if (!missing.rows.empty())
        blocks.emplace_back(std::move(missing));
    addSequenceLogos(blocks, cases);
    return blocks;
}

ReportBlocks knowledgeBlocks(const ReportSources &sources)
{
    ReportBlocks blocks;
    for (const KnowledgeSource &source : sources.project.knowledge.sources()) {
        ReportBlocks own = source.kind().describe(source, sources.cases.schema());
        if (!own.empty() && authorsOf(sources.project.knowledge) != std::vector<std::string>{""})
            blocks.emplace_back(
                Paragraph{fmt::format("The {} stated by {}:", source.kind().facts.id,
                                      source.author.empty() ? "the project's author" : source.author)});
        std::ranges::move(own, std::back_inserter(blocks));
    }
    return blocks;
}

ReportBlocks limitsBlocks(const ReportSources &sources)
{
    const Cases &cases = sources.cases;
    if (cases.size() == 0)
        return {Paragraph{"The knowledge has not been tested on any case."}};
    Notices limits;
    const std::vector<int> counts = cases.classCounts();
    const auto rarest = std::ranges::min_element(counts);
    const bool fewEvents = *rarest < enoughEvents;
    if (fewEvents || *rarest < enoughEventsPerFeature * cases.featureCount())
        limits.push_back(fmt::format(
            "There are few cases: the rarest class, {}, has {} for {}. {}",
            cases.schema().classLabels[rarest - counts.begin()], *rarest,
            counted(cases.featureCount(), "feature"),
            fewEvents ? "Scores and calibration are therefore imprecise; read the intervals, not the ranks."
                      : "Single coefficients are therefore unstable."));
    limits.insert(limits.end(), sources.results.limits.begin(), sources.results.limits.end());
    const int previews = sources.record.previewsSeen;
    if (previews > 0)
        limits.push_back(fmt::format(
            "While the knowledge was edited, a live score was shown for {} of it. Editing while watching a "
            "score is tuning, so scores on the same cases may be too good.",
            counted(previews, "version")));
    else
        limits.emplace_back("The project records no live score seen while editing. Knowledge written by "
                            "somebody who has seen these cases can still flatter the scores.");
    limits.emplace_back(
        sources.record.suggestionsSeen
            ? "The importances that the cases suggest were shown beside the sliders. Any that were "
              "copied make scores on the same cases too good."
            : "The importances that the cases suggest were never shown beside the sliders.");
    if (const auto taken = partsFromCases(sources.project.knowledge); !taken.empty())
        limits.push_back(fmt::format(
            "Some knowledge was taken from the cases: {}. Inside each fold it was withheld or derived again.",
            listInWords(taken)));
    limits.push_back(sealedLooksInWords(sources));
    limits.emplace_back("Risks and predictive values hold for the share of each class in these cases. Where "
                        "a class is rarer or commoner, they must be adjusted.");
    ReportBlocks blocks;
    for (const std::string &limit : limits)
        blocks.emplace_back(Paragraph{limit, Paragraph::Style::Bullet});
    return blocks;
}

ReportBlocks repeatBlocks(const ReportSources &sources)
{
    const Project &project = sources.project;
    std::vector<std::string> files;
    files.reserve(project.data.files.size());
    for (const DataFile &file : project.data.files)
        files.push_back(file.path.filename().string());
    std::string text =
        fmt::format("Hunch {}, seed {}. The knowledge has the fingerprint {}.", programVersion(),
                    project.seed.value, project.knowledge.fingerprint().text());
    if (!files.empty())
        text += fmt::format(" The data ({}) has the hash {}.", listInWords(files), sources.dataHash);
    std::vector<std::string> command{fmt::format("hunch report {} --out report.pdf --seed {}",
                                                 quotedForShell(sources.projectFileName),
                                                 project.seed.value)};
    for (const auto &[group, values] : project.settings) {
        for (const auto &[key, value] : values)
            command.push_back("--set " + quotedForShell(fmt::format("{}.{}={}", group, key, value)));
    }
    if (!project.report.leftOut.empty())
        command.push_back(
            "--without " +
            quotedForShell(joinList({project.report.leftOut.begin(), project.report.leftOut.end()}, ",")));
    return {Paragraph{text + " With the saved project, this command makes the report again:"},
            Paragraph{joinList(command, " \\\n    "), Paragraph::Style::Listing}};
}

} // namespace hunch
