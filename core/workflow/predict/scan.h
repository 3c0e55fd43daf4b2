#pragma once

#include "core/figure/figure.h"
#include "core/workflow/predict/prediction.h"

namespace hunch {

struct NamedSequence {
    std::string name;
    std::string letters;
};

/// From FASTA, or a file of letters alone. A name is its header's first word.
Result<std::vector<NamedSequence>> readSequences(const Path &file);

struct ScanOptions {
    /// A window is a hit from its threshold on, or else from 0.5.
    Usage usage;
    /// Empty stands for the positive class of two, and of more for all but that of random letters.
    std::vector<std::string> classes;
};

struct ScanHit {
    int sequence = 0;
    /// From 0, on the forward strand.
    int start = 0;
    bool isReverse = false;
    int outcomeClass = 0;
    double probability = 0;
};

struct SequenceScan {
    std::vector<NamedSequence> sequences;
    std::shared_ptr<const Schema> schema;
    /// By sequence, start and strand.
    std::vector<ScanHit> hits;
    /// Strongest first, and without those that share half their letters with a stronger one of their class
    /// and strand.
    std::vector<ScanHit> sites;
    Figure track;
    /// A sentence on what was scanned and found.
    std::string summary;
    Notices notices;
};

/// Why the model cannot be slid along a sequence.
Result<> checkScans(const Model &model);

/// Scores each window of the model's length and, for DNA, its reverse complement.
Result<SequenceScan> scanSequences(const Model &model, std::vector<NamedSequence> sequences,
                                   const ScanOptions &options, const Task &task = {});

/// A row for each of its hits or sites, with the letters as the model read them. It refers to its arguments.
OutputTable hitsAsTable(const SequenceScan &scan, const std::vector<ScanHit> &hits);

} // namespace hunch
