#pragma once

#include "core/base/random.h"
#include "core/bayesnet/inference.h"

namespace hunch {

struct CredibleInterval {
    double low = 0;
    double high = 1;
};

/// The central 95% interval of one entry's Beta distribution. A fixed row gives the probability itself.
CredibleInterval entryInterval(double probability, double confidence);

// Both give no interval where a table that bears on the answer has only an assumed confidence.

/// For each state of the node, the 95% interval of its posterior over parametrisations drawn from the
/// Dirichlets.
Result<std::vector<CredibleInterval>> credibleIntervals(const Network &network, const Findings &findings,
                                                        int node, Seed seed, const Task &task = {});

/// The same for many cases: cases × states.
Result<std::vector<CredibleInterval>> credibleIntervals(const Network &network, const CaseStates &cases,
                                                        int node, Seed seed, const Task &task = {});

struct FindingValue {
    int node = 0;
    /// Its mutual information with the outcome, given the findings so far.
    double bits = 0;
    /// The part of the outcome's remaining uncertainty that it would remove, on average.
    double share = 0;
};

/// Every node that is neither observed nor the outcome, the one that would tell most first.
Result<std::vector<FindingValue>> valueOfInformation(const Network &network, const Findings &findings,
                                                     int outcome, const Task &task = {});

/// One bar of a tornado plot.
struct RowSensitivity {
    int node = 0;
    int row = 0;
    /// The row's entry that matters most, and its own 95% interval.
    int state = 0;
    CredibleInterval entry;
    /// The outcome's probability with the entry at each end, the rest of the row keeping its proportions.
    double atLow = 0;
    double atHigh = 0;
};

struct Sensitivity {
    /// The outcome's probability with the tables as they are.
    double probability = 0;
    /// The widest swing first. Rows without any effect are left out.
    std::vector<RowSensitivity> rows;
};

/// Exact one-way sensitivity of P(outcome = state | findings) to every table row.
Result<Sensitivity> sensitivity(const Network &network, const Findings &findings, int outcome, int state,
                                int mostRows = 12, const Task &task = {});

} // namespace hunch
