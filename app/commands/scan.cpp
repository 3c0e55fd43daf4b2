#include "core/workflow/predict/scan.h"

#include "app/figure_option.h"
#include "app/output_guard.h"
#include "core/base/json.h"
#include "core/project/model_file.h"

namespace hunch {
namespace {

Result<> runScan(const Invocation &call)
{
    HUNCH_CHECK(checkFigureOptions(call));
    if (call.has("--out"))
        HUNCH_CHECK(checkTableEnding(call.text("--out")));
    HUNCH_TRY(const Model model, readModel(call.text("MODEL")));
    HUNCH_CHECK(checkScans(model));
    SettingValues values;
    for (const std::string key : {"threshold", "prevalence"}) {
        if (call.has("--" + key))
            values[key] = call.text("--" + key);
    }
    HUNCH_TRY(const Usage usage, Usage::from(values, model.card));
    HUNCH_TRY(std::vector<NamedSequence> sequences, readSequences(call.text("FASTA")));
    HUNCH_TRY(const SequenceScan scan,
              scanSequences(model, std::move(sequences), {usage, call.texts("--class")}, call.task()));
    call.notify({scan.summary});
    call.notify(scan.notices);
    HUNCH_CHECK(writeFigureIfAsked(call, scan.track));
    const OutputTable hits = hitsAsTable(scan, call.has("--sites") ? scan.sites : scan.hits);
    if (call.has("--out")) {
        HUNCH_CHECK(checkReplacesCases(call, call.text("--out"), hits));
        return writeTable(call.text("--out"), hits);
    }
    call.print(call.wantsJson() ? readableJson({{"hits", rowsAsJson(hits)}}) : csvText(hits));
    return {};
}

} // namespace

Command scanCommand()
{
    return {"scan", "Slide a sequence model along long sequences, and list the hits",
            withFigureOptions(
                {{.name = "MODEL", .help = "A model whose one input is a sequence", .required = true},
                 {.name = "FASTA", .help = "The sequences to scan", .required = true},
                 {"--out", "FILE", "Write a .csv, .tsv or .xlsx file instead of printing"},
                 {"--threshold", "P",
                  "The probability from which a window is a hit: the model's own, or else 0.5"},
                 {"--prevalence", "P",
                  "The share of all windows that are of the positive class or, of more classes, of each one "
                  "sought"},
                 {"--class", "CLASS", "Look only for this class", Arity::Many},
                 {"--sites", "", "List only the best of overlapping hits, strongest first", Arity::Flag}}),
            runScan};
}

} // namespace hunch
