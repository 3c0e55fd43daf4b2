#include "core/learners/regression/regression_columns.h"

#include <cmath>

namespace hunch {

Result<RegressionColumns> RegressionColumns::of(const FitRequest &request, Design design, bool asOneEquation,
                                                double unit)
{
    const Cases &cases = request.cases;
    const auto meansOf = [](const Eigen::MatrixXd &matrix) -> Eigen::RowVectorXd {
        return matrix.colwise().sum() / double(std::max<Eigen::Index>(1, matrix.rows()));
    };
    RegressionColumns columns{.design = std::move(design),
                              .matrix = designMatrix(columns.design, cases),
                              .equations = equationsFor(cases.schema())};
    const int width = columns.intercept();
    columns.means = meansOf(columns.matrix);
    columns.matrix.rowwise() -= columns.means;
    // A value that was merged or never met is 0 in the matrix, as if each case might have it. Were it taken
    // for absent, a stated direction would add its risk to that of the cases, which includes it already.
    const double unseen = shareOfUnseen(cases.size());
    Eigen::RowVectorXd ofUnseen = Eigen::RowVectorXd::Zero(width);
    for (int c = 0; c < width; ++c) {
        if (!columns.design[c].isPlain() || !columns.matrix.col(c).isZero(1e-9))
            continue;
        ofUnseen[c] = std::pow(columns.means[c], 2) * (1 - unseen) / unseen;
        columns.means[c] = 0;
    }
    columns.variances = meansOf(columns.matrix.cwiseAbs2()) + ofUnseen;
    HUNCH_TRY(columns.voices, voicesOf(request, columns.design, columns.matrix, asOneEquation));

    const auto scored = std::ranges::count_if(columns.voices, &Voice::hasScore);
    columns.matrix.conservativeResize(Eigen::NoChange, width + 1 + scored * columns.equations);
    columns.means.conservativeResize(columns.matrix.cols());
    columns.matrix.col(width).setOnes();
    columns.means[width] = 0;
    int next = width + 1;
    for (const Voice &voice : columns.voices) {
        columns.firstOfVoice.push_back(next);
        double &divisor = columns.divisors.emplace_back(unit);
        if (!voice.hasScore())
            continue;
        Eigen::MatrixXd score = voice.kept ? voice.kept->columns(cases.withBlanksForgotten())
                                           : Eigen::MatrixXd(columns.matrix.leftCols(width) * voice.linear);
        const Eigen::RowVectorXd mean = meansOf(score);
        score.rowwise() -= mean;
        if (voice.ownSlope == 0) {
            // Few cases show little of the correlations, so twenty independent ones are imagined beside them.
            const double imagined = voice.kept ? 0 : 20;
            const auto ifUnrelated = [&](const Eigen::RowVectorXd &variances) {
                return voice.kept ? 0 : (variances * voice.linear.cwiseAbs2()).sum();
            };
            const double variance = (score.squaredNorm() + cases.size() * ifUnrelated(ofUnseen) +
                                     imagined * ifUnrelated(columns.variances)) /
                                    std::max(1.0, cases.size() + imagined);
            divisor = variance > 1e-12 ? std::sqrt(variance) : 1;
        }
        columns.matrix.middleCols(next, columns.equations) = score / divisor;
        columns.means.segment(next, columns.equations) = mean / divisor;
        next += columns.equations;
    }
    return columns;
}

} // namespace hunch
