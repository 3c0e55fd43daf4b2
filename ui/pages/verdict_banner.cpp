#include "ui/pages/verdict_banner.h"

#include "ui/document/document.h"

namespace hunch {
namespace {

Tone toneOfAnswer(const KnowledgeAnswer &answer)
{
    using enum KnowledgeAnswer::Finding;
    return answer.finding == Helps ? Tone::Good : answer.finding == Harms ? Tone::Warning : Tone::Neutral;
}

} // namespace

void sayKnowledgeAnswer(Banner &banner, const KnowledgeAnswer &answer, const std::string &more)
{
    banner.say(toneOfAnswer(answer), toQt(answer.lead), toQt(answer.detail + " " + more));
}

void sayComparisonVerdict(Banner &banner, const Verdict &verdict,
                          const std::optional<KnowledgeAnswer> &answer)
{
    const Tone tone = answer ? toneOfAnswer(*answer) : Tone::Good;
    banner.say(tone == Tone::Good && !verdict.isGoodNews ? Tone::Neutral : tone, toQt(verdict.lead),
               toQt(answer ? verdict.rest + " " + answer->sentence() : verdict.rest));
}

} // namespace hunch
