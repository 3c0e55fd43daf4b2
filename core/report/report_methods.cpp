#include "core/base/text.h"
#include "core/base/version.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/knowledge/equations/published_equation.h"
#include "core/knowledge/knowledge_kind.h"
#include "core/report/report_prose.h"

#include <algorithm>

namespace hunch {
namespace {

/// Numbers each work when it is first cited.
class Bibliography
{
public:
    /// The sentence with " [1, 2]" before its full stop.
    std::string cited(std::string sentence, const std::vector<std::string> &works)
    {
        std::vector<std::string> numbers;
        for (const std::string &work : works) {
            const auto place = std::size_t(std::ranges::find(m_works, work) - m_works.begin());
            if (place == m_works.size())
                m_works.push_back(work);
            numbers.push_back(std::to_string(place + 1));
        }
        if (sentence.ends_with('.'))
            sentence.pop_back();
        return sentence + (numbers.empty() ? "." : " [" + joinList(numbers) + "].");
    }

    ReportBlocks listed() const
    {
        ReportBlocks blocks;
        for (const std::string &work : m_works)
            blocks.emplace_back(
                Paragraph{fmt::format("[{}] {}", blocks.size() + 1, work), Paragraph::Style::Aside});
        return blocks;
    }

private:
    std::vector<std::string> m_works;
};

bool hasBlanks(const Cases &cases)
{
    for (int feature = 0; feature < cases.featureCount(); ++feature) {
        if (std::ranges::any_of(cases.column(feature), isBlank))
            return true;
    }
    return false;
}

std::string outcomeInWords(const Schema &schema)
{
    const std::string &positive = schema.classLabels[schema.positive];
    if (const auto *survival = schema.kind.as<SurvivalOutcome>())
        return fmt::format("The outcome was the time until “{}” was “{}”; other cases were censored at "
                           "the end of their follow-up. The prediction horizon was {}.",
                           schema.outcome, positive, survival->spanInWords(survival->horizon));
    if (schema.kind.as<NumberOutcome>())
        return fmt::format("The outcome, “{}”, was continuous.", schema.outcome);
    return fmt::format(
        "The outcome, “{}”, had {} classes, of which “{}” counted as the event. No class was resampled.",
        schema.outcome, schema.classCount(), positive);
}

std::string dataInWords(const ReportSources &sources)
{
    const Schema &schema = sources.cases.schema();
    std::vector<std::string> names;
    for (const Feature &feature : schema.features) {
        const std::string name = feature.place ? "the letters of " + feature.place->column : titleOf(feature);
        if (names.empty() || names.back() != name)
            names.push_back(name);
    }
    constexpr int mostNamed = 30;
    std::string text = fmt::format("{} The candidate predictors were {}.", outcomeInWords(schema),
                                   listInWords(names, mostNamed));
    if (hasBlanks(sources.cases) || hasBlanks(sources.results.external))
        text += sources.results.blanksAreSummedOver
                    ? " Missing values were marginalised by the model."
                    : " Missing values were imputed from the other predictors, never from the outcome, with "
                      "random noise in "
                      "training; a prediction was the mean over a case's imputations.";
    if (const auto &meaningful = sources.project.roles.meaningfulBlanks; !meaningful.empty())
        text += fmt::format(" A missing indicator was used for {}.",
                            listInWords({meaningful.begin(), meaningful.end()}));
    return text;
}

std::vector<std::string> equationCitations(const LearnerChoice &choice, const ReportSources &sources)
{
    std::vector<std::string> citations;
    const Knowledge visible = choice.visible(sources.project.knowledge);
    for (const KnowledgeSource &source : visible.sources()) {
        if (source.holds<PublishedEquation>() && !statedAspects({source}, choice.learner->uses).empty() &&
            !source.content<PublishedEquation>()->citation.empty())
            citations.push_back(asSentence(source.content<PublishedEquation>()->citation));
    }
    return citations;
}

std::string learnerInWords(const LearnerChoice &choice, const ReportSources &sources,
                           Bibliography &bibliography)
{
    const Learner &learner = *choice.learner;
    const std::string knowledge = knowledgeUsedBy(choice, sources);
    const bool isModel = sources.results.model && sources.results.model->id == choice.id;
    const CitedText method = learner.methodAsUsed
                                 ? learner.methodAsUsed(choice.settings, !knowledge.empty(),
                                                        isModel ? sources.results.details : FitDetails())
                                 : CitedText{learner.method, learner.references};
    const bool namesItself =
        foldCase(method.text.substr(0, method.text.find('.'))).find(foldCase(choice.title)) !=
        std::string::npos;
    const std::string text =
        bibliography.cited(namesItself ? method.text : choice.title + ". " + method.text, method.references);
    return knowledge.empty()
               ? text
               : text + " " +
                     bibliography.cited("It drew on " + knowledge, equationCitations(choice, sources));
}

ReportBlocks writeMethods(const ReportSources &sources, Bibliography &bibliography)
{
    using enum Paragraph::Style;
    const ReportResults &results = sources.results;
    if (results.learners.empty())
        return {};
    ReportBlocks blocks{Paragraph{"Outcome and predictors", Subheading}, Paragraph{dataInWords(sources)}};
    std::vector<LearnerChoice> others = results.learners;
    if (results.model) {
        blocks.insert(blocks.end(), {Paragraph{"Model", Subheading},
                                     Paragraph{learnerInWords(*results.model, sources, bibliography)}});
        std::erase_if(others, [&](const LearnerChoice &choice) { return choice.id == results.model->id; });
    }
    // A twin is described by way of the learner with knowledge.
    std::ranges::stable_sort(others, {}, &LearnerChoice::plain);
    if (!others.empty())
        blocks.emplace_back(Paragraph{"Comparators", Subheading});
    for (const LearnerChoice &choice : others) {
        const bool hasTwin =
            choice.plain && std::ranges::any_of(results.learners, [&](const LearnerChoice &other) {
                return other.learner == choice.learner && !other.plain;
            });
        blocks.emplace_back(Paragraph{hasTwin ? fmt::format("“{}” was {} with the prior knowledge withheld.",
                                                            choice.title, choice.learner->title)
                                              : learnerInWords(choice, sources, bibliography)});
    }
    blocks.insert(blocks.end(),
                  {Paragraph{"Statistical analysis", Subheading},
                   Paragraph{fmt::format("All analyses were run in Hunch {}.", programVersion())}});
    for (const std::vector<CitedText> &protocol : results.protocols) {
        std::vector<std::string> sentences;
        sentences.reserve(protocol.size());
        for (const auto &[text, references] : protocol)
            sentences.push_back(bibliography.cited(text, references));
        // A lone sentence joins the paragraph before it.
        if (sentences.size() > 1)
            blocks.emplace_back(Paragraph{joinList(sentences, " ")});
        else
            std::get<Paragraph>(blocks.back()).text += " " + sentences.front();
    }
    return blocks;
}

} // namespace

ReportBlocks methodsBlocks(const ReportSources &sources)
{
    Bibliography bibliography;
    return writeMethods(sources, bibliography);
}

ReportBlocks referenceBlocks(const ReportSources &sources)
{
    Bibliography bibliography;
    writeMethods(sources, bibliography);
    return bibliography.listed();
}

} // namespace hunch
