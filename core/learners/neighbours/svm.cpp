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
        LogOdds scores(cases.size(), cases.classCount());
        m_vectors.measure(
            cases, [&](int row, std::span<const float> distances) { score(distances, scores.row(row)); });
        return scores;
    }

    Json save() const override
    {
        return {{"radial", m_kernel.radial},
                {"gamma", m_kernel.gamma},
                {"cost", m_cost},
                {"casesLeftOut", m_leftOut},
                {"present", m_machines.present},
                {"intercepts", matrixToJson(m_machines.intercepts)},
                {"coefficients", matrixToJson(m_machines.coefficients)},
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
        Matrix support(classes, classes);
        for (int vector = 0; vector < m_vectors.size(); ++vector) {
            const double similarity = m_kernel(distances[vector]);
            for (int other = 0; other < classes; ++other)
                support(m_vectors.outcomes()[vector], other) +=
                    similarity * m_machines.coefficients(vector, other);
        }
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
std::vector<SvmChoice> svmChoices(const Settings &settings)
{
    const std::string &kernel = settings.text("kernel");
    const auto tried = [&](const char *key, std::vector<double> values) {
        return settings.isAutomatic(key) ? std::move(values) : std::vector{1.0};
    };
    std::vector<SvmChoice> choices;
    for (const double cost : kernel == "rbf" ? std::vector<double>() : tried("cost", {0.3, 2, 12}))
        choices.push_back({.radial = false, .cost = cost});
    for (const double width : kernel == "linear" ? std::vector<double>() : tried("gamma", {0.5, 2})) {
        for (const double cost : tried("cost", {1, 4, 16}))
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

    Result<LogOddsPointer> fit(const SvmChoice &choice)
    {
        const Settings &settings = m_request.settings;
        const double typical = m_stored.typicalDistance();
        const SvmKernel kernel{choice.radial, settings.isAutomatic("gamma") ? choice.width / typical
                                                                            : settings.number("gamma")};
        const double cost = settings.isAutomatic("cost") ? choice.cost / (choice.radial ? 1 : typical)
                                                         : settings.number("cost");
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
    const std::vector<SvmChoice> choices = svmChoices(request.settings);
    const auto tryEach = [&](const Cases &training, const Cases &test, Seed,
                             const Candidates::Collector &collect) -> Result<> {
        SvmPath path(request, training);
        for (const SvmChoice &choice : choices) {
            HUNCH_TRY(const LogOddsPointer model, path.fit(choice));
            if (!collect(model->logOdds(test)))
                break;
        }
        return {};
    };
    const auto fit = [&](const Cases &training, int candidate, Seed) {
        return SvmPath(request, training).fit(choices[candidate]);
    };
    const Split draw =
        drawCases(request.cases, request.settings.integer("cases"), request.seed.child("draw"));
    return tuneAndFit(
        {.count = int(choices.size()), .slope = NormalPrior{2, 2}, .tryEach = tryEach, .fit = fit},
        request.cases.subset(draw.training), request.seed, mostCasesToTuneSvm);
}

Result<LogOddsPointer> loadSvm(const Json &json, const Schema &schema)
{
    const int classes = schema.classCount();
    HUNCH_TRY(StoredCases vectors, StoredCases::fromJson(json.at("vectors"), schema));
    HUNCH_TRY(const auto present, numbersFromJson(json.at("present"), classes));
    OneVersusOne machines;
    HUNCH_TRY(machines.coefficients, matrixFromJson(json.at("coefficients"), vectors.size(), classes));
    HUNCH_TRY(machines.intercepts, matrixFromJson(json.at("intercepts"), classes, classes));
    for (const double flag : present)
        machines.present.push_back(flag != 0);
    return std::make_shared<SvmModel>(std::move(vectors), std::move(machines),
                                      SvmKernel{json.at("radial"), json.at("gamma")}, json.at("cost"),
                                      json.at("casesLeftOut"));
}

Parameters svmParameters()
{
    return {{.key = "kernel",
             .title = "Kernel",
             .help = "\"linear\" draws a flat boundary between the classes, \"rbf\" a curved one.",
             .kind = ParameterKind::Choice,
             .defaultValue = "auto",
             .choices = {"auto", "linear", "rbf"}},
            {.key = "cost",
             .title = "Cost (C)",
             .help = "What a training case on the wrong side costs. More follows the cases more closely.",
             .defaultValue = "auto",
             .minimum = 1e-6,
             .maximum = 1e4},
            {.key = "gamma",
             .title = "Gamma",
             .help = "How quickly the curved kernel forgets with distance. More gives a finer boundary.",
             .defaultValue = "auto",
             .minimum = 1e-9,
             .maximum = 1e3,
             .expert = true},
            {.key = "cases",
             .title = "Most cases",
             .help = "Of more training cases, this many are drawn at random. Memory grows with the square: "
                     "4,000 take 256 MB.",
             .kind = ParameterKind::Integer,
             .defaultValue = "4000",
             .minimum = 10,
             .maximum = 15000,
             .expert = true}};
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
            .uses = {.importances = true},
            .storesCases = true,
            .parameters = svmParameters(),
            .fit = fitSvm,
            .load = [](const Json &json, const Schema &schema) { return loadTuned(json, schema, loadSvm); }};
}

} // namespace hunch
