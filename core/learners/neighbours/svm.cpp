#include "core/base/json.h"
#include "core/base/text.h"
#include "core/learners/guidance.h"
#include "core/learners/neighbours/svm_solver.h"
#include "core/learning/learner.h"
#include "core/learning/tuning.h"

namespace hunch {
namespace {

/// Tuning costs the square of the cases, and the best settings depend little on them.
constexpr int mostCasesToTuneSvm = 1200;

/// What is not set is tuned.
struct SvmOptions {
    bool linear = true;
    bool radial = true;
    std::optional<double> cost;
    std::optional<double> gamma;
    int mostCases = 0;

    static SvmOptions from(const Settings &settings)
    {
        return {settings.text("kernel") != "rbf", settings.text("kernel") != "linear",
                settings.numberIfSet("cost"), settings.numberIfSet("gamma"), settings.integer("cases")};
    }
};

struct SvmChoice {
    bool radial = true;
    /// Relative to one over the typical squared distance.
    double width = 1;
    /// For the linear kernel, relative to one over the typical squared distance.
    double cost = 1;
};

class SvmModel : public LogOddsModel
{
public:
    SvmModel(StoredCases vectors, OneVersusOne machines, SvmKernel kernel, double cost, int leftOut)
        : m_vectors(std::move(vectors)),
          m_machines(std::move(machines)),
          m_kernel(kernel),
          m_cost(cost),
          m_leftOut(leftOut)
    {
    }

    LogOdds logOdds(const Cases &cases) const override
    {
        LogOdds scores = LogOdds::Zero(cases.size(), cases.classCount());
        m_vectors.measure(cases, [&](int row, std::span<const float> distances) {
            score(distances, rowSpan(scores, row));
        });
        return scores;
    }

    Json save() const override
    {
        return {{"radial", m_kernel.radial},
                {"gamma", m_kernel.gamma},
                {"cost", m_cost},
                {"casesLeftOut", m_leftOut},
                {"present", m_machines.present},
                {"intercepts", valuesOf(m_machines.intercepts)},
                {"coefficients", valuesOf(m_machines.coefficients)},
                {"vectors", m_vectors.toJson()}};
    }

    FitDetails details(const Schema & /*schema*/) const override
    {
        FitDetails details{.figures = {{"cost", m_cost}, {"supportVectors", m_vectors.size()}}};
        if (m_kernel.radial)
            details.figures["gamma"] = m_kernel.gamma;
        if (m_leftOut > 0)
            details.notices.push_back(fmt::format("The support vector machine left out {} at random to save "
                                                  "time and memory. Raise \"Most cases\" to use more.",
                                                  counted(m_leftOut, "case")));
        return details;
    }

private:
    /// A class scores half the margin of its worst machine, so two classes differ by the usual decision
    /// value.
    void score(std::span<const float> distances, std::span<double> scores) const
    {
        const int classes = int(scores.size());
        Matrix support = Matrix::Zero(classes, classes);
        for (int vector = 0; vector < m_vectors.size(); ++vector)
            support.row(m_vectors.outcomes()[vector]) +=
                m_kernel(distances[vector]) * m_machines.coefficients.row(vector);
        constexpr double beyondAnyMargin = 10;
        for (int k = 0; k < classes; ++k) {
            double worst = m_machines.present[k] ? beyondAnyMargin : -beyondAnyMargin;
            for (int other = 0; other < classes; ++other) {
                if (other != k && m_machines.present[k] && m_machines.present[other])
                    worst = std::min(worst,
                                     support(k, other) - support(other, k) + m_machines.intercepts(k, other));
            }
            scores[k] = std::max(worst, -beyondAnyMargin) / 2;
        }
    }

    StoredCases m_vectors;
    OneVersusOne m_machines;
    SvmKernel m_kernel;
    double m_cost;
    int m_leftOut;
};

/// Those with the same kernel follow each other.
std::vector<SvmChoice> svmChoices(const SvmOptions &options)
{
    const auto tried = [](bool wanted, std::optional<double> set, std::vector<double> values) {
        values.resize(!wanted ? 0 : set ? 1 : values.size());
        return values;
    };
    std::vector<SvmChoice> choices;
    for (const double cost : tried(options.linear, options.cost, {0.3, 2, 12}))
        choices.push_back({.radial = false, .cost = cost});
    for (const double width : tried(options.radial, options.gamma, {0.5, 2})) {
        for (const double cost : tried(true, options.cost, {1, 4, 16}))
            choices.push_back({.width = width, .cost = cost});
    }
    return choices;
}

/// One set of training cases, ready to be fitted under any choice.
class SvmPath
{
public:
    SvmPath(const FitRequest &request, const Cases &training)
        : m_request(request),
          m_training(training),
          m_stored(StoredCases::of(training, Guidance::of(request.knowledge, training.schema()).importances))
    {
    }

    Result<LogOddsPointer> fit(const SvmOptions &options, const SvmChoice &choice)
    {
        const double typical = m_stored.typicalDistance();
        const SvmKernel kernel{choice.radial, options.gamma.value_or(choice.width / typical)};
        const double cost = options.cost.value_or(choice.cost / (choice.radial ? 1 : typical));
        if (!m_solver || kernel.radial != m_kernel.radial || kernel.gamma != m_kernel.gamma)
            m_solver.emplace(m_stored, m_training, m_kernel = kernel, m_request.task);
        HUNCH_TRY(OneVersusOne machines, m_solver->solve(cost, m_request.task));
        StoredCases vectors = m_stored.subset(machines.rows);
        return std::make_shared<SvmModel>(std::move(vectors), std::move(machines), kernel, cost,
                                          m_request.cases.size() - m_training.size());
    }

private:
    const FitRequest &m_request;
    Cases m_training;
    StoredCases m_stored;
    SvmKernel m_kernel;
    std::optional<SvmSolver> m_solver;
};

Result<PredictorPointer> fitSvm(const FitRequest &request)
{
    const SvmOptions options = SvmOptions::from(request.settings);
    const std::vector<SvmChoice> choices = svmChoices(options);
    const auto tryEach = [&](const Cases &training, const Cases &test, Seed,
                             const Candidates::Collector &collect) -> Result<> {
        SvmPath path(request, training);
        for (const SvmChoice &choice : choices) {
            HUNCH_TRY(const LogOddsPointer model, path.fit(options, choice));
            if (!collect(model->logOdds(test)))
                break;
        }
        return {};
    };
    const auto fit = [&](const Cases &training, int candidate, Seed) {
        return SvmPath(request, training).fit(options, choices[candidate]);
    };
    const Split draw = drawCases(request.cases, options.mostCases, request.seed.child("draw"));
    return tuneAndFit(
        {.count = int(choices.size()), .slope = NormalPrior{2, 2}, .tryEach = tryEach, .fit = fit},
        request.cases.subset(draw.training), request.seed, mostCasesToTuneSvm);
}

Result<LogOddsPointer> loadSvm(const Json &json, const Schema &schema)
{
    const int classes = schema.classCount();
    HUNCH_TRY(StoredCases vectors, StoredCases::fromJson(json.at("vectors"), schema));
    OneVersusOne machines{.coefficients = matrixFromJson(json.at("coefficients"), vectors.size(), classes),
                          .intercepts = matrixFromJson(json.at("intercepts"), classes, classes)};
    for (const double flag : numbersFromJson(json.at("present"), classes))
        machines.present.push_back(flag != 0);
    return std::make_shared<SvmModel>(std::move(vectors), std::move(machines),
                                      SvmKernel{json.at("radial"), json.at("gamma")}, json.at("cost"),
                                      json.at("casesLeftOut"));
}

Parameters svmParameters()
{
    return {
        Parameter::choice("kernel", "Kernel", {"auto", "linear", "rbf"},
                          "\"linear\" draws a flat boundary between the classes, \"rbf\" a curved one."),
        Parameter::number(
            "cost", "Cost (C)", "auto", {1e-6, 1e4},
            "What a training case on the wrong side costs. More follows the cases more closely."),
        Parameter::number("gamma", "Gamma", "auto", {1e-9, 1e3},
                          "How quickly the curved kernel forgets with distance. More gives a finer boundary.")
            .forExperts(),
        Parameter::integer("cases", "Most cases", "4000", {10, 15000},
                           "Of more training cases, this many are drawn at random. Memory grows with the "
                           "square: 4,000 take 256 MB.")
            .forExperts()};
}

} // namespace

Learner svmLearner()
{
    return {.id = "svm",
            .title = "Support vector machine",
            .help = "Finds the boundary that keeps furthest from the cases of each class. Important features "
                    "count for more. Its saved model holds training cases.",
            .method = "A support vector machine for each pair of classes (libsvm); inner cross-validation "
                      "chose whichever of the kernel, its width and the cost were not set, and fitted Platt "
                      "scaling. Where stated, importances stretched each feature's axis.",
            .references = {"Chang CC, Lin CJ (2011). LIBSVM: a library for support vector machines. ACM "
                           "Transactions on Intelligent Systems and Technology 2(3), 27."},
            .hue = Hue::Sky,
            .uses = {"importances"},
            .storesCases = true,
            .parameters = svmParameters(),
            .fit = fitSvm,
            .load = [](const Json &json, const Schema &schema) { return loadTuned(json, schema, loadSvm); }};
}

} // namespace hunch
