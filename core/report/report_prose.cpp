#include "core/report/report_prose.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/base/version.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/knowledge/knowledge_kind.h"
#include "core/table/written_values.h"
#include "core/workflow/data/sequence_logo.h"
#include "core/workflow/data/study_tables.h"
#include "core/workflow/model/project_model.h"

#include <algorithm>

namespace hunch {
namespace {

/// The usual least number of events for a validation.
constexpr int enoughEvents = 100;

std::string sealedLooksInWords(const ReportSources &sources)
{
    const std::vector<std::string> &looks = sources.record.sealedLooks;
    if (looks.empty())
        return sources.sealedCases == 0 ? ""
                                        : fmt::format("The {} were held out, but have not been scored.",
                                                      counted(sources.sealedCases, "sealed case"));
    const bool edited =
        std::ranges::any_of(looks, [&](const std::string &look) { return look != sources.sealedInputs; });
    return fmt::format("The sealed cases were scored {}. {}",
                       looks.size() == 1 ? "once" : counted(std::ssize(looks), "time"),
                       edited ? "The knowledge or settings were changed after that, so those "
                                "cases are no longer an untouched test."
                              : "Nothing was changed afterwards.");
}

std::string fewEventsInWords(const Cases &cases, const char *cohort)
{
    if (cases.size() == 0 || cases.schema().kind.as<NumberOutcome>())
        return {};
    const Schema &schema = cases.schema();
    const std::vector<int> counts = cases.classCounts();
    const auto rarest =
        schema.kind->givesProbabilities ? std::ranges::min_element(counts) : counts.begin() + schema.positive;
    if (*rarest >= enoughEvents)
        return {};
    return fmt::format("The {} cohort had only {}, so its estimates of performance are imprecise.", cohort,
                       schema.kind->givesProbabilities
                           ? fmt::format("{} with the outcome “{}”", counted(*rarest, "case"),
                                         schema.classLabels[rarest - counts.begin()])
                           : counted(*rarest, "event"));
}

Table settingsTable(const std::vector<LearnerChoice> &learners)
{
    Table table{"Settings",
                {"Method", "Settings"},
                {},
                "“auto” is tuned or derived from the training cases of each split."};
    for (const LearnerChoice &choice : learners) {
        const auto settings = transformed(choice.learner->parameters, [&](const Parameter &parameter) {
            return parameter.title + ": " + choice.settings.text(parameter.key);
        });
        if (!settings.empty())
            table.rows.push_back({{choice.title}, {joinList(settings, "; ")}});
    }
    return table;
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
        logos[outcome].caption =
            "A sequence logo: the taller a letter, the more it is favoured at its position.";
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

std::string knowledgeUsedBy(const LearnerChoice &choice, const ReportSources &sources)
{
    const Knowledge visible = choice.visible(sources.project.knowledge);
    std::vector<std::string> parts;
    for (const KnowledgeSource &source : visible.sources()) {
        if (choice.plain || statedAspects({source}, choice.learner->uses).empty())
            continue;
        if (const std::string summary = source.kind().bind(source, sources.cases.schema(), {}).summary;
            !summary.empty())
            parts.push_back(source.author.empty() ? summary : fmt::format("{} ({})", summary, source.author));
    }
    return listInWords(parts);
}

ReportBlocks summaryBlocks(const ReportSources &sources)
{
    const Cases &cases = sources.cases;
    const Schema &schema = cases.schema();
    if (cases.size() == 0)
        return {Paragraph{"This report sets out stated knowledge. No cases were analysed."}};
    std::string text = fmt::format(
        "{} “{}” from {}, in {}.",
        sources.onlyValidates() ? "A published equation was evaluated for predicting"
                                : "A model was developed to predict",
        schema.outcome, counted(schema.featureCount(), "candidate predictor"), counted(cases.size(), "case"));
    if (sources.sealedCases > 0)
        text += fmt::format(
            " Another {} were held out (sealed) during development; the final model includes them.",
            sources.sealedCases);
    if (const auto *survival = schema.kind.as<SurvivalOutcome>())
        text += fmt::format(" Risks were predicted for a horizon of {}.",
                            survival->spanInWords(survival->horizon));
    if (const auto &model = sources.results.model; model && !sources.onlyValidates()) {
        const std::string knowledge = knowledgeUsedBy(*model, sources);
        text += fmt::format(" The method was {}{}.", model->title,
                            knowledge.empty() ? "" : ", with prior knowledge in the form of " + knowledge);
    }
    ReportBlocks blocks{Paragraph{text}};
    for (const std::string &verdict : sources.results.verdicts)
        blocks.emplace_back(Paragraph{verdict});
    if (const std::string use = cardOf(sources.project).intendedUse; !trimmed(use).empty())
        blocks.emplace_back(Paragraph{"Intended use: " + asSentence(use)});
    return blocks;
}

ReportBlocks casesBlocks(const ReportSources &sources)
{
    const Cases &cases = sources.cases;
    if (cases.size() == 0)
        return {};
    const std::string &condition = sources.project.shaping.keepRows;
    std::string flow;
    if (const int leftOut = sources.rowsRead - cases.size() - sources.sealedCases; leftOut > 0)
        flow = fmt::format("Of {}, {} excluded for lack of an outcome. ", counted(sources.rowsRead, "row"),
                           counted(leftOut, "was", "were"));
    flow += fmt::format("The development cohort had {} ({}).", counted(cases.size(), "case"),
                        cases.schema().kind->casesInWords(cases));
    if (!condition.empty())
        flow += fmt::format(" Only cases with {} were eligible.", condition);
    for (const DerivedColumn &column : cases.schema().lineage.derived)
        flow += fmt::format(" “{}” was derived as {}.", column.name, column.formula);
    for (const auto &[column, recoding] : cases.schema().lineage.recodings) {
        std::vector<std::string> changes;
        for (const auto &[old, renamed] : recoding)
            changes.push_back(old + " as " + (renamed.empty() ? "missing" : renamed));
        flow += fmt::format(" “{}” was recoded: {}.", column, listInWords(changes, int(changes.size())));
    }
    if (sources.sealedCases > 0)
        flow += fmt::format(" Another {} cases were held out (sealed), and are not described here.",
                            sources.sealedCases);
    if (!cases.groups().empty())
        flow +=
            fmt::format(" The cases belonged to {}.",
                        counted(std::ssize(std::set(cases.groups().begin(), cases.groups().end())), "group"));
    const Cases &external = sources.results.external;
    if (external.size() > 0)
        flow += fmt::format(" The external cohort had {} ({}).", counted(external.size(), "case"),
                            external.schema().kind->casesInWords(external));
    Table missing = missingValuesTable(cases, external);
    ReportBlocks blocks{
        Paragraph{missing.rows.empty() ? flow + " No value was missing." : flow},
        characteristicsTable(cases, *sources.project.knowledge.pooled<Importances>(), external)};
    if (!missing.rows.empty())
        blocks.emplace_back(std::move(missing));
    addSequenceLogos(blocks, cases);
    return blocks;
}

ReportBlocks limitsBlocks(const ReportSources &sources)
{
    const Cases &cases = sources.cases;
    if (cases.size() == 0)
        return {Paragraph{"The knowledge has not been tested on any case."}};
    Notices limits = sources.results.limits;
    limits.push_back(fewEventsInWords(cases, "development"));
    limits.push_back(fewEventsInWords(sources.results.external, "external"));
    if (const int previews = sources.record.previewsSeen; previews > 0)
        limits.push_back(
            fmt::format("Performance on these cases was seen for {} of the prior knowledge while it "
                        "was written. That is a form of tuning, so internal validation may be optimistic.",
                        counted(previews, "version")));
    else if (!sources.project.knowledge.sources().empty())
        limits.emplace_back("If the prior knowledge was stated by someone who had seen these cases, internal "
                            "validation may be optimistic.");
    if (sources.record.suggestionsSeen)
        limits.emplace_back("Importances estimated from the cases were seen while the prior knowledge was "
                            "written. Any that were "
                            "copied make internal validation optimistic.");
    if (const auto taken = partsFromCases(sources.project.knowledge); !taken.empty())
        limits.push_back(fmt::format(
            "Some knowledge was taken from the cases: {}. Inside each fold it was withheld or derived again.",
            listInWords(taken)));
    limits.push_back(sealedLooksInWords(sources));
    if (!cases.schema().kind.as<NumberOutcome>())
        limits.emplace_back("Risks and predictive values depend on how common the outcome is, and may need "
                            "recalibration in another setting.");
    std::erase(limits, "");
    return transformed<ReportBlock>(
        limits, [](const std::string &limit) { return Paragraph{limit, Paragraph::Style::Bullet}; });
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
        text += fmt::format(" The data ({}) have the hash {}.", listInWords(files), sources.dataHash);
    std::vector<std::string> command{fmt::format("hunch report {} --out report.pdf --seed {}",
                                                 quotedForShell(sources.projectFileName),
                                                 project.seed.value)};
    for (const auto &[group, values] : project.settings) {
        for (const auto &[key, value] : values)
            command.push_back("--set " + quotedForShell(fmt::format("{}.{}={}", group, key, value)));
    }
    std::vector<std::string> ticked = transformed(sectionKinds(), &SectionKind::id);
    std::erase_if(ticked, [&](const std::string &id) { return !sources.includes(id); });
    if (!project.report.leftOut.empty() || !project.report.askedFor.empty())
        command.push_back("--sections " + joinList(ticked, ","));
    ReportBlocks blocks{Paragraph{text + " With the saved project, this command repeats the analysis:"},
                        Paragraph{joinList(command, " \\\n    "), Paragraph::Style::Listing}};
    if (Table settings = settingsTable(sources.results.learners); !settings.rows.empty())
        blocks.emplace_back(std::move(settings));
    if (!project.about.empty())
        blocks.emplace_back(
            Paragraph{"The project's description: " + project.about, Paragraph::Style::Aside});
    return blocks;
}

} // namespace hunch
