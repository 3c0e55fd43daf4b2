#include "core/workflow/knowledge/author_views.h"

#include "core/base/text.h"
#include "core/cases/splits.h"
#include "core/knowledge/authors.h"
#include "core/knowledge/knowledge_kind.h"
#include "core/learners/regression/regression.h"
#include "core/learning/model.h"
#include "core/workflow/knowledge/knowledge_check.h"

namespace hunch {
namespace {

/// Two steps of a slider by keyboard, or ten points of a probability.
constexpr double leastGapShown = 0.0999;
constexpr std::size_t mostDifferencesShown = 100;
/// More would not change who is trusted.
constexpr int mostTrustCases = 2000;

struct AuthorDifference {
    double gap = 0;
    std::vector<Cell> cells;
};

double gapBetween(const AuthorStatement &one, const AuthorStatement &other)
{
    if (one.position.empty() || one.position.size() != other.position.size())
        return one.words == other.words ? 0 : leastGapShown;
    double gap = 0;
    for (std::size_t i = 0; i < one.position.size(); ++i)
        gap = std::max(gap, std::abs(one.position[i] - other.position[i]));
    return gap;
}

/// Among the authors who have a source of this kind.
void addAuthorDifferences(const Knowledge &knowledge, const KnowledgeKind &kind, const Schema &schema,
                          std::vector<AuthorDifference> &differences)
{
    const std::vector<std::string> authors = authorsOf(knowledge);
    std::vector<std::size_t> speakers;
    std::vector<std::string> topics;
    std::map<std::string, std::vector<AuthorStatement>> byTopic;
    for (std::size_t a = 0; a < authors.size(); ++a) {
        const KnowledgeSource &source = knowledge.sourceBy(authors[a], kind);
        if (&source == &kind.facts.blank)
            continue;
        speakers.push_back(a);
        for (AuthorStatement &statement : kind.statements(source, schema)) {
            const auto [entry, isNew] = byTopic.try_emplace(statement.topic, authors.size());
            if (isNew)
                topics.push_back(statement.topic);
            entry->second[a] = std::move(statement);
        }
    }
    for (const std::string &topic : topics) {
        const std::vector<AuthorStatement> &said = byTopic.at(topic);
        AuthorDifference row{.cells = std::vector<Cell>(1 + authors.size())};
        row.cells[0].text = topic;
        for (const std::size_t one : speakers) {
            row.cells[1 + one].text = said[one].words.empty() ? "not said" : said[one].words;
            for (const std::size_t other : speakers)
                row.gap = std::max(row.gap, gapBetween(said[one], said[other]));
        }
        if (row.gap >= leastGapShown)
            differences.push_back(std::move(row));
    }
}

Result<AuthorTrust> computeTrust(const AnalysisRun<AuthorTrust> &run, const NoOptions &)
{
    const Seed seed = run.study.project.seed.child("trust");
    const Cases &open = run.study.openCases();
    const Cases cases =
        open.size() > mostTrustCases ? open.subset(drawCases(open, mostTrustCases, seed).training) : open;
    const FitRequest request{.cases = fillTrainingCases(cases, seed).cases,
                             .knowledge = knowledgeForFold(run.study.project.knowledge, cases),
                             .seed = seed,
                             .sharedSeed = run.study.project.seed,
                             .task = run.task};
    HUNCH_TRY(const RegressionFit fit, fitRegression(request, {.asOneEquation = false}));
    AuthorTrust trust{fit.model->details(cases.schema()).trust, cases.size()};
    std::ranges::stable_sort(trust.sources, {}, &FitDetails::Trust::author);
    return trust;
}

} // namespace

Table authorDifferencesTable(const Knowledge &knowledge, const Schema &schema)
{
    std::vector<AuthorDifference> differences;
    for (const KnowledgeKind *kind : knowledgeKinds())
        addAuthorDifferences(knowledge, *kind, schema, differences);
    std::ranges::stable_sort(differences, std::greater(), &AuthorDifference::gap);
    Table table{.title = "Where the authors differ",
                .header = {"About"},
                .caption = differences.empty() ? "Where two authors speak of one thing, they agree."
                                               : "The widest gaps come first. Those below 0.1 are left out."};
    std::ranges::transform(authorsOf(knowledge), std::back_inserter(table.header), authorTitle);
    if (differences.size() > mostDifferencesShown) {
        table.caption += fmt::format(" The first {} of {}.", mostDifferencesShown, differences.size());
        differences.resize(mostDifferencesShown);
    }
    std::ranges::transform(differences, std::back_inserter(table.rows), &AuthorDifference::cells);
    // The only author of a kind, as of a published equation, differs from nobody.
    for (auto column = std::ssize(table.header) - 1; column > 0 && !table.rows.empty(); --column) {
        if (std::ranges::any_of(table.rows, [&](const auto &row) { return !row[column].text.empty(); }))
            continue;
        table.header.erase(table.header.begin() + column);
        for (std::vector<Cell> &row : table.rows)
            row.erase(row.begin() + column);
    }
    return table;
}

const Analysis<NoOptions, AuthorTrust> trustAnalysis{checkKnowledge, computeTrust};

Table authorTrustTable(const AuthorTrust &trust)
{
    Table table{.title = "How far the cases trust each author",
                .header = {"Author", "Source", "Trust"},
                .caption = fmt::format("The posterior chance, after {}, that the Bayesian regression should "
                                       "build on the source. Sources that agree can all be trusted.",
                                       counted(trust.caseCount, "case"))};
    for (const FitDetails::Trust &source : trust.sources)
        table.rows.push_back({{authorTitle(source.author)},
                              {source.aspect},
                              {formatPercent(source.chance, 0), source.chance}});
    return table;
}

} // namespace hunch
