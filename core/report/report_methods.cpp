#include "core/base/text.h"
#include "core/base/version.h"
#include "core/report/report_prose.h"
#include "core/workflow/data/study_tables.h"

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

    void addTo(ReportBlocks &blocks) const
    {
        for (std::size_t i = 0; i < m_works.size(); ++i)
            blocks.emplace_back(
                Paragraph{fmt::format("[{}] {}", i + 1, m_works[i]), Paragraph::Style::Aside});
    }

private:
    std::vector<std::string> m_works;
};

std::string preparationInWords(const ReportSources &sources)
{
    std::string text = fmt::format(
        "The analysis was run in Hunch {}. Each learner gave a probability for each class; unless a "
        "threshold "
        "is named, a case counted as right when its own class had the highest. Scaling, tuning and all else "
        "that is fitted was fitted on the training cases of each split alone. No class was resampled.",
        programVersion());
    if (!missingValuesTable(sources.cases).rows.empty())
        text += " Missing values were filled from the case's other values, never from its outcome, with "
                "noise added in training; a Bayesian network sums over them instead.";
    if (const auto &meaningful = sources.project.roles.meaningfulBlanks; !meaningful.empty())
        text += fmt::format(" Being blank was itself an input for {}.",
                            listInWords({meaningful.begin(), meaningful.end()}));
    return text;
}

Table settingsTable(const std::vector<LearnerChoice> &learners)
{
    Table table{"Settings of the learners",
                {"Learner", "Id", "Settings"},
                {},
                "“auto” is tuned or derived from the training cases of each split."};
    for (const LearnerChoice &choice : learners) {
        std::vector<std::string> settings;
        settings.reserve(choice.learner->parameters.size());
        for (const Parameter &parameter : choice.learner->parameters)
            settings.push_back(parameter.title + ": " + choice.settings.text(parameter.key));
        table.rows.push_back(
            {{choice.title}, {choice.id}, {settings.empty() ? "none to set" : joinList(settings, "; ")}});
    }
    return table;
}

} // namespace

ReportBlocks methodsBlocks(const ReportSources &sources)
{
    const ReportResults &results = sources.results;
    if (results.learners.empty())
        return {};
    Bibliography bibliography;
    ReportBlocks blocks{Paragraph{preparationInWords(sources)}};
    if (!results.protocols.empty())
        blocks.emplace_back(
            Paragraph{bibliography.cited(joinList(results.protocols, " "), results.references)});
    std::set<const Learner *> described;
    for (const LearnerChoice &choice : results.learners) {
        const Learner &learner = *choice.learner;
        if (described.insert(&learner).second)
            blocks.emplace_back(Paragraph{bibliography.cited(learner.method.starts_with(learner.title)
                                                                 ? learner.method
                                                                 : learner.title + ": " + learner.method,
                                                             learner.references),
                                          Paragraph::Style::Bullet});
    }
    for (const LearnerChoice &choice : results.learners) {
        if (choice.plain && !choice.learner->plainTitle.empty())
            blocks.emplace_back(Paragraph{
                fmt::format("{} is {} with the knowledge withheld.", choice.title, choice.learner->title),
                Paragraph::Style::Bullet});
    }
    blocks.emplace_back(settingsTable(results.learners));
    bibliography.addTo(blocks);
    return blocks;
}

} // namespace hunch
