#pragma once

#include "core/base/json_fwd.h"
#include "core/cases/cases.h"
#include "core/knowledge/equations/equation_syntax.h"

namespace hunch {

/// A risk is kept this far from 0 and 1, so that it has a log-odds.
inline constexpr double leastEquationRisk = 1e-9;

/// An equation over a schema's inputs, as one sum with its helpers written out. A risk has become its
/// log-odds.
struct BoundEquation {
    struct Term {
        Formula formula;
        double coefficient = 1;
        /// The one input that it reads, or -1.
        int feature = -1;
        /// Its value for a case where it has none, as at the logarithm of 0.
        double usual = 0;
    };

    /// What the spans of the formulas point into.
    std::string text;
    EquationScale scale = EquationScale::Score;
    std::vector<BaselineSurvival> baseline;
    /// As written, and as the sum of the terms.
    Formula stated;
    Formula result;
    double intercept = 0;
    std::vector<Term> terms;
    /// The features that it reads, and those of them whose blanks it asks about.
    std::vector<int> inputs;
    std::vector<int> askedIfMissing;
    /// On each helper that is the same for every case, or hides a column.
    Notices statedValues;

    /// `columns` are the table's, for telling one that is no input from one that is absent. On a failure,
    /// `fault` is where it lies.
    static Result<BoundEquation> of(std::string_view text, const Schema &schema,
                                    const std::vector<std::string> &columns = {}, TextSpan *fault = nullptr);
    /// May throw Json::exception.
    static Result<BoundEquation> fromJson(const Json &json, const Schema &schema);
    /// Without comments.
    Json toJson() const;
    void takeUsualValues(const Cases &training);

    /// Of any part of `result`. NaN where it has no value.
    std::vector<double> valuesOf(const Formula &part, const Cases &cases) const;
    /// Case by case, each term's value.
    std::vector<double> termValues(const Cases &cases) const;
    std::vector<double> scores(const Cases &cases) const;
    /// The cases for which a term has no value although none of its inputs is blank.
    std::vector<int> undefinedCases(const Cases &cases) const;

    /// Whether a step of its score is that step of the outcome's log-odds, log hazard or number.
    bool hasScaleOf(const Schema &schema) const;
    /// Whether it also says how common, or how large, that outcome is.
    bool hasLevelOf(const Schema &schema) const;
};

} // namespace hunch
