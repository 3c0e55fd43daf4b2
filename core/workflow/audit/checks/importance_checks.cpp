#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/knowledge/importances/directions.h"
#include "core/knowledge/importances/effect_words.h"
#include "core/workflow/audit/checks/association.h"
#include "core/workflow/audit/checks/suspicions.h"

#include <algorithm>

namespace hunch {

namespace {

// As shares of the largest importance: "Low" and below, and "Medium" and above.
constexpr double ratedLow = 0.45;
constexpr double ratedHigh = 0.65;
/// Weaker links are not worth a hint, however many cases show them.
constexpr double leastLinkStrength = 0.01;

/// A feature as a few levels, -1 for a blank. A number is cut at its quantiles.
struct FeatureLevels {
    std::vector<int> ofCase;
    int count = 0;
};

FeatureLevels levelsOfFeature(const Cases &cases, int feature, int numberLevels)
{
    const std::span<const float> values = cases.column(feature);
    const Feature &described = cases.schema().features[feature];
    std::vector<float> cuts;
    if (!described.isCategory()) {
        const std::vector<float> sorted = sortedKnown(values);
        for (int level = 1; level < numberLevels && !sorted.empty(); ++level) {
            const float quantile = sorted[sorted.size() * level / numberLevels];
            cuts.push_back(quantile > sorted.front() ? quantile : std::nextafter(quantile, INFINITY));
        }
    }
    FeatureLevels levels{.count = described.isCategory() ? std::max(1, int(described.values.size()))
                                                         : numberLevels};
    for (const float value : values) {
        levels.ofCase.push_back(isBlank(value) ? -1
                                : described.isCategory()
                                    ? int(value)
                                    : int(std::ranges::upper_bound(cuts, value) - cuts.begin()));
    }
    return levels;
}

/// With the outcome, within each level of `strata` if that is given.
Association linkWithOutcome(const Cases &cases, const FeatureLevels &levels,
                            const FeatureLevels *strata = nullptr)
{
    const std::size_t cells = std::size_t(levels.count) * cases.classCount();
    std::vector<double> counts(cells * (strata ? strata->count : 1));
    for (int row = 0; row < cases.size(); ++row) {
        const int stratum = strata ? strata->ofCase[row] : 0;
        if (stratum >= 0 && levels.ofCase[row] >= 0)
            ++counts[stratum * cells + levels.ofCase[row] * cases.classCount() + cases.outcomes()[row]];
    }
    Association link;
    for (std::size_t first = 0; first < counts.size(); first += cells)
        link += tableAssociation(std::span(counts).subspan(first, cells), cases.classCount());
    return link;
}

std::function<Result<Knowledge>(Knowledge)> importanceEdit(std::string feature,
                                                           std::function<void(Importance &)> change)
{
    return
        [feature = std::move(feature), change = std::move(change)](Knowledge knowledge) -> Result<Knowledge> {
            Importances importances = *knowledge.edited<Importances>();
            const auto names = transformed(importances, &Importances::value_type::first);
            const std::optional<int> entry = findName(names, feature);
            change(importances[entry ? names[*entry] : feature]);
            knowledge.setEdited(std::move(importances));
            return knowledge;
        };
}

std::string positiveSideInWords(const Schema &schema)
{
    if (const auto *number = schema.kind.as<NumberOutcome>())
        return fmt::format("whose {} is above {}", schema.outcome, formatNumber(number->cut, 6));
    const auto *survival = schema.kind.as<SurvivalOutcome>();
    return fmt::format("of “{}”{}", classWord(schema, schema.positive),
                       survival ? " by " + survival->spanInWords(survival->horizon) : "");
}

class ImportanceTester
{
public:
    ImportanceTester(const Importances &importances, const Cases &cases)
        : m_cases(cases),
          m_stated(importancesByFeature(importances, cases.schema())),
          m_relative(relativeImportances(importances, cases.schema())),
          m_links(cases.featureCount())
    {
    }

    Result<> testValues(const Task &task, Suspicions &suspicions)
    {
        if (std::ranges::adjacent_find(m_relative, std::not_equal_to()) == m_relative.end())
            return {};
        HUNCH_CHECK(parallelTry(m_cases.featureCount(), [&](int feature) {
            m_links[feature] = linkWithOutcome(m_cases, levelsOfFeature(m_cases, feature, 4));
            return task.proceed();
        }));
        findYardsticks();
        for (int feature = 0; feature < m_cases.featureCount(); ++feature) {
            HUNCH_CHECK(task.proceed());
            if (m_relative[feature] <= ratedLow)
                testUnderrated(feature, suspicions);
            else if (m_relative[feature] >= ratedHigh &&
                     m_stated[feature].source != ImportanceSource::Default)
                testOverrated(feature, suspicions);
        }
        return {};
    }

    void testDirection(int feature, Suspicions &suspicions) const
    {
        const Schema &schema = m_cases.schema();
        const Feature &described = schema.features[feature];
        const Lean lean = leanOf(m_stated[feature], described);
        if (lean.sign == 0)
            return;
        const auto sides =
            transformed<int>(m_cases.outcomes(), [&](int outcome) { return outcome == schema.positive; });
        const bool raises = m_stated[feature].direction == Direction::Raises;
        // Higher for more of what the direction speaks of.
        Cases::Values amounts(m_cases.column(feature).begin(), m_cases.column(feature).end());
        for (float &amount : amounts) {
            if (!isBlank(amount))
                amount = lean.value >= 0             ? float(int(amount) == lean.value)
                         : raises == (lean.sign > 0) ? amount
                                                     : -amount;
        }
        const Separation found = separationOf(amounts, sides);
        suspicions.add(lowerTail((raises ? found.area - 0.5 : 0.5 - found.area) / found.error), [&] {
            const std::string higher = directedSubject(m_stated[feature], described);
            return Disagreement{
                .kind = DisagreementKind::Direction,
                .key = fmt::format("{}:{}", described.name, directionName(m_stated[feature].direction)),
                .item = described.name,
                .claim = fmt::format("{} {} {}, though it is stated to {} it.", higher,
                                     raises ? "lowers" : "raises", directedOutcome(schema),
                                     raises ? "raise" : "lower"),
                .evidence = fmt::format("Beside one of the rest, a case {} has the {} value {} of "
                                        "the time; chance gives 50%.",
                                        positiveSideInWords(schema), raises ? "lower" : "higher",
                                        formatPercent(raises ? 1 - found.area : found.area, 0)),
                .remedy = "Turn the direction round",
                .accept = importanceEdit(described.name, [raises](Importance &importance) {
                    importance.setDirection(raises ? Direction::Lowers : Direction::Raises, true);
                })};
        });
    }

private:
    void findYardsticks()
    {
        std::vector<double> ofRatedHigh;
        std::vector<double> clear;
        for (int feature = 0; feature < m_cases.featureCount(); ++feature) {
            m_largest = std::max(m_largest, m_stated[feature].value);
            // Among many features some look strong by chance.
            const bool isClear =
                m_links[feature].pValueOfExceeding() * m_cases.featureCount() < significanceLevel;
            clear.push_back(isClear ? m_links[feature].strength() : 0);
            if (m_relative[feature] >= ratedHigh) {
                ofRatedHigh.push_back(m_links[feature].strength());
                m_partners.push_back(feature);
            }
        }
        m_ofRatedHigh = upperMedian(ofRatedHigh);
        m_bestRatedHigh = ofRatedHigh.empty() ? 0 : std::ranges::max(ofRatedHigh);
        std::ranges::sort(clear, std::greater());
        m_allStrengths = clear;
        clear.resize(ofRatedHigh.size());
        m_ofStrongest = upperMedian(clear);
        constexpr std::size_t mostPartners = 20;
        std::ranges::stable_sort(m_partners, std::greater(),
                                 [&](int feature) { return m_relative[feature]; });
        m_partners.resize(std::min(m_partners.size(), mostPartners));
    }

    /// Only leaving a feature out does much harm, and one that was never rated contradicts least.
    void testUnderrated(int feature, Suspicions &suspicions) const
    {
        const bool unrated = m_stated[feature].source == ImportanceSource::Default;
        const double allowed = m_relative[feature] == 0 ? m_ofRatedHigh / 4
                               : unrated                ? m_bestRatedHigh
                                                        : m_ofRatedHigh / 2;
        suspicions.add(m_links[feature].pValueOfExceeding(std::max(allowed, leastLinkStrength)), [&] {
            const double own = m_links[feature].strength();
            const std::string evidence = fmt::format(
                "By its link with the outcome it ranks {} of {} features: {:.2f}, against a typical {:.2f} "
                "for those rated high (0 is none, 1 perfect).",
                1 + std::ranges::count_if(m_allStrengths, [own](double other) { return other > own; }),
                m_cases.featureCount(), linkSize(own), linkSize(m_ofRatedHigh));
            return valueHint(feature, "more", evidence, own >= m_ofRatedHigh ? 0.9 : 0.7);
        });
    }

    /// A feature may matter only together with another.
    bool mattersWithAPartner(int feature) const
    {
        constexpr int mostLevels = 30;
        const FeatureLevels own = levelsOfFeature(m_cases, feature, 2);
        return std::ranges::any_of(m_partners, [&](int partner) {
            const FeatureLevels strata = levelsOfFeature(m_cases, partner, 2);
            return partner != feature && strata.count <= mostLevels &&
                   linkWithOutcome(m_cases, own, &strata).pValueOfExceeding() * double(m_partners.size()) <
                       0.01;
        });
    }

    void testOverrated(int feature, Suspicions &suspicions) const
    {
        const Association &link = m_links[feature];
        double pValue =
            link.pValueOfExceeding() > 0.01 ? link.pValueOfFallingShort(m_ofStrongest * 2 / 3) : 1;
        if (pValue < significanceLevel && mattersWithAPartner(feature))
            pValue = 1;
        suspicions.add(pValue, [&] {
            const std::string evidence = fmt::format(
                "{} show no link with the outcome: {:.2f}, against a typical {:.2f} for the strongest "
                "features (0 is none, 1 perfect).",
                counted(long(link.cases), "case"), linkSize(link.strength()), linkSize(m_ofStrongest));
            return valueHint(feature, "less", evidence, 0.3);
        });
    }

    /// Cramér's V, were the feature to have a level for each class.
    double linkSize(double strength) const
    {
        return std::sqrt(strength / std::max(1, m_cases.classCount() - 1));
    }

    Disagreement valueHint(int feature, std::string_view moreOrLess, const std::string &evidence,
                           double share) const
    {
        const std::string &name = m_cases.schema().features[feature].name;
        const double value = std::max(0.01, std::round(100 * share * m_largest) / 100);
        return {.kind = DisagreementKind::Importance,
                .key = fmt::format("{}:{}", name, moreOrLess),
                .item = name,
                .claim = fmt::format("{} matters {} than its importance of {} says.", name, moreOrLess,
                                     formatNumber(m_stated[feature].value, 2)),
                .evidence = evidence,
                .remedy = fmt::format("Set it to {}", value),
                .accept = importanceEdit(name, [value](Importance &importance) {
                    importance.setValue({value, ImportanceSource::Cases});
                })};
    }

    const Cases &m_cases;
    std::vector<Importance> m_stated;
    std::vector<double> m_relative;
    std::vector<Association> m_links;
    std::vector<double> m_allStrengths;
    std::vector<int> m_partners;
    double m_largest = 0;
    double m_ofRatedHigh = 0;
    double m_bestRatedHigh = 0;
    /// Of as many of the strongest features as were rated high.
    double m_ofStrongest = 0;
};

} // namespace

Result<Suspicions> suspectImportances(const Importances &importances, const Cases &cases, const Task &task)
{
    Suspicions suspicions;
    ImportanceTester tester(importances, cases);
    HUNCH_CHECK(tester.testValues(task, suspicions));
    for (int feature = 0; feature < cases.featureCount(); ++feature) {
        HUNCH_CHECK(task.proceed());
        tester.testDirection(feature, suspicions);
    }
    return suspicions;
}

} // namespace hunch
