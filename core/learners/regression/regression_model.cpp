#include "core/learners/regression/regression_model.h"

#include "core/base/json_keys.h"
#include "core/learning/log_odds.h"
#include "core/numerics/products.h"

namespace hunch {

HUNCH_SAVED_FIELDS(FitDetails::Trust, author, aspect, chance)

namespace {

std::vector<double> entriesOf(const Eigen::MatrixXd &matrix)
{
    return {matrix.data(), matrix.data() + matrix.size()};
}

Eigen::MatrixXd entriesFromJson(const Json &json, Eigen::Index rows, Eigen::Index columns)
{
    return Eigen::MatrixXd::Map(numbersFromJson(json, rows * columns).data(), rows, columns);
}

/// Each of the design's columns as formula × scale + offset.
std::pair<double, double> scaleAndOffset(const DesignColumn &column)
{
    return column.isPlain() ? std::pair(1 / column.spread, -column.centre / column.spread)
                            : std::pair(1.0, 0.0);
}

} // namespace

Eigen::MatrixXd FittedRegression::columnsOf(const Cases &cases) const
{
    const Eigen::Index equations = coefficients.cols();
    Eigen::MatrixXd columns = designMatrix(design, cases, int(1 + std::ssize(kept) * equations));
    columns.col(std::ssize(design)).setOnes();
    // Without training cases nothing can fill a blank, so the sources allow for blanks by themselves.
    const Cases scored = design.empty() || kept.empty() ? cases : cases.withBlanksForgotten();
    for (int k = 0; k < std::ssize(kept); ++k)
        columns.middleCols(std::ssize(design) + 1 + k * equations, equations) = kept[k].columns(scored);
    return columns;
}

LinkScores FittedRegression::scores(const Cases &cases, bool withVariances) const
{
    Eigen::MatrixXd columns = columnsOf(cases);
    columns.rowwise() -= means;
    LinkScores scores{int(coefficients.cols()), entriesOf((columns * coefficients).transpose())};
    if (!withVariances)
        return scores;
    Eigen::MatrixXd open = covariances.empty() ? Eigen::MatrixXd(columns.cwiseAbs2() * variances)
                                               : Eigen::MatrixXd(cases.size(), scores.width);
    for (int e = 0; e < std::ssize(covariances); ++e)
        open.col(e) = quadraticForms(columns, covariances[e]);
    scores.variances = entriesOf(open.cwiseMax(0).transpose());
    return scores;
}

Predictions FittedRegression::predict(const Cases &cases) const
{
    return scoreLink.answers(cases.schema(), scores(cases, false), false);
}

Predictions FittedRegression::predictWithIntervals(const Cases &cases) const
{
    return scoreLink.answers(cases.schema(), scores(cases, true), true);
}

Json FittedRegression::save() const
{
    Json json{{"columns", toJson(design)},
              {"scores", Json::array()},
              {"means", entriesOf(means)},
              {"coefficients", entriesOf(coefficients)},
              {"variances", entriesOf(variances)},
              {"covariances", Json::array()},
              {"link", scoreLink.toJson()},
              {"trust", trust},
              {"figures", figures}};
    for (const KeptScore &score : kept)
        json["scores"].push_back({{"kind", score.kind->facts.id}, {"source", *score.saved}});
    for (const Eigen::MatrixXd &covariance : covariances)
        json["covariances"].push_back(entriesOf(covariance));
    return json;
}

Result<std::shared_ptr<const RegressionModel>> loadRegression(const Json &json, const Schema &schema)
{
    auto model = std::make_shared<FittedRegression>();
    HUNCH_TRY(model->design, designFromJson(json.at("columns"), schema));
    for (const Json &score : json.at("scores")) {
        const KnowledgeKind *kind = findKnowledgeKind(score.at("kind").get<std::string>());
        if (!kind)
            return fail("The file is damaged: it has knowledge of no known kind.");
        HUNCH_TRY(model->kept.emplace_back(), KeptScore::load(*kind, score.at("source"), schema));
    }
    const int equations = equationsFor(schema);
    const Eigen::Index width = std::ssize(model->design) + 1 + std::ssize(model->kept) * equations;
    model->means = entriesFromJson(json.at("means"), 1, width);
    model->coefficients = entriesFromJson(json.at("coefficients"), width, equations);
    model->variances = entriesFromJson(json.at("variances"), width, equations);
    for (int e = 0; e < equations && !json.at("covariances").empty(); ++e)
        model->covariances.push_back(entriesFromJson(json.at("covariances").at(e), width, width));
    HUNCH_TRY(model->scoreLink, ScoreLink::fromJson(json.at("link"), schema));
    json.at("trust").get_to(model->trust);
    model->figures = json.at("figures").get<std::map<std::string, double>>();
    return model;
}

FitDetails FittedRegression::details(const Schema &schema) const
{
    FitDetails details{.notices = notices,
                       .figures = figures,
                       .learnedImportance = std::vector<double>(schema.featureCount())};
    details.trust = trust;
    for (int c = 0; c < std::ssize(design); ++c) {
        double &importance = details.learnedImportance[design[c].feature];
        const bool isOneOfMany = design[c].value >= 0 && schema.features[design[c].feature].values.size() > 2;
        importance =
            std::hypot(importance, coefficients.row(c).norm() * (isOneOfMany ? std::sqrt(design[c].centre)
                                                                 : design[c].bends ? 0.5
                                                                                   : 1));
    }
    for (int e = 0; e < coefficients.cols() && kept.empty(); ++e) {
        const int outcomeClass = coefficients.cols() == 1 ? schema.positive : e;
        const std::size_t intercept = details.equation.size();
        details.equation.push_back({"Intercept", outcomeClass,
                                    coefficients(std::ssize(design), e) - means.dot(coefficients.col(e))});
        for (int c = 0; c < std::ssize(design); ++c) {
            const auto [scale, offset] = scaleAndOffset(design[c]);
            details.equation.push_back({design[c].formula(schema), outcomeClass, coefficients(c, e) * scale});
            details.equation[intercept].coefficient += coefficients(c, e) * offset;
        }
    }
    return details;
}

std::optional<ModelEquation> FittedRegression::equation(const Schema &schema) const
{
    if (coefficients.cols() > 1)
        return std::nullopt;
    const int intercept = int(design.size());
    ModelEquation equation{.intercept = coefficients(intercept, 0) - means.dot(coefficients.col(0)),
                           .degreesOfFreedom = scoreLink.degreesOfFreedom,
                           .link = scoreLink};
    std::vector<int> rows;
    Eigen::ArrayXd scales = Eigen::ArrayXd::Ones(intercept + std::ssize(kept));
    Eigen::ArrayXd offsets = 0 * scales;
    for (int c = 0; c < intercept; ++c) {
        std::tie(scales[c], offsets[c]) = scaleAndOffset(design[c]);
        equation.terms.push_back(
            {design[c].feature, design[c].formula(schema), coefficients(c, 0) * scales[c]});
        equation.intercept += coefficients(c, 0) * offsets[c];
        rows.push_back(c);
    }
    for (const KeptScore &score : kept) {
        const ScoreMeaning meaning = score.kind->scoreMeaning(*score.saved, schema);
        if (meaning.formula.empty())
            return std::nullopt;
        rows.push_back(int(rows.size()) + 1);
        equation.terms.push_back({-1, meaning.formula, coefficients(rows.back(), 0)});
    }
    equation.covariance = covariances.empty() ? entriesOf(variances(rows, 0).array() * scales.square())
                                              : entriesOf(scales.matrix().asDiagonal() *
                                                          Eigen::MatrixXd(covariances[0](rows, rows)) *
                                                          scales.matrix().asDiagonal());
    equation.termValues = [model = *this, rows, scales, offsets](const Cases &cases) {
        const Eigen::ArrayXXd byCase = model.columnsOf(cases)(Eigen::all, rows).transpose();
        return entriesOf((byCase.colwise() - offsets).colwise() / scales);
    };
    return equation;
}

} // namespace hunch
