#include "app/figure_option.h"
#include "app/project_options.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/figure/table_text.h"
#include "core/knowledge/authors.h"
#include "core/project/project_file.h"
#include "core/workflow/audit/audit_views.h"
#include "core/workflow/audit/auditing.h"
#include "core/workflow/audit/hints.h"
#include "core/workflow/curve/curve_figure.h"
#include "core/workflow/estimate_cells.h"
#include "core/workflow/knowledge/author_views.h"

namespace hunch {
namespace {

Json auditEstimateJson(const Estimate &estimate)
{
    return {{"value", estimate.value}, {"low", estimate.low}, {"high", estimate.high}};
}

Json auditAsJson(const StudyAudit &audit)
{
    static constexpr std::array answers{"helps", "unclear", "harms"};
    Json json = {{"answer", answers[std::size_t(audit.answer.finding)]},
                 {"verdict", audit.answer.sentence()},
                 {"withFewerCases", fewCasesInWords(audit)},
                 {"measure", audit.curves.measure->key},
                 {"sizes", audit.curves.sizes}};
    for (const auto &[name, entrant] :
         {std::pair{"with", Audit::informed}, {"without", Audit::plain}, {"shuffled", Audit::shuffled}}) {
        for (int size = 0; size < std::ssize(audit.curves.sizes); ++size) {
            json["error"][name].push_back(audit.curves.error(entrant, size).value);
            if (!audit.curves.measure->isHitRate)
                json[std::string(audit.curves.measure->key)][name].push_back(
                    audit.curves.score(entrant, size).value);
        }
    }
    json["cases"] = audit.tellingCases();
    json["gain"] = auditEstimateJson(audit.gain);
    json["gainOverShuffled"] = auditEstimateJson(audit.gainOverShuffled);
    if (audit.worth) {
        json["worth"] = auditEstimateJson(audit.worth->without);
        json["worth"]["beyondCurve"] = audit.worth->beyondCurve;
    }
    for (const SourceAudit &source : audit.sources)
        json["sources"][source.aspect] = {{"alone", auditEstimateJson(source.alone)},
                                          {"onTop", auditEstimateJson(source.onTop)},
                                          {"weight", source.weight}};
    json["weightOfCases"] = audit.weightOfCases;
    json["fromCases"] = audit.withheld;
    return json;
}

Json hintsAsJson(const std::vector<Disagreement> &hints)
{
    Json list = Json::array();
    for (const Disagreement &hint : hints)
        list.push_back({{"kind", kindName(hint.kind)},
                        {"item", hint.item},
                        {"author", authorTitle(hint.author)},
                        {"claim", hint.claim},
                        {"evidence", hint.evidence},
                        {"remedy", hint.remedy},
                        {"p", hint.adjustedPValue},
                        {"key", hint.key}});
    return list;
}

std::string hintsAsText(const std::vector<Disagreement> &hints, const Disagreements &all)
{
    const Table table = disagreementsTable(hints, all);
    std::string text = table.title + "\n";
    for (std::size_t i = 0; i < hints.size(); ++i)
        text += fmt::format("{:2}. {}\n    {} ({})\n    Suggestion: {}.\n", i + 1, hints[i].claim,
                            hints[i].evidence, pValueInWords(hints[i].adjustedPValue), hints[i].remedy);
    return text + table.caption + "\n";
}

/// Saves the project as its file has it, not as --set and --seed have changed it for this run.
Result<> decideOnHint(const Invocation &call, const std::vector<Disagreement> &hints,
                      const Disagreements &all)
{
    const bool accepts = call.has("--accept");
    if (hints.empty())
        return fail("There is no disagreement to accept or dismiss.");
    HUNCH_TRY(const auto number, call.integer(accepts ? "--accept" : "--dismiss", 1, std::ssize(hints)));
    const Disagreement &hint = hints[*number - 1];
    HUNCH_TRY(const ProjectFile file, readProject(call.text("PROJECT")));
    HUNCH_TRY(const Project changed, accepts ? withHintAccepted(file.project, all, hint.key)
                                             : withHintDismissed(file.project, hint.key));
    HUNCH_CHECK(writeProject(call.text("PROJECT"), changed, file.record));
    call.printAnswer({{accepts ? "accepted" : "dismissed", hintsAsJson({hint}).front()}},
                     accepts ? fmt::format("{}\nAccepted, and marked as taken from the cases: {}.\n",
                                           hint.claim, hint.remedy)
                             : fmt::format("Dismissed: {}\n", hint.claim));
    return {};
}

/// Adds to `json`, and gives the same as text.
Result<std::string> auditAuthors(const Invocation &call, const OpenedProject &opened, Json &json)
{
    const Table differences = authorDifferencesTable(opened.study.project.knowledge, opened.study.schema());
    json["authors"] = transformed(authorsOf(opened.study.project.knowledge), authorTitle);
    json["differencesHeader"] = differences.header;
    json["differences"] =
        transformed(differences.rows, [](const auto &row) { return transformed(row, &Cell::text); });
    if (call.has("--quick"))
        return plainText(differences) + "\n";
    HUNCH_TRY(const auto trust, trustAnalysis.run({opened.study, *opened.results, call.task()}));
    for (const FitDetails::Trust &source : trust->sources)
        json["trust"].push_back(
            {{"author", authorTitle(source.author)}, {"source", source.aspect}, {"chance", source.chance}});
    return fmt::format("{}\n{}\n", plainText(authorTrustTable(*trust)), plainText(differences));
}

Result<> runAudit(const Invocation &call)
{
    const int shortcuts = call.has("--accept") + call.has("--dismiss") + call.has("--quick");
    if (shortcuts + call.has("--figure") > 1)
        return failUsage("Give only one of --accept, --dismiss, --quick and --figure.");
    HUNCH_CHECK(checkFigureOptions(call));
    HUNCH_TRY(const OpenedProject opened, openProjectArgument(call, {{"--sizes", auditKind, "sizes"},
                                                                     {"--repeats", auditKind, "repeats"},
                                                                     {"--learner", auditKind, "learner"},
                                                                     {"--measure", "compare", "measure"}}));
    HUNCH_TRY(const DisagreementsPointer all, hintAnalysis.run({opened.study, *opened.results, call.task()}));
    const std::vector<Disagreement> hints = openHints(*all, opened.study.project);
    if (call.has("--accept") || call.has("--dismiss"))
        return decideOnHint(call, hints, *all);

    Json json = Json::object();
    std::string text;
    if (!call.has("--quick")) {
        HUNCH_TRY(const auto audit, auditAnalysis.run({opened.study, *opened.results, call.task()}));
        HUNCH_CHECK(writeFigureIfAsked(call, styled(auditFigure(audit->curves, audit->learnerTitle),
                                                    styleOf(opened.study.project.report, {"audit-curves"}))));

        json = auditAsJson(*audit);
        text = fmt::format("{}\n{}\n\n{}\n{}\n", audit->answer.sentence(), fewCasesInWords(*audit),
                           plainText(curveTable(audit->curves)), plainText(auditSourcesTable(*audit)));
    }
    if (authorsOf(opened.study.project.knowledge).size() > 1) {
        HUNCH_TRY(const std::string ofAuthors, auditAuthors(call, opened, json));
        text += ofAuthors;
    }
    json["tests"] = all->testCount;
    json["disagreements"] = hintsAsJson(hints);
    call.printAnswer(json, text + hintsAsText(hints, *all));
    return {};
}

} // namespace

Command auditCommand()
{
    return {"audit", "See whether your knowledge helps, and where the cases disagree",
            withProjectOptions(withFigureOptions({
                {"--sizes", "N,N", "Numbers of training cases"},
                {"--repeats", "R", "Draws of each size"},
                {"--learner", "ID", "The learner to train; that of the project's model without it"},
                {"--measure", "NAME", "Judge by " + joinList(measureNames())},
                {"--quick", "", "List only the disagreements; train nothing", Arity::Flag},
                {"--accept", "N", "Take the suggestion with this number, and save the project"},
                {"--dismiss", "N", "Hide the disagreement with this number, and save the project"},
            })),
            runAudit};
}

} // namespace hunch
