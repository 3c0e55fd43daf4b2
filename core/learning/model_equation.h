#pragma once

#include "core/learning/score_link.h"

#include <functional>

namespace hunch {

/// A model that is one sum: its score is the intercept plus each term's value times its coefficient. The
/// link makes an answer of that.
struct ModelEquation {
    struct Term {
        /// The one input that it reads, or -1 where it reads several, as a published equation does.
        int feature = -1;
        /// Its value, in the language of formulas, over the inputs' names.
        std::string formula;
        double coefficient = 0;
        /// Of a number in a point score, ascending: its value is the same from each up to the next.
        std::vector<double> cuts;
    };

    double intercept = 0;
    std::vector<Term> terms;
    /// Of the terms' coefficients, row by row. Empty where nothing was estimated; the diagonal alone where
    /// there are very many.
    std::vector<double> covariance;
    /// Of the t distribution for intervals and tests; 0 stands for the normal.
    double degreesOfFreedom = 0;
    ScoreLink link;
    /// Case by case, each term's value. The cases have no blanks.
    std::function<std::vector<double>(const Cases &)> termValues;
    /// For a point score: the coefficients are whole multiples of this.
    double perPoint = 0;
};

} // namespace hunch
