#include "app/figure_option.h"
#include "app/project_options.h"
#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/figure/table_text.h"
#include "core/knowledge/equations/paper_table.h"
#include "core/knowledge/equations/published_equation.h"
#include "core/table/written_values.h"
#include "core/workflow/equations/equation_review.h"

namespace hunch {
namespace {

Json equationReviewToJson(const KnowledgeSource &source, const EquationReview &review)
{
    const PublishedEquation &equation = *source.content<PublishedEquation>();
    Json json{{"name", source.author},
              {"citation", equation.citation},
              {"patients", nearnessNames[int(equation.nearness)]},
              {"inputs", review.inputs},
              {"cases", review.cases},
              {"warnings", review.warnings}};
    if (review.cases == 0)
        return json;
    json.update({{review.measure->key, review.score.value},
                 {"low", review.score.low},
                 {"high", review.score.high},
                 {"calibrationSlope", review.slope.value},
                 {"expected", review.expected},
                 {"observed", review.observed}});
    for (const EquationReview::Term &term : review.terms)
        json["terms"].push_back(
            {{"term", term.text}, {"mean", term.mean}, {"spread", term.spread}, {"doubt", term.doubt}});
    return json;
}

/// As if its cells had been copied.
Result<std::string> paperTableText(const Path &file)
{
    if (!isAmong(fileType(file), {"csv", "xlsx", "xls", "ods"}))
        return readText(file, {}, largestEquationBytes);
    HUNCH_TRY(const Dataset table,
              readDataset({{{file}}, {.hasHeader = false, .skippedLines = 0, .asWritten = {everyColumn}}}));
    return joinList(transformed(indicesBelow(table.rowCount),
                                [&](int row) {
                                    return joinList(transformed(table.columns,
                                                                [row](const Column &column) {
                                                                    return column.written(row);
                                                                }),
                                                    "\t");
                                }),
                    "\n");
}

Result<> printEquationOfTable(const Invocation &call, const Study &study)
{
    std::optional<PaperMeasure> measure;
    if (call.has("--figures")) {
        const auto found = std::ranges::find(paperMeasureNames, call.text("--figures"));
        if (found == paperMeasureNames.end())
            return failUsage("--figures takes odds-ratios, hazard-ratios, coefficients or points.");
        measure = PaperMeasure(found - paperMeasureNames.begin());
    }
    HUNCH_TRY(const std::string text, paperTableText(call.text("--from-table")));
    const PaperTable table = readPaperTable(text, study.schema(), measure);
    HUNCH_TRY(const std::string equation, equationOfPaperTable(table, study.schema()));
    call.notify({fmt::format("The figures are read as {}.", paperMeasureNames[int(table.measure)])});
    for (const PaperRow &row : table.rows) {
        if (row.term.empty())
            call.notify({fmt::format("No column was found for the row {}.", quotedCell(row.label))});
    }
    call.printAnswer({{"equation", equation}}, equation);
    return {};
}

Result<> runEquations(const Invocation &call)
{
    HUNCH_CHECK(checkFigureOptions(call));
    HUNCH_TRY(const OpenedProject opened, openProjectArgument(call));
    const Study &study = opened.study;
    if (call.has("--from-table"))
        return printEquationOfTable(call, study);
    std::vector<KnowledgeSource> sources = equationSources(study.project.knowledge);
    if (call.has("--name"))
        std::erase_if(sources,
                      [&](const KnowledgeSource &source) { return source.author != call.text("--name"); });
    if (sources.empty())
        return fail(
            "{} has no {}equation. Give --equation to \"hunch new\", or enter one on the Equations page.",
            call.text("PROJECT"), call.has("--name") ? "such " : "");
    if (call.has("--figure") || study.data->dataset)
        HUNCH_CHECK(study.hasCases());
    Json list = Json::array();
    std::string text;
    for (const KnowledgeSource &source : sources) {
        HUNCH_TRY(const EquationReview review, reviewEquation(study, source.author, call.task()));
        if (review.mistake)
            return failAt(equationTitle(source.author), *review.mistake);
        if (list.empty())
            HUNCH_CHECK(writeFigureIfAsked(call, review.calibration));
        list.push_back(equationReviewToJson(source, review));
        call.notify(review.notices);
        call.notify(review.warnings);
        text += fmt::format("{}{} reads {}.\n", text.empty() ? "" : "\n", equationTitle(source.author),
                            listInWords(review.inputs));
        if (review.cases > 0)
            text += fmt::format("{} {}\n\n{}", review.scoreInWords, review.calibrationInWords,
                                plainText(review.termTable));
    }
    call.printAnswer({{"equations", list}}, text);
    return {};
}

} // namespace

Command equationsCommand()
{
    return {"equations", "Show how a project's published equations do on its cases",
            withFigureOptions(withProjectOptions(
                {{"--name", "NAME", "Only this equation; --figure draws the first one's calibration"},
                 {"--from-table", "FILE",
                  "Instead, print the equation of a paper's table, matched to the project's columns"},
                 {"--figures", "WHAT",
                  "What that table holds: odds-ratios, hazard-ratios, coefficients or points"}})),
            runEquations};
}

} // namespace hunch
