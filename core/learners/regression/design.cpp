#include "core/learners/regression/design.h"

#include "core/base/json_keys.h"
#include "core/base/lists.h"
#include "core/cases/small_groups.h"
#include "core/numerics/elementwise.h"
#include "core/table/formulas/tokens.h"

#include <algorithm>
#include <cmath>

namespace hunch {

HUNCH_SAVED_FIELDS(DesignColumn, feature, value, leastInLog, shift, centre, spread, limit, bends, refines)

namespace {

Eigen::ArrayXd readBy(const DesignColumn &column, std::span<const float> inputs)
{
    Eigen::ArrayXd values(inputs.size());
    column.read(inputs, valueSpan(values));
    return values;
}

double spreadOf(const Eigen::ArrayXd &values)
{
    return std::sqrt((values - values.mean()).square().mean());
}

double skewOf(const Eigen::ArrayXd &values)
{
    return (values - values.mean()).cube().mean() / std::pow(spreadOf(values), 3);
}

DesignColumn standardised(DesignColumn column, std::span<const float> inputs)
{
    const Eigen::ArrayXd values = readBy(column, inputs);
    column.centre = values.mean();
    column.spread = spreadOf(values);
    return column;
}

/// The mildest logarithm that takes away most of a long upper tail. Its shift is round, and so no case's
/// value.
DesignColumn straightened(DesignColumn plain, std::span<const float> inputs)
{
    constexpr double notableSkew = 0.5;
    const Eigen::ArrayXd values = readBy(plain, inputs);
    const double spread = spreadOf(values);
    DesignColumn column = plain;
    // A large sample shows the least skew; a logarithm is worth its trouble only for a clear one.
    for (double gap = 2 * spread; gap > spread / 20 && skewOf(readBy(column, inputs)) > notableSkew;
         gap /= 2) {
        const double step = roundStep(gap / 2);
        column.shift = -step * std::floor((values.minCoeff() - gap / 2) / step);
        column.leastInLog = step / 4;
    }
    return column;
}

/// The share of cases at the higher of two values.
double shareAtHigher(const DesignColumn &column, std::span<const float> inputs, double lower, double higher)
{
    const double share = (readBy(column, inputs).mean() - lower) / (higher - lower);
    return std::clamp(share, shareOfUnseen(std::ssize(inputs)), 1 - shareOfUnseen(std::ssize(inputs)));
}

/// A rare sign counts for more than its share of the variance, and for less than a common one.
DesignColumn twoValued(DesignColumn column, std::span<const float> inputs, double lower = 0,
                       double higher = 1)
{
    const double share = shareAtHigher(column, inputs, lower, higher);
    column.centre = std::lerp(lower, higher, share);
    column.spread = (higher - lower) * std::sqrt(2 * std::sqrt(share * (1 - share)));
    return column;
}

void addNumber(Design &design, const Cases &cases, int feature, bool isRobust)
{
    const std::span<const float> inputs = cases.column(feature);
    auto [least, greatest] = std::ranges::minmax(inputs);
    // Where so few differ that they were merged with the rest, knowledge still needs the size of their step.
    if (least == greatest && isRobust) {
        const Cases given = cases.asGiven();
        for (const float value : given.column(feature)) {
            least = std::fmin(least, value);
            greatest = std::fmax(greatest, value);
        }
    }
    if (least == greatest)
        return;
    const DesignColumn plain{.feature = feature};
    if (!isRobust)
        return design.push_back(standardised(plain, inputs));
    if (std::ranges::all_of(
            inputs, [least = least, greatest = greatest](float x) { return x == least || x == greatest; }))
        return design.push_back(twoValued(plain, inputs, least, greatest));
    if (std::ranges::adjacent_find(inputs, std::not_equal_to()) == inputs.end())
        return;
    DesignColumn main = standardised(straightened(plain, inputs), inputs);
    // About the farthest of so many normal values.
    main.limit = std::max(2.5, std::sqrt(2 * std::log(double(inputs.size()))));
    DesignColumn curve = main;
    curve.bends = curve.refines = true;
    design.insert(design.end(), {main, curve});
}

std::string quotedForFormula(std::string_view name)
{
    return spelledInRules(name, Dialect::Formulas);
}

std::string signedNumber(double number)
{
    return fmt::format("{} {}", number < 0 ? '-' : '+', std::abs(number));
}

} // namespace

double shareOfUnseen(std::ptrdiff_t cases)
{
    return 1.0 / double(cases + 2);
}

void DesignColumn::read(std::span<const float> inputs, std::span<double> values) const
{
    auto x = asRow(values).array();
    if (value >= 0)
        x = (asRow(inputs).array() == float(value)).cast<double>();
    else
        x = asRow(inputs).cast<double>();
    if (leastInLog > 0) {
        x = (x + shift).max(leastInLog);
        takeLogarithms(values);
    }
    x = (x - centre) / spread;
    if (limit > 0)
        x = x.max(-limit).min(limit);
    if (bends)
        x = (x.square() + 0.5).sqrt();
}

std::string DesignColumn::formula(const Schema &schema) const
{
    const Feature &input = schema.features[feature];
    std::string text = quotedForFormula(input.name);
    const auto test = [&](int index) {
        return fmt::format("({} = {})", quotedForFormula(input.name), quotedForFormula(input.values[index]));
    };
    if (value >= 0) {
        text = test(value);
    } else if (input.isCategory()) {
        text = "(" + test(1);
        for (int rank = 2; rank < std::ssize(input.values); ++rank)
            text += fmt::format(" + {} * {}", rank, test(rank));
        text += ")";
    }
    if (leastInLog > 0)
        text = fmt::format("ln(max({} {}, {}))", text, signedNumber(shift), leastInLog);
    if (isPlain())
        return text;
    text = fmt::format("max(-{0}, min({0}, ({1} {2}) / {3}))", limit, text, signedNumber(-centre), spread);
    return bends ? fmt::format("sqrt({}^2 + 0.5)", text) : text;
}

Design fitDesign(const Cases &cases, std::span<const int> features, DesignForm form,
                 std::span<const int> inOwnUnits)
{
    Design design;
    for (const int f : cases.size() > 0 ? features : std::span<const int>()) {
        const Feature &feature = cases.schema().features[f];
        const std::span<const float> inputs = cases.column(f);
        const int values = int(feature.values.size());
        if (!feature.isCategory()) {
            addNumber(design, cases, f, form == DesignForm::Robust && std::ranges::count(inOwnUnits, f) == 0);
        } else if (values == 2 && form != DesignForm::Contrasts) {
            design.push_back(twoValued({.feature = f, .value = 1}, inputs));
            // A penalty then weighs it as it would the two indicators.
            if (form == DesignForm::Standard)
                design.back().spread = std::sqrt(0.5);
        } else if (values >= 2) {
            const bool hasRank = feature.ordered && form != DesignForm::Contrasts;
            if (hasRank)
                addNumber(design, cases, f, false);
            const std::vector<int> counts = countsOfCodes(inputs, values);
            const int first = int(std::ranges::find_if(counts, std::identity()) - counts.begin());
            for (int value = 0; value < values; ++value) {
                if (form != DesignForm::Contrasts || (value > first && counts[value] > 0))
                    design.push_back({.feature = f,
                                      .value = value,
                                      .centre = counts[value] > 0 ? double(counts[value]) / cases.size()
                                                                  : shareOfUnseen(cases.size()),
                                      .refines = hasRank});
            }
        }
    }
    return design;
}

Eigen::MatrixXd designMatrix(const Design &design, const Cases &cases, int more)
{
    Eigen::MatrixXd matrix(cases.size(), std::ssize(design) + more);
    for (int c = 0; c < std::ssize(design); ++c)
        design[c].read(cases.column(design[c].feature), {matrix.col(c).data(), std::size_t(cases.size())});
    return matrix;
}

Json toJson(const Design &design)
{
    return design;
}

Result<Design> designFromJson(const Json &json, const Schema &schema)
{
    Design design = json;
    for (const DesignColumn &column : design) {
        if (column.feature < 0 || column.feature >= schema.featureCount() || !(column.spread > 0) ||
            column.value >= std::ssize(schema.features[column.feature].values) ||
            (schema.features[column.feature].isCategory() &&
             schema.features[column.feature].values.size() < 2))
            return fail("The file is damaged: its equation does not fit its inputs.");
    }
    return design;
}

} // namespace hunch
