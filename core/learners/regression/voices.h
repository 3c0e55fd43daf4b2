#pragma once

#include "core/knowledge/importances/effects.h"
#include "core/knowledge/knowledge_kind.h"
#include "core/learners/regression/design.h"
#include "core/learning/learner.h"

namespace hunch {

/// A source whose own score is a column of the regression, so that the model must keep it.
struct KeptScore {
    const KnowledgeKind *kind = nullptr;
    std::shared_ptr<const Json> saved;
    SourceScore score;

    static Result<KeptScore> load(const KnowledgeKind &kind, Json saved, const Schema &schema);
    /// Cases × equations.
    Eigen::MatrixXd columns(const Cases &cases) const;
};

/// What one source says, in the regression's terms.
struct Voice {
    std::string author;
    std::string aspect;
    /// Its score, design columns × equations; or else `kept` gives it; or it has none.
    Eigen::MatrixXd linear;
    std::optional<KeptScore> kept;
    /// Where its score is already a log-odds, a log hazard or the number: the slope to expect. Otherwise 0.
    double ownSlope = 0;
    /// Its score also says how common the outcome is.
    bool hasIntercept = false;
    /// How much likelier it is to be sound than a source of which nothing is known.
    double credit = 1;
    std::vector<BoundEffect> effects;

    bool hasScore() const { return linear.size() > 0 || kept; }
};

/// `centred` is the design's matrix, less its means. Nothing here sees an outcome.
Result<std::vector<Voice>> voicesOf(const FitRequest &request, const Design &design,
                                    const Eigen::MatrixXd &centred, bool asOneEquation);

/// Two classes, a number and a time have one equation; more classes have one each.
int equationsFor(const Schema &schema);

} // namespace hunch
