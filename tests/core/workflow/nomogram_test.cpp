#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/outcome_kind.h"
#include "core/workflow/analyses.h"
#include "core/workflow/predict/prediction.h"
#include "core/workflow/training.h"
#include "tests/support/places.h"
#include "tests/support/results.h"

namespace hunch::test {
namespace {

/// Uses only what is drawn: the rulers' titles, and the places and names of their ticks.
class NomogramReader
{
public:
    explicit NomogramReader(Figure figure) : m_figure(std::move(figure)) {}

    double total(const TypedCase &cells) const
    {
        double sum = 0;
        for (const auto &[column, value] : cells) {
            if (const std::vector<Tick> ticks = ticksOf(column); !ticks.empty())
                sum += between(ticksOf("Points"), placeOf(ticks, value), &Tick::place, &Tick::number);
        }
        return sum;
    }

    /// `scale` is that on which the last ruler is even.
    double answerOn(double (*scale)(double), const TypedCase &cells) const
    {
        std::vector<Tick> answers = ticksOf(m_figure.y.categories.back());
        for (Tick &tick : answers)
            tick.number = scale(tick.number);
        const double place = between(ticksOf("Total points"), total(cells), &Tick::number, &Tick::place);
        return between(answers, place, &Tick::place, &Tick::number);
    }

private:
    struct Tick {
        double place = 0;
        double number = 0;
        std::string name;
    };

    /// A ruler without a title goes on from the one above.
    std::vector<Tick> ticksOf(const std::string &title) const
    {
        std::vector<Tick> ticks;
        std::string current;
        for (const Series &ruler : m_figure.series) {
            if (const std::string &own = m_figure.y.categories.at(int(ruler.y.at(0))); !own.empty())
                current = own;
            for (std::size_t i = 0; i < ruler.x.size() && current == title; ++i) {
                for (const std::string &name : splitList(ruler.labels[i]))
                    ticks.push_back({ruler.x[i],
                                     parseTypedNumber(name).value_or(NAN) / (name.ends_with('%') ? 100 : 1),
                                     name});
            }
        }
        return ticks;
    }

    static double between(std::vector<Tick> ticks, double at, double Tick::*from, double Tick::*to)
    {
        std::ranges::sort(ticks, {}, from);
        const auto after = std::ranges::upper_bound(ticks.begin() + 1, ticks.end() - 1, at, {}, from);
        const Tick &low = after[-1];
        const Tick &high = *after;
        return std::lerp(low.*to, high.*to, (at - low.*from) / (high.*from - low.*from));
    }

    static double placeOf(const std::vector<Tick> &ticks, const std::string &value)
    {
        const double number = parseNumber(value).value_or(NAN);
        for (const Tick &tick : ticks) {
            const std::vector<std::string> words = splitList(tick.name, ' ');
            const bool isInBand =
                words.size() > 1 &&
                (words[0] == "below" ? number < std::stod(words[1])
                                     : number >= std::stod(words[0]) &&
                                           (words[1] == "or" || number < std::stod(words[2].substr(1))));
            if (tick.name == value || isInBand)
                return tick.place;
        }
        return between(ticks, number, &Tick::number, &Tick::place);
    }

    Figure m_figure;
};

class Nomogram : public testing::Test
{
protected:
    /// `scale` and `back` go from the answer to the score, and back.
    void expectAgreement(const std::string &learner, const Roles &roles, double (*scale)(double),
                         double (*back)(double), const SettingValues &usage = {})
    {
        Random random(Seed{4});
        std::string table = "age,dose,ward,result" + std::string(roles.time.empty() ? "\n" : ",time\n");
        std::vector<TypedCase> cases;
        for (int i = 0; i < 200; ++i) {
            const int age = 30 + random.below(50);
            const double dose = random.below(100) / 10.0;
            const int ward = random.below(3);
            const double score = (age - 55) / 15.0 - (dose - 5) / 4 + 0.8 * (ward - 1);
            cases.push_back({{"age", std::to_string(age)},
                             {"dose", formatNumber(dose)},
                             {"ward", splitList("north,east,west")[ward]}});
            const double level = score + 1.5 * random.normal();
            table += joinList(transformed(cases.back(), &TypedCase::value_type::second), ",");
            if (roles.kind == "survival")
                table += fmt::format(",{},{:.2f}\n", i % 5 ? "yes" : "no",
                                     0.01 + 20 * random.gamma(1) * std::exp(-score));
            else
                table += roles.kind == "number" ? fmt::format(",{:.2f}\n", level)
                         : level > 0            ? ",yes\n"
                                                : ",no\n";
        }
        const Study study = loadStudy({.data = {{{m_folder.write("cases.csv", table)}}},
                                       .roles = roles,
                                       .settings = {{"train", {{"learner", learner}}}, {"predict", usage}}});
        ResultStore results;
        const NomogramReader reader(
            std::get<Figure>(valueOf(makeExhibit({study, results, {}, {"nomogram"}}))));
        const auto model = valueOf(finalModelAnalysis.run({study, results}));
        for (const TypedCase &cells : std::span(cases).first(30)) {
            const CaseAnswer answer = valueOf(answerCase(*model, cells, valueOf(Usage::from(usage))));
            EXPECT_NEAR(back(reader.answerOn(scale, cells)),
                        answer.scores.predictions.row(0)[study.schema().kind->rankedBy(study.schema())],
                        0.001)
                << learner << " " << testing::PrintToString(cells);
        }
    }

private:
    ScratchFolder m_folder;
};

TEST_F(Nomogram, ReadsAsPredictAnswersForARiskAtTheProjectsPrevalence)
{
    for (const char *learner : {"logistic", "points"}) {
        for (const SettingValues &usage : {SettingValues(), SettingValues{{"prevalence", "0.1"}}})
            expectAgreement(
                learner, {.outcome = "result", .positive = "yes"},
                [](double risk) { return std::log(risk / (1 - risk)); },
                [](double score) { return 1 / (1 + std::exp(-score)); }, usage);
    }
}

TEST_F(Nomogram, ReadsAsPredictAnswersForANumber)
{
    const auto same = [](double value) { return value; };
    expectAgreement("linear", {.outcome = "result", .kind = "number"}, same, same);
}

TEST_F(Nomogram, ReadsAsPredictAnswersForATimeToAnEvent)
{
    expectAgreement(
        "cox", {.outcome = "result", .positive = "yes", .kind = "survival", .time = "time", .horizon = 10},
        [](double risk) { return std::log(-std::log1p(-risk)); },
        [](double score) { return -std::expm1(-std::exp(score)); });
}

} // namespace
} // namespace hunch::test
