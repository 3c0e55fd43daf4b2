#pragma once

#include "core/base/random.h"
#include "core/base/task.h"
#include "core/learners/guidance.h"
#include "core/learners/trees/forest.h"

namespace hunch {

struct BoosterSettings {
    int depth = 3;
    double rate = 0.1;
    /// Of the inputs, the share that one level of a tree may choose among.
    double inputShare = 0.3;
};

/// One run of XGBoost, on the calling thread. XGBoost keeps part of its state by thread, so a Booster must be
/// made, used and destroyed on the same one.
class Booster
{
public:
    /// One column of XGBoost's matrix.
    struct Input {
        int feature = 0;
        /// Of a category with more than two values, the one that it marks by being present. Otherwise -1.
        int value = -1;
    };

    /// Importances weight the draw of inputs, and signs are monotone constraints.
    static Result<Booster> start(const Cases &cases, const Cases &test, const Guidance &guidance,
                                 const BoosterSettings &settings, Seed seed);

    Result<> growTo(int rounds, const Task &task);
    Result<LogOdds> testLogOdds() const;
    Result<Forest> forest(const Schema &schema) const;

private:
    using Handle = std::shared_ptr<void>;

    std::vector<Input> m_inputs;
    /// The log-odds before any tree.
    std::vector<double> m_base;
    int m_testCases = 0;
    Handle m_training;
    Handle m_test;
    /// Null when no feature varies.
    Handle m_booster;
    int m_rounds = 0;
};

} // namespace hunch
