#pragma once

#include "core/cases/outcomes/measure.h"
#include "core/cases/roles.h"
#include "core/table/table_writer.h"

#include <functional>

namespace hunch {

struct OutcomeFacts {
    /// In files, Roles::kind and Learner::outcomes.
    std::string id;
    /// Ends "It cannot predict": "classes", "a number".
    std::string words;
    std::vector<Measure> measures;
    /// Ranks learners unless the user chooses another.
    Measure usual = nullptr;
    /// Its shortfall is the "error" that every learning curve has.
    Measure error = nullptr;
    /// Minus the log-likelihood, or what stands for it.
    Measure loss = nullptr;
    /// The columns of the ranking, and of the table of subgroups.
    std::vector<Measure> headline;
    std::vector<Measure> bySubgroup;
    /// The ids of the views that are not for every kind.
    std::vector<std::string> views;
    /// The id of the learner that refits a score to beat.
    std::string regression;
    /// An answer is a probability for each of Schema::classes.
    bool givesProbabilities = false;
};

/// All that depends on the kind of an outcome. An object also holds what is particular to one outcome of its
/// kind, such as a horizon. Immutable.
class OutcomeKind : public OutcomeFacts
{
public:
    /// Null where the table lacks the column.
    using ColumnFinder = std::function<const Column *(const std::string &name)>;
    using AnswerColumns = std::vector<std::pair<std::string, std::function<OutputCell(int row)>>>;
    /// The best answer that ignores the inputs. Its title starts with "Always".
    struct Baseline {
        std::string title;
        std::vector<double> answer;
    };

    explicit OutcomeKind(OutcomeFacts facts) : OutcomeFacts(std::move(facts)) {}
    virtual ~OutcomeKind() = default;

    /// Gives `outcomes`, and any `values`, for every row of a table to learn from. Sets the schema's classes,
    /// their labels and the positive one, and its `kind` if that has more to hold. `states`: DeclaredStates.
    virtual Result<Cases::Rows> read(const Dataset &dataset, const Column &column, const Roles &roles,
                                     const std::vector<std::string> &states, Schema &schema,
                                     Notices &notices) const = 0;
    /// Likewise for a table of new cases, which has the outcome's column.
    virtual Cases::Rows match(const Schema &schema, const ColumnFinder &find) const = 0;
    /// Adds its own keys to a schema or a kept result, so nothing about a single case.
    virtual void save(Json & /*object*/) const {}
    virtual Result<Outcome> load(const Json &object) const = 0;

    /// Predictions::width.
    virtual int width(const Schema &schema) const = 0;
    /// The value of an answer that is higher for the positive class. It orders the cases.
    virtual int rankedBy(const Schema & /*schema*/) const { return 0; }
    virtual Baseline baseline(const Cases &scored) const = 0;
    /// Of a scored table. They may refer to the arguments.
    virtual AnswerColumns answerColumns(const Schema &schema, const Predictions &predictions,
                                        double leastCertainty) const = 0;
    /// Ends the caption of a table of scores.
    virtual std::string scoresInWords(const std::string &positiveClass, int classCount) const = 0;
    /// What the value rankedBy() is, to start a label: "Risk of relapse by 5 years", "Predicted weight".
    virtual std::string answerInWords(const Schema &schema) const;
    /// Aggregates of their outcomes: "benign: 458, malignant: 241", "171 events, median follow-up 4.5 years".
    virtual std::string casesInWords(const Cases &cases) const;

    /// By its name or its key. The usual one for a name that is another kind's.
    Measure measureNamed(std::string_view name) const;

protected:
    /// For answers of one number: `name`, "low" and "high".
    static AnswerColumns singleAnswerColumns(const std::string &name, const Predictions &predictions);
};

/// Of every kind's measures that can rank learners.
std::vector<std::string> measureNames();

} // namespace hunch
