#pragma once

#include "core/learning/model.h"

namespace hunch {

/// How a line of a result is named and drawn.
struct ArmLabel {
    std::string id;
    std::string title;
    Hue hue = Hue::Grey;
    bool dashed = false;
};

/// One line of a curve or row of a comparison: a learner with the knowledge that it is given.
struct Arm {
    LearnerChoice choice;
    Knowledge knowledge;
    ArmLabel label;
    /// Optional: gives the model to be judged, in place of a fit to the split's training cases.
    std::function<Result<std::shared_ptr<const Model>>(const Task &)> givenModel;

    /// Of the learner, its settings and the knowledge that it sees.
    Fingerprint fingerprint() const;
};

/// Labelled as its learner is, and dashed if it is a plain twin. Change the label where arms share a learner.
Arm makeArm(const LearnerChoice &choice, const Knowledge &knowledge);

/// Whether `plain` is `informed` with the knowledge withheld, and alike in all else.
bool isTwinOf(const LearnerChoice &plain, const LearnerChoice &informed);

/// An arm's predictions for the test cases of one split.
struct ArmTrial {
    Result<Predictions> predictions;
    double seconds = 0;
};

/// Builds what the arm's splits share, or says why it cannot run.
Result<> prepareArm(const Arm &arm, const Cases &cases, Seed sharedSeed, const Task &task);

/// Fits each arm to `training` and scores `test`. The arms share the filled blanks and the seed, and get
/// only the knowledge that a fold may use. A failure of one is its own; after a stop, discard them all.
std::vector<ArmTrial> tryArms(std::span<const Arm *const> arms, const Cases &training, const Cases &test,
                              Seed seed, Seed sharedSeed, const Task &task);

} // namespace hunch
