#include "core/learners/neighbours/svm_solver.h"

#include <libsvm/svm.h>

#include <future>
#include <thread>

namespace hunch {

struct SvmSolver::Problem {
    int classCount = 0;
    std::vector<double> labels;
    /// libsvm's precomputed form: a row starts with its own number from 1, then has the kernel to each case.
    std::vector<std::vector<svm_node>> rows;
};

namespace {

/// libsvm numbers the classes as it meets them. In the machine for i against j, with i < j, a support vector
/// of i has its coefficient in row j - 1, and one of j has its own, negated, in row i.
OneVersusOne machinesOf(const svm_model &model, int classCount)
{
    OneVersusOne machines{.coefficients = Matrix(model.l, classCount),
                          .intercepts = Matrix(classCount, classCount),
                          .present = std::vector<int>(classCount)};
    const double *threshold = model.rho;
    for (int i = 0; i < model.nr_class; ++i) {
        machines.present[model.label[i]] = 1;
        for (int j = i + 1; j < model.nr_class; ++j, ++threshold) {
            machines.intercepts(model.label[i], model.label[j]) = -*threshold;
            machines.intercepts(model.label[j], model.label[i]) = *threshold;
        }
        for (int left = model.nSV[i]; left > 0; --left) {
            const int vector = int(machines.rows.size());
            machines.rows.push_back(model.sv_indices[vector] - 1);
            for (int j = 0; j < model.nr_class; ++j) {
                if (j != i)
                    machines.coefficients(vector, model.label[j]) =
                        std::abs(model.sv_coef[j - (j > i)][vector]);
            }
        }
    }
    return machines;
}

OneVersusOne runLibsvm(SvmSolver::Problem &problem, double cost)
{
    static std::once_flag silenced;
    std::call_once(silenced, svm_set_print_string_function, [](const char *) {});
    std::vector<svm_node *> rows;
    rows.reserve(problem.rows.size());
    for (std::vector<svm_node> &row : problem.rows)
        rows.push_back(row.data());
    const svm_problem given{int(rows.size()), problem.labels.data(), rows.data()};
    const svm_parameter parameters{.svm_type = C_SVC,
                                   .kernel_type = PRECOMPUTED,
                                   .cache_size = 64,
                                   .eps = 1e-3,
                                   .C = cost,
                                   .shrinking = 1};
    const auto release = [](svm_model *model) { svm_free_and_destroy_model(&model); };
    const std::unique_ptr<svm_model, decltype(release)> model(svm_train(&given, &parameters));
    return machinesOf(*model, problem.classCount);
}

} // namespace

SvmSolver::SvmSolver(const StoredCases &stored, const Cases &cases, SvmKernel kernel, const Task &task)
    : m_problem(std::make_shared<Problem>())
{
    m_problem->classCount = cases.classCount();
    m_problem->labels.assign(cases.outcomes().begin(), cases.outcomes().end());
    m_problem->rows.resize(cases.size());
    const auto fillRow = [&](int row, std::span<const float> distances) {
        std::vector<svm_node> &nodes = m_problem->rows[row];
        nodes.reserve(distances.size() + 2);
        nodes.push_back({0, row + 1.0});
        for (const float distance : distances)
            nodes.push_back({int(nodes.size()), kernel(distance)});
        nodes.push_back({-1, 0});
    };
    stored.measure(cases, fillRow, task);
}

Result<OneVersusOne> SvmSolver::solve(double cost, const Task &task) const
{
    HUNCH_CHECK(task.proceed());
    std::packaged_task<OneVersusOne()> work(
        [problem = m_problem, cost] { return runLibsvm(*problem, cost); });
    std::future<OneVersusOne> machines = work.get_future();
    std::thread(std::move(work)).detach();
    while (machines.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready)
        HUNCH_CHECK(task.proceed());
    return machines.get();
}

} // namespace hunch
