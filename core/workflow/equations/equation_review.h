#pragma once

#include "core/evaluation/statistics.h"
#include "core/figure/figure.h"
#include "core/figure/table.h"
#include "core/table/formulas/tokens.h"
#include "core/workflow/study.h"

namespace hunch {

/// How one equation does on the open cases, as published.
struct EquationReview {
    struct Term {
        /// As it is written.
        std::string text;
        /// Of what it adds to the result. `low` and `high` hold the middle 80% of the cases.
        double mean = 0;
        double spread = 0;
        double low = 0;
        double high = 0;
        /// What looks wrong, or nothing.
        std::string doubt;
    };

    /// Its first mistake. All else is then empty.
    std::optional<Error> mistake;
    TextSpan mistakeSpan;
    /// The columns that it reads.
    std::vector<std::string> inputs;
    Notices notices;
    /// Signs of a wrong unit, code or positive class.
    Notices warnings;

    /// With no case, all below is empty.
    int cases = 0;
    /// AUC, concordance or R².
    Measure measure = nullptr;
    Estimate score;
    /// Undefined unless the equation is on the outcome's scale.
    Estimate slope;
    /// The mean answer and the mean outcome. The first is undefined unless the equation gives the answer
    /// itself.
    double expected = undefined;
    double observed = undefined;
    std::vector<Term> terms;
    Table termTable;
    Figure calibration;
    /// The score, and then the calibration, as sentences.
    std::string scoreInWords;
    std::string calibrationInWords;
};

Result<EquationReview> reviewEquation(const Study &study, const std::string &author, const Task &task = {});

} // namespace hunch
