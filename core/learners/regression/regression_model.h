#pragma once

#include "core/learners/regression/regression.h"
#include "core/learners/regression/voices.h"

namespace hunch {

/// A posterior over coefficients, whose rows are the design's columns, the intercept, then the kept scores.
class FittedRegression : public RegressionModel
{
public:
    LinkScores scores(const Cases &cases, bool withVariances) const override;
    const ScoreLink &link() const override { return scoreLink; }
    Predictions predict(const Cases &cases) const override;
    Predictions predictWithIntervals(const Cases &cases) const override;
    Json save() const override;
    FitDetails details(const Schema &schema) const override;
    std::optional<ModelEquation> equation(const Schema &schema) const override;

    /// As they stand, without their means taken away.
    Eigen::MatrixXd columnsOf(const Cases &cases) const;

    Design design;
    std::vector<KeptScore> kept;
    Eigen::RowVectorXd means;
    Eigen::MatrixXd coefficients;
    Eigen::MatrixXd variances;
    /// One an equation, or none.
    std::vector<Eigen::MatrixXd> covariances;
    ScoreLink scoreLink;
    std::vector<FitDetails::Trust> trust;
    std::map<std::string, double> figures;
    Notices notices;
};

} // namespace hunch
