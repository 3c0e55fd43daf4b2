#include "app/figure_option.h"
#include "app/output_guard.h"
#include "core/base/files.h"
#include "core/base/json.h"
#include "core/figure/table_text.h"
#include "core/project/model_file.h"
#include "core/workflow/hand_on/hand_on.h"

namespace hunch {
namespace {

Result<> runExport(const Invocation &call)
{
    HUNCH_CHECK(checkFigureOptions(call));
    HUNCH_TRY(const Model model, readModel(call.text("MODEL")));
    HUNCH_CHECK(checkHandsOn(model));
    Json written = Json::object();
    for (const std::string option : {"out", "figure", "table"}) {
        if (call.has("--" + option))
            written[option] = call.text("--" + option);
    }
    if (written.empty())
        return failUsage("Say what to write: --out FILE.html or FILE.xlsx, --figure FILE or --table FILE.");
    // Nothing is written unless all can be.
    HUNCH_TRY(const Figure figure, call.has("--figure") ? nomogram(model) : Figure());
    HUNCH_TRY(const Table card, call.has("--table") ? scoreCard(model) : Table());
    if (call.has("--table"))
        HUNCH_CHECK(checkReplacesResults(call, call.text("--table"), card));
    if (call.has("--out")) {
        HUNCH_TRY(const std::string bytes, calculatorBytes(model, call.text("--out")));
        HUNCH_CHECK(checkReplacesCalculator(call, call.text("--out")));
        HUNCH_CHECK(writeFile(call.text("--out"), bytes));
    }
    if (call.has("--table"))
        HUNCH_CHECK(writeTableFile(call.text("--table"), card));
    HUNCH_CHECK(writeFigureIfAsked(call, figure));
    if (call.wantsJson())
        call.printJson(written);
    return {};
}

} // namespace

Command exportCommand()
{
    return {"export", "Write a model as a calculator, a workbook, a nomogram (--figure) or a score card",
            withFigureOptions(
                {{.name = "MODEL", .help = "A model that is one equation or score", .required = true},
                 {"--out", "FILE", "An offline calculator (.html), or a workbook with live formulas (.xlsx)"},
                 {"--table", "FILE", "The score card, as .csv, .xlsx, .md or .tex"}}),
            runExport};
}

} // namespace hunch
