#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workflow/hand_on/calculation.h"
#include "core/workflow/hand_on/hand_on.h"

namespace hunch {
namespace {

constexpr std::string_view calculatorStyle = R"css(
:root { color-scheme: light dark; --page: #f4f5f7; --card: #fff; --text: #1c2128; --muted: #57606a;
        --line: #b8c0c8; --accent: #0072b2; --warning: #a84300; }
@media (prefers-color-scheme: dark) {
  :root { --page: #16191d; --card: #22272e; --text: #e8ebee; --muted: #a5aeb8; --line: #59636e;
          --accent: #56b4e9; --warning: #ffab70; } }
* { box-sizing: border-box; overflow-wrap: anywhere; }
body { font: 1rem/1.45 system-ui, sans-serif; background: var(--page); color: var(--text);
       max-width: 36rem; margin: 0 auto; padding: 1rem; }
html { scroll-padding-bottom: 10rem; }
h1 { font-size: 1.4rem; line-height: 1.2; margin: .5rem 0 1rem; }
h2 { font-size: 1rem; margin: 1.2rem 0 0; }
p { margin: .2rem 0; white-space: pre-line; }
label { display: block; font-weight: 600; margin: .8rem 0 .2rem; }
input, select, button { font: inherit; color: inherit; background: var(--card); min-height: 2.75rem;
                        padding: .4rem .7rem; border: 1px solid var(--line); border-radius: .4rem; }
input, select { width: 100%; }
button { margin: 1rem 0; }
[aria-invalid=true] { border: 2px solid var(--warning); }
.answer { background: var(--card); padding: .6rem 1rem; border: 2px solid var(--accent); border-radius: .6rem; }
.known { position: sticky; bottom: .5rem; }
output { display: block; font-size: 2rem; line-height: 1.2; font-weight: 700; color: var(--accent); }
.warning { color: var(--warning); }
footer p, #state { color: var(--muted); }
@media print { button { display: none; } .known { position: static; } }
)css";

/// A spreadsheet's functions, with NaN for a blank, and the form's behaviour. No text of the user's is in it.
constexpr std::string_view calculatorScript = R"js(
const {abs: ABS, exp: EXP, floor: INT, log: LN, log10: LOG10, max: MAX, min: MIN, sqrt: SQRT} = Math;
const ISERROR = Number.isNaN;
const FINITE = x => Number.isFinite(x) ? x : NaN;
const IF = (test, yes, no) => ISERROR(test) ? NaN : test ? yes : no;
const IFERROR = (x, otherwise) => ISERROR(x) ? otherwise : x;
const POWER = (x, y) => ISERROR(x + y) ? NaN : x ** y;
const ROUND = x => Math.sign(x) * Math.round(ABS(x));
const LOOKUP = (list, place) => ISERROR(place) ? NaN : list[place];
function LETTER(letters, place, alphabet) {
  const code = typeof letters == "string" ? alphabet.indexOf(letters[place - 1]) : -1;
  return code < 0 ? NaN : code;
}
function TEST(a, sign, b) {
  if (ISERROR(a) || ISERROR(b)) return NaN;
  const side = ABS(a - b) <= 1e-14 * ABS(b) ? "=" : a < b ? "<" : ">";
  return +sign.includes(side);
}

const fields = [...document.querySelectorAll("input, select")];
const byId = id => document.getElementById(id);
const names = some => some.slice(0, 3).map(field => field.labels[0].textContent).join(", ") +
                      (some.length > 3 ? ` and ${some.length - 3} more` : "");
function read(field) {
  const text = field.value.trim();
  if (text == "") return NaN;
  if (field.options) return +field.selectedOptions[0].dataset.code;
  if (field.dataset.letters) {
    const letters = text.replace(/\s/g, "").toUpperCase().replace(/U/g, "T");
    return letters.length == field.dataset.letters ? letters : NaN;
  }
  // 1,200 could be either of two numbers.
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text) || !/^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(text))
    return NaN;
  return FINITE(+text.replace(",", "."));
}
function shown(value) {
  if (!isRisk) return String(+value.toPrecision(MAX(4, INT(LOG10(ABS(value) + 1)) + 1)));
  return value < 0.001 ? "below 0.1%" : value > 0.999 ? "above 99.9%" : (100 * value).toFixed(1) + "%";
}
function update() {
  const given = fields.map(read);
  const empty = fields.filter(field => field.value.trim() == "");
  const unread = fields.filter((field, i) => ISERROR(given[i]) && !empty.includes(field));
  const {answer, total, outside} = calculate(given);
  const known = unread.length == 0 && Number.isFinite(answer);
  fields.forEach(field => field.setAttribute("aria-invalid", unread.includes(field)));
  outside.forEach((is, i) => byId("range" + i).hidden = !is);
  byId("risk").textContent = known ? shown(answer) : "–";
  byId("risk").parentNode.classList.toggle("known", known);
  byId("risk").dataset.value = known ? answer : "";
  byId("total").textContent = known && total !== null ? "Total points: " + total : "";
  byId("from").hidden = !(known && answer >= threshold);
  byId("below").hidden = !(known && answer < threshold);
  byId("doubt").hidden = !(known && outside.includes(true));
  byId("state").textContent =
      unread.length ? `Cannot read ${names(unread)}.`
      : empty.length ? `${known ? "Left empty:" : "Fill in"} ${names(empty)}.`
      : known ? "" : "These values give no answer. Check them.";
}
for (const kind of ["input", "change"]) document.addEventListener(kind, update, true);
document.addEventListener("reset", () => setTimeout(update));
document.addEventListener("submit", event => event.preventDefault());
addEventListener("pageshow", update);
update();
)js";

std::string asHtmlText(std::string_view text)
{
    std::string html;
    for (const char letter : text) {
        if (std::string_view("&<>\"'").find(letter) == std::string_view::npos)
            html += letter;
        else
            html += fmt::format("&#{};", int(letter));
    }
    return html;
}

std::string rangeWarningsHtml(const Calculation &calculation, int field)
{
    std::string html;
    for (std::size_t i = 0; i < calculation.checks.size(); ++i) {
        if (calculation.checks[i].field == field)
            html += fmt::format("<p class=\"warning\" id=\"range{}\" hidden>{}</p>\n", i,
                                asHtmlText(calculation.checks[i].warning));
    }
    return html;
}

std::string fieldHtml(const Calculation &calculation, int index)
{
    const AskedColumn &field = calculation.fields[index];
    const std::string label =
        fmt::format("<label for=\"field{}\">{}</label>\n", index, asHtmlText(field.title));
    const std::string names = fmt::format(R"(id="field{}" name="{}")", index, asHtmlText(field.name));
    if (field.letters > 0)
        return fmt::format(
            "{0}<input {1} data-letters=\"{2}\" placeholder=\"{2} letters\" spellcheck=\"false\">\n", label,
            names, field.letters);
    if (field.choices.empty()) {
        const Calculation::RangeCheck *check = calculation.checkOf(index);
        // A phone's keypad for decimals has no minus.
        return fmt::format("{}<input {} inputmode=\"{}\" placeholder=\"{}\">\n{}", label, names,
                           check && check->range.least >= 0 ? "decimal" : "text", check ? check->span : "",
                           rangeWarningsHtml(calculation, index));
    }
    std::string options = "<option value=\"\"></option>\n";
    for (const AskedColumn::Choice &choice : field.choices)
        options += fmt::format(
            "<option value=\"{0}\" data-code=\"{1}\">{0}{2}</option>\n", asHtmlText(choice.text), choice.code,
            choice.countsAs.empty() ? "" : " (counts as " + asHtmlText(choice.countsAs) + ")");
    return fmt::format("{}<select {}>\n{}</select>\n", label, names, options);
}

std::string modelScript(const Calculation &calculation)
{
    std::string steps;
    for (std::size_t i = 0; i < calculation.steps.size(); ++i)
        steps += fmt::format("  step[{}] = {};\n", i, calculation.steps[i].code);
    const std::vector<std::string> outside =
        transformed(calculation.checks, [](const Calculation::RangeCheck &check) {
            return fmt::format("{0} < {1} || {0} > {2}", check.code, check.range.least, check.range.greatest);
        });
    return fmt::format(
        "const isRisk = {}, threshold = {};\nfunction calculate(given) {{\n  const step = [];\n{}"
        "  return {{answer: {}, total: {}, outside: [{}]}};\n}}",
        calculation.isRisk, calculation.threshold ? fmt::format("{}", *calculation.threshold) : "NaN", steps,
        calculation.answer, calculation.total.empty() ? "null" : calculation.total, joinList(outside));
}

} // namespace

Result<std::string> calculatorHtml(const Model &model)
{
    const TargetLanguage javaScript{.field = [](int index) { return fmt::format("given[{}]", index); },
                                    .step = [](int index) { return fmt::format("step[{}]", index); },
                                    .test = "TEST({},\"{}\",{})",
                                    .lookup = "LOOKUP([{}],{})",
                                    .letter = "LETTER({},{},\"{}\")",
                                    .finite = "FINITE({})",
                                    .blank = "NaN"};
    HUNCH_TRY(const Calculation calculation, calculationOf(model, javaScript));
    std::string fields;
    for (int index = 0; index < std::ssize(calculation.fields); ++index)
        fields += fieldHtml(calculation, index);
    std::string notes;
    for (const Calculation::Note &note : calculation.notes)
        notes += fmt::format("<h2>{}</h2>\n<p>{}</p>\n", note.heading, asHtmlText(note.text));
    return fmt::format(
        R"html(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
{mark}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<h1>{title}</h1>
<noscript><p class="warning">Open this file in a browser, with JavaScript on.</p></noscript>
<form autocomplete="off">
{fields}{derived}<button type="reset">Clear</button>
<div class="answer" aria-live="polite">
<p>{answer}</p>
<output id="risk" data-value=""></output>
<p id="total"></p>
<p id="from" hidden><b>{from}</b></p>
<p id="below" hidden><b>{below}</b></p>
<p id="doubt" class="warning" hidden>A value is outside the training range, so this may be far off.</p>
<p id="state"></p>
</div>
</form>
<footer>
{notes}<p>What you enter stays on this device.</p>
</footer>
<script>
(() => {{
"use strict";
{model}{script}}})();
</script>
</body>
</html>
)html",
        fmt::arg("title", asHtmlText(calculation.title)), fmt::arg("mark", calculatorMark),
        fmt::arg("style", calculatorStyle), fmt::arg("fields", fields),
        fmt::arg("derived", rangeWarningsHtml(calculation, -1)),
        fmt::arg("answer", asHtmlText(calculation.answerTitle)),
        fmt::arg("from", asHtmlText(calculation.fromThreshold)),
        fmt::arg("below", asHtmlText(calculation.belowThreshold)), fmt::arg("notes", notes),
        fmt::arg("model", modelScript(calculation)), fmt::arg("script", calculatorScript));
}

} // namespace hunch
