#pragma once

#include "core/base/hue.h"
#include "core/base/random.h"
#include "core/base/settings.h"
#include "core/base/task.h"
#include "core/knowledge/knowledge.h"
#include "core/learning/predictor.h"

namespace hunch {

enum class TraceMeasure { Error, Cost, LogLoss };

/// One point of a live trace: the error after an epoch, or the state of a chain.
struct TracePoint {
    /// Points with the same measure share a chart.
    TraceMeasure measure = TraceMeasure::Error;
    /// The line: "Training cases", "Held-out cases", "Chain 2".
    std::string line;
    double step = 0;
    double value = 0;
};

/// Somebody watching a fit. It never changes what is learned.
struct FitWatch {
    /// Called from any thread. Empty when nobody watches: skip the cost of tracing then.
    std::function<void(const TracePoint &)> trace;
    /// Cases to trace the error on, with blanks filled. May be empty.
    Cases heldOut;
};

struct FitRequest {
    /// Blanks are filled; asGiven() has them. A class may have no case, and there may be no case at all
    /// for a learner that worksWithoutCases.
    Cases cases;
    /// Already withheld for a plain twin.
    Knowledge knowledge;
    bool plain = false;
    Settings settings;
    /// This fit's own.
    Seed seed;
    /// The same in every fold, for what is built once from the knowledge alone.
    Seed sharedSeed;
    /// On a stop, a learner that improves by steps gives the model so far; the others give stopped().
    Task task;
    FitWatch watch;
};

/// Sentences of a report's methods, and the literature for them.
struct CitedText {
    std::string text;
    std::vector<std::string> references;
};

/// Everything about one learner. The window, the commands, files and the report know nothing else of it.
struct Learner {
    std::string id;
    std::string title;
    /// For the user, in a sentence or two.
    std::string help;
    /// How it works, as a sentence of a report's methods, and the literature for that.
    std::string method;
    std::vector<std::string> references;
    Hue hue = Hue::Grey;
    Aspects uses;
    /// The twin without knowledge is "ID-plain" and "TITLE, no knowledge", unless it has names of its own.
    std::string plainId;
    std::string plainTitle;
    /// Its plain twin keeps the network's variables and arcs, with every count 1.
    bool plainKeepsStructure = false;
    bool worksWithoutCases = false;
    /// Its saved model holds training cases.
    bool storesCases = false;
    Parameters parameters;
    /// The ids of the kinds of outcome that it serves, and optionally a sentence on why no others.
    std::vector<std::string> outcomes{"classes"};
    std::string whyNoOthers;

    /// Optional, and quick: why it cannot run with this knowledge, such as having no network.
    std::function<Result<>(const Schema &, const Knowledge &, bool plain)> canRun;
    /// Optional: `method` and `references`, cut down to what was used. The details are empty but for the
    /// final model.
    std::function<CitedText(const Settings &, bool withKnowledge, const FitDetails &)> methodAsUsed;
    /// Optional: builds, once and with progress, what all folds share. fit() must not rely on it.
    std::function<Result<>(const FitRequest &)> prepare;
    std::function<Result<PredictorPointer>(const FitRequest &)> fit;
    /// Checks every size and index against the schema. May throw Json::exception.
    std::function<Result<PredictorPointer>(const Json &, const Schema &)> load;
};

/// A learner as the user chose it: with or without knowledge, and with its settings.
struct LearnerChoice {
    const Learner *learner = nullptr;
    bool plain = false;
    Settings settings;
    /// "iann", "backprop", "knn-plain", or with settings of its own, "knn:k=5".
    std::string id;
    std::string title;

    /// The part of the knowledge that this choice sees.
    Knowledge visible(const Knowledge &knowledge) const;
    Result<> canRun(const Schema &schema, const Knowledge &knowledge) const;
    Fingerprint fingerprint() const { return settings.fingerprint().add(id); }
};

} // namespace hunch
