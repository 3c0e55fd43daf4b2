#include "core/workflow/compare/comparison_words.h"

#include "core/base/text.h"
#include "core/workflow/estimate_cells.h"

namespace hunch {
namespace {

/// A row's title within a sentence. One with a comma is quoted, or a list of them could not be read.
std::string entrantInWords(const ScoreRow &row)
{
    const std::string &title = row.label.title;
    if (row.kind == EntrantKind::Majority)
        return "always answering" + title.substr(std::min(title.find(' '), title.size()));
    if (row.kind == EntrantKind::Composition)
        return foldCase(title);
    return title.find(',') == std::string::npos ? title : "“" + title + "”";
}

Verdict testedVerdict(const Scoreboard &board, Measure measure, int best, const std::vector<int> &others)
{
    const auto scoreOf = [&](int row) {
        return scoreInWords(measure, board.rows[row].of(measure).estimate.value);
    };
    const MeasureInfo &info = *measure;
    const auto unbeatenBaseline = std::ranges::find_if(others, [&](int row) {
        const auto beatsIt = [&](int learner) {
            return board.rows[learner].kind == EntrantKind::Learner && board.beats(learner, row, measure);
        };
        return board.rows[row].kind != EntrantKind::Learner && !beatsIt(best) &&
               std::ranges::none_of(others, beatsIt);
    });
    if (unbeatenBaseline != others.end())
        return {"No learner",
                fmt::format("is shown to beat {} ({} {}); the best, {}, has {}.",
                            entrantInWords(board.rows[*unbeatenBaseline]), info.words,
                            scoreOf(*unbeatenBaseline), entrantInWords(board.rows[best]), scoreOf(best))};

    std::vector<std::string> alike;
    double largestP = 0;
    bool beatsBaselines = true;
    for (const int row : others) {
        largestP = std::max(largestP, board.rows[best].of(measure).pValues[row]);
        if (!board.beats(best, row, measure)) {
            alike.push_back(entrantInWords(board.rows[row]));
            beatsBaselines = beatsBaselines && board.rows[row].kind == EntrantKind::Learner;
        }
    }
    const std::string start =
        fmt::format("has the {} {}, {}", info.isLoss ? "lowest" : "highest", info.words, scoreOf(best));
    const std::string end =
        !alike.empty() ? "but these cases cannot tell it from " + listInWords(alike, 3)
        : others.size() == 1
            ? fmt::format("and beats {} ({})", entrantInWords(board.rows[others[0]]), pValueInWords(largestP))
            : fmt::format("and beats all the others ({} at worst)", pValueInWords(largestP));
    return {entrantInWords(board.rows[best]), start + ", " + end + ".", beatsBaselines};
}

Notices problemsOfRows(const auto &rows)
{
    Notices problems;
    for (const auto &row : rows) {
        if (!row.problem.empty())
            problems.push_back(fmt::format("{} could not run. {}", row.label.title, row.problem));
    }
    return problems;
}

} // namespace

Verdict verdictOf(const Scoreboard &board, Measure measure)
{
    const auto ran = [](const ScoreRow &row) {
        return row.kind == EntrantKind::Learner && row.problem.empty();
    };
    if (std::ranges::none_of(board.rows, ran))
        return {"No learner", "could run on these cases."};
    std::vector<int> others = board.ranking(measure);
    std::erase_if(others, [&](int row) { return std::isnan(board.rows[row].of(measure).estimate.value); });
    const auto leader =
        std::ranges::find(others, EntrantKind::Learner, [&](int row) { return board.rows[row].kind; });
    if (leader == others.end())
        return {std::string(measure->title), "is undefined on these cases."};
    const int best = *leader;
    others.erase(leader);
    if (board.isComplete())
        return testedVerdict(board, measure, best, others);
    const std::string when = board.foldsPlanned == 0
                                 ? "in a first look at " + scoredCasesInWords(board)
                                 : fmt::format("after {} of {} folds", board.foldsDone, board.foldsPlanned);
    return {entrantInWords(board.rows[best]),
            fmt::format("leads the learners {}, with {} {}; that is too early to judge.", when,
                        measure->words, scoreInWords(measure, board.rows[best].of(measure).estimate.value))};
}

std::string scoreInWords(Measure measure, double value)
{
    return measure->isPercent ? formatPercent(value) : formatDecimals(value, decimalsOfScore(measure, value));
}

std::string scoredCasesInWords(const Scoreboard &board)
{
    const Protocol &protocol = board.protocol;
    if (protocol.hasOwnTestCases())
        return protocol.kind == ProtocolKind::Sealed ? counted(board.caseCount, "sealed case")
                                                     : counted(board.caseCount, "case") + " of the test file";
    return counted(protocol.drawnCases > 0 ? protocol.drawnCases : board.caseCount, "case") +
           ", cross-validated";
}

std::string protocolInWords(const Scoreboard &board)
{
    const Protocol &protocol = board.protocol;
    if (protocol.hasOwnTestCases())
        return fmt::format("Trained on {} and tested on {}.", counted(board.trainingCases, "case"),
                           protocol.kind == ProtocolKind::Sealed
                               ? counted(board.caseCount, "sealed case")
                               : counted(board.caseCount, "case") + " of a separate file");
    std::string words = protocol.kind == ProtocolKind::LeaveOneOut
                            ? fmt::format("Leave-one-{}out cross-validation", board.grouped ? "group-" : "")
                            : fmt::format("Stratified {}-fold cross-validation", protocol.folds);
    words += " of " + counted(protocol.drawnCases > 0 ? protocol.drawnCases : board.caseCount, "case");
    if (protocol.drawnCases > 0)
        words += " drawn from " + counted(board.caseCount, "case");
    if (protocol.repeats > 1)
        words += fmt::format(", repeated {} times{}", protocol.repeats,
                             protocol.drawnCases > 0 ? " with a fresh draw" : "");
    return words + (board.grouped ? ", with the cases of each group kept together." : ".");
}

std::string testsInWords(const Scoreboard &board)
{
    if (board.protocol.hasOwnTestCases())
        return fmt::format(
            "95% intervals are Wilson's (Student's for losses); tests are paired t-tests over the {}, "
            "with Holm's correction for all pairs but a learner with and without knowledge.",
            board.grouped ? "groups" : "cases (McNemar's for accuracy)");
    return "95% intervals (Wilson's, or Student's for losses) and paired t-tests use Nadeau and Bengio's "
           "correction for overlapping folds; p has Holm's correction for all pairs but a learner with and "
           "without knowledge.";
}

Notices problemsOf(const Scoreboard &board)
{
    return problemsOfRows(board.rows);
}

Notices problemsOf(const LearningCurves &curves)
{
    return problemsOfRows(curves.entrants);
}

} // namespace hunch
