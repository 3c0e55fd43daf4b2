#include "core/base/files.h"
#include "core/base/json_keys.h"
#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/knowledge/equations/bound_equation.h"
#include "core/knowledge/equations/published_equation.h"
#include "core/knowledge/knowledge_kind.h"
#include "core/knowledge/named_values.h"

namespace hunch {

HUNCH_JSON_WORDS(Nearness, nearnessNames)
HUNCH_JSON_KEYS(PublishedEquation, JsonKey("text", &T::text, Needed), JsonKey("citation", &T::citation),
                JsonKey("patients", &T::nearness, Written))

namespace {

std::vector<EquationInput> inputsOfEquation(const PublishedEquation &equation)
{
    return parseEquation(equation.text).map(equationInputs).value_or(std::vector<EquationInput>());
}

class EquationsKind : public KindOf<PublishedEquation>
{
public:
    using KindOf::KindOf;

    Result<Source> read(const KnowledgeFile &file, const Schema &, Notices &) const override
    {
        HUNCH_TRY(const std::string text, readText(file.path, file.options.encoding, largestEquationBytes));
        // Before any line is taken out, so that a mistake is told at its line of the file.
        Result<PublishedEquation> equation =
            parseEquation(text).and_then([&](const auto &) { return equationOfFile(text); });
        if (!equation)
            return failAt(file.path.string(), equation.error());
        return Source(std::move(*equation), file.author);
    }

    Json save(const Source &source) const override { return of(source); }
    Result<Source> load(const Json &json) const override { return Source(json.get<PublishedEquation>()); }

    void addTo(Fingerprint &print, const Source &source) const override
    {
        if (states(source, facts.id))
            print.add(of(source).text).add(of(source).nearness);
    }

    SourceBinding bind(const Source &source, const Schema &schema,
                       const std::vector<std::string> &columns) const override
    {
        if (!states(source, facts.id))
            return {};
        SourceBinding binding{.speaksOfPositive = !schema.kind.as<NumberOutcome>(),
                              .summary = "a published equation"};
        if (const auto bound = BoundEquation::of(of(source).text, schema, columns); !bound)
            binding.check =
                fail("{} cannot be used. {}", equationTitle(source.author), bound.error().message);
        return binding;
    }

    Notices misfits(const Source &source, const Cases &cases) const override
    {
        return BoundEquation::of(of(source).text, cases.schema()).value_or(BoundEquation()).statedValues;
    }

    void nameColumns(const Source &source, std::set<std::string> &names) const override
    {
        for (const EquationInput &input : inputsOfEquation(of(source)))
            names.insert(foldCase(input.name));
    }

    void nameValues(const Source &source, ValueGatherer &values) const override
    {
        for (const EquationInput &input : inputsOfEquation(of(source))) {
            const Column *column = values.categoryNamed(input.name);
            if (!column)
                continue;
            for (const auto *named : {&input.words, &input.numbers}) {
                for (const std::string &value : *named)
                    values.take(*column, value);
            }
            for (std::size_t i = 0; input.isQuantity && i < column->values.size(); ++i)
                values.add(*column, column->values[i]);
        }
    }

    bool states(const Source &source, const std::string &) const override
    {
        return !trimmed(equationWithoutComments(of(source).text)).empty();
    }

    Json fitScore(const Source &source, const Cases &training) const override
    {
        Result<BoundEquation> bound = BoundEquation::of(of(source).text, training.schema());
        if (!bound)
            return nullptr;
        bound->takeUsualValues(training);
        Json json = bound->toJson();
        json["patients"] = of(source).nearness;
        return json;
    }

    Result<SourceScore> loadScore(const Json &json, const Schema &schema) const override
    {
        HUNCH_TRY(const BoundEquation bound, BoundEquation::fromJson(json, schema));
        return [bound](const Cases &cases) {
            const std::vector<double> scores = bound.scores(cases);
            return classColumns(cases,
                                [&](int i, int k) { return k == cases.schema().positive ? scores[i] : 0; });
        };
    }

    ScoreMeaning scoreMeaning(const Json &json, const Schema &schema) const override
    {
        constexpr std::array<double, nearnessNames.size()> credits{20, 10, 4};
        const Result<BoundEquation> bound = BoundEquation::fromJson(json, schema);
        if (!bound)
            return {};
        return {.slope = bound->hasScaleOf(schema) ? 1.0 : 0.0,
                .hasIntercept = bound->hasLevelOf(schema) && schema.classCount() == 2,
                .credit = credits[int(json.value("patients", Nearness::Similar))],
                .formula = formulaAsText(bound->result)};
    }

    ReportBlocks describe(const Source &source, const Schema &) const override
    {
        constexpr std::array patients{"of the same kind as", "similar to", "distant from"};
        if (!states(source, facts.id))
            return {};
        const PublishedEquation &equation = of(source);
        return {
            Paragraph{fmt::format("{} was made for patients {} these. {}", equationTitle(source.author),
                                  patients[int(equation.nearness)],
                                  equation.citation.empty() ? "No citation was given."
                                                            : "Source: " + asSentence(equation.citation))},
            Paragraph{std::string(trimmed(equation.text)), Paragraph::Style::Listing}};
    }
};

} // namespace

const KnowledgeKind &equationsKind()
{
    static const EquationsKind kind({.id = "equations",
                                     .blank = KnowledgeSource(PublishedEquation()),
                                     .option = "--equation",
                                     .optionHelp = "A published equation; with one, a project needs no cases",
                                     .standsAlone = true,
                                     .concludes = true});
    return kind;
}

} // namespace hunch
