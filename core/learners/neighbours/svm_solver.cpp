#include "core/learners/neighbours/svm_solver.h"

#include <mutex>

namespace hunch {
namespace {

/// Of the fit on this thread.
thread_local const Task *svmTask = nullptr;
thread_local int svmReportsLeft = 0;
struct SvmAbandoned : std::exception {
};

/// libsvm has no way to stop, but prints a dot every 1,000 iterations or sooner, and an exception from there
/// ends the fit. That loses the solver's arrays, about 100 bytes a case, so a fit that is nearly done may
/// finish.
void hearLibsvm(const char *text)
{
    if (*text == '.' && svmTask->stopRequested() && --svmReportsLeft < 0)
        throw SvmAbandoned();
}

/// libsvm numbers the classes as it meets them. In the machine for i against j, with i < j, a support vector
/// of i has its coefficient in row j - 1, and one of j has its own, negated, in row i.
OneVersusOne machinesOf(const svm_model &model, int classCount)
{
    OneVersusOne machines{.coefficients = Matrix::Zero(model.l, classCount),
                          .intercepts = Matrix::Zero(classCount, classCount),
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

} // namespace

SvmSolver::SvmSolver(const StoredCases &stored, const Cases &cases, SvmKernel kernel, const Task &task)
    : m_classCount(cases.classCount()),
      m_labels(cases.outcomes().begin(), cases.outcomes().end()),
      m_rows(cases.size())
{
    const auto fillRow = [&](int row, std::span<const float> distances) {
        std::vector<svm_node> &nodes = m_rows[row];
        nodes.reserve(distances.size() + 2);
        nodes.push_back({0, row + 1.0});
        for (const float distance : distances)
            nodes.push_back({int(nodes.size()), kernel(distance)});
        nodes.push_back({-1, 0});
    };
    stored.measure(cases, fillRow, task);
}

Result<OneVersusOne> SvmSolver::solve(double cost, const Task &task)
{
    HUNCH_CHECK(task.proceed());
    static std::once_flag heard;
    std::call_once(heard, svm_set_print_string_function, hearLibsvm);
    svmTask = &task;
    svmReportsLeft = 10;
    std::vector<svm_node *> rows(m_rows.size());
    std::ranges::transform(m_rows, rows.begin(), std::ranges::data);
    const svm_problem given{int(rows.size()), m_labels.data(), rows.data()};
    const svm_parameter parameters{.svm_type = C_SVC,
                                   .kernel_type = PRECOMPUTED,
                                   .cache_size = 64,
                                   .eps = 1e-3,
                                   .C = cost,
                                   .shrinking = 1};
    const auto release = [](svm_model *model) { svm_free_and_destroy_model(&model); };
    try {
        const std::unique_ptr<svm_model, decltype(release)> model(svm_train(&given, &parameters));
        return machinesOf(*model, m_classCount);
    } catch (const SvmAbandoned &) {
        return stopped();
    }
}

} // namespace hunch
