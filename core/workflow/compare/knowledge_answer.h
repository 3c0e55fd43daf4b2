#pragma once

#include "core/evaluation/scoreboard.h"

namespace hunch {

/// The answer to "does my knowledge help?". Every page, command and report gives this one.
struct KnowledgeAnswer {
    enum class Finding { Helps, Unclear, Harms };

    Finding finding = Finding::Unclear;
    /// "Your knowledge helps Blend with your 120 cases.", and the figures behind that.
    std::string lead;
    std::string detail;
    std::string learnerTitle;

    std::string sentence() const { return lead + " " + detail; }
};

/// From the rows of a learner and its plain twin in a finished comparison.
KnowledgeAnswer knowledgeAnswer(const Scoreboard &board, int informed, int plain, Measure measure);

} // namespace hunch
