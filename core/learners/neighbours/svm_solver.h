#pragma once

#include "core/learners/neighbours/stored_cases.h"
#include "core/numerics/matrix.h"

#if __has_include(<svm.h>)
#include <svm.h>
#else
#include <libsvm/svm.h>
#endif

namespace hunch {

/// A kernel as a function of the squared distance.
struct SvmKernel {
    bool radial = true;
    double gamma = 1;

    /// Minus half the squared distance serves as the linear kernel: it differs from the dot product by a term
    /// for each case alone, and those cancel because a machine's coefficients sum to 0.
    double operator()(float distance) const
    {
        return radial ? std::exp(float(-gamma) * distance) : -distance / 2;
    }
};

/// A machine for each pair of classes.
struct OneVersusOne {
    /// The support vectors, among the cases that were solved.
    std::vector<int> rows;
    /// Support vectors × classes: its coefficient for its own class against that one.
    Matrix coefficients;
    /// Classes × classes: the intercept for the row's class against the column's.
    Matrix intercepts;
    /// Whether each class had a case.
    std::vector<int> present;
};

/// libsvm on a kernel that is computed once, and shared by the fits at every cost.
class SvmSolver
{
public:
    /// `stored` are the same `cases`.
    SvmSolver(const StoredCases &stored, const Cases &cases, SvmKernel kernel, const Task &task);

    Result<OneVersusOne> solve(double cost, const Task &task);

private:
    int m_classCount;
    std::vector<double> m_labels;
    /// libsvm's precomputed form: a row starts with its own number from 1, then has the kernel to each case.
    std::vector<std::vector<svm_node>> m_rows;
};

} // namespace hunch
