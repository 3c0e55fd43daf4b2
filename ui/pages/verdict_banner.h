#pragma once

#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/compare/knowledge_answer.h"
#include "ui/controls/widgets.h"

namespace hunch {

/// `more` follows the answer, and has no say in the colour.
void sayKnowledgeAnswer(Banner &banner, const KnowledgeAnswer &answer, const std::string &more = {});

/// A comparison's verdict, then the answer if there is one. Green only when both are good news.
void sayComparisonVerdict(Banner &banner, const Verdict &verdict,
                          const std::optional<KnowledgeAnswer> &answer);

} // namespace hunch
