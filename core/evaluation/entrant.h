#pragma once

#include "core/learning/model.h"

namespace hunch {

/// How a line of a result is named and drawn.
struct EntrantLabel {
    std::string id;
    std::string title;
    Hue hue = Hue::Grey;
    bool dashed = false;
};

enum class EntrantKind { Learner, Majority, Composition, ExistingScore };

/// One line of a curve or row of a comparison: a learner with the knowledge that it is given.
struct Entrant {
    LearnerChoice choice;
    Knowledge knowledge;
    EntrantLabel label;
    EntrantKind kind = EntrantKind::Learner;
    /// For a baseline: the same cases, and the same scored cases, with features of its own.
    std::optional<std::pair<Cases, Cases>> ownFeatures;
    /// An existing score as it stands, for each scored case and higher for the positive class. Its AUC and
    /// ROC curve use this, so that they are the score's own and not those of its fitted risks.
    std::shared_ptr<const std::vector<double>> ranking;
    /// `ranking` is its risk, and nothing was fitted.
    bool asItStands = false;
    /// Optional: gives the model to be judged, in place of a fit to the split's training cases.
    std::function<Result<std::shared_ptr<const Model>>(const Task &)> givenModel;
    /// Set by a comparison: why it has no results, and the entrant that is this learner without the
    /// knowledge.
    std::string problem;
    int twin = -1;

    /// Of the learner, its settings and the knowledge that it sees.
    Fingerprint fingerprint() const;
};

/// Labelled as its learner is, and dashed if it is a plain twin. Change the label where entrants share a
/// learner.
Entrant makeEntrant(const LearnerChoice &choice, const Knowledge &knowledge);

/// Whether `plain` is `informed` with the knowledge withheld, and alike in all else.
bool isTwinOf(const LearnerChoice &plain, const LearnerChoice &informed);

/// An entrant's predictions for the test cases of one split.
struct EntrantTrial {
    Result<Predictions> predictions;
    double seconds = 0;
};

/// Builds what the entrant's splits share, or says why it cannot run.
Result<> prepareEntrant(const Entrant &entrant, const Cases &cases, Seed sharedSeed, const Task &task);

/// Fits each entrant to `training` and scores `test`. The entrants share the filled blanks and the seed, and
/// get only the knowledge that a fold may use. A failure of one is its own; after a stop, discard them all.
std::vector<EntrantTrial> tryEntrants(std::span<const Entrant *const> entrants, const Cases &training,
                                      const Cases &test, Seed seed, Seed sharedSeed, const Task &task);

} // namespace hunch
