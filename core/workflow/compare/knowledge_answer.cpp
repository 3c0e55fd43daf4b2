#include "core/workflow/compare/knowledge_answer.h"

#include "core/base/text.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/estimate_cells.h"

#include <cmath>

namespace hunch {

KnowledgeAnswer knowledgeAnswer(const Scoreboard &board, int informed, int plain, Measure measure)
{
    using enum KnowledgeAnswer::Finding;
    const Protocol &protocol = board.protocol;
    const Score &with = board.rows[informed].of(measure);
    // On noise a learner can fall below chance. Knowledge that only lifts it back there has not helped.
    const double chance = board.rows.back().of(measure).estimate.value;
    const bool beatsChance = measure->isLoss ? with.estimate.high < chance : with.estimate.low > chance;
    const bool isAhead = board.beats(informed, plain, measure);
    const auto finding = isAhead && beatsChance                  ? Helps
                         : board.beats(plain, informed, measure) ? Harms
                                                                 : Unclear;
    const int cases = protocol.hasOwnTestCases() ? board.trainingCases
                      : protocol.drawnCases > 0  ? protocol.drawnCases
                                                 : board.caseCount;
    const double pValue = with.pValues[plain];
    return {finding,
            fmt::format("Your knowledge {} {} with {}{}.",
                        finding == Helps   ? "helps"
                        : finding == Harms ? "harms"
                                           : "is not shown to help",
                        board.rows[informed].label.title, protocol.drawnCases > 0 ? "" : "your ",
                        counted(cases, "case")),
            fmt::format("Its {} is {} with it and {} without{}{}.", measure->words,
                        scoreInWords(measure, with.estimate.value),
                        scoreInWords(measure, board.rows[plain].of(measure).estimate.value),
                        std::isnan(pValue) ? "" : " (" + pValueInWords(pValue) + ")",
                        isAhead && !beatsChance ? ", but even the first may be chance" : ""),
            board.rows[informed].label.title};
}

} // namespace hunch
