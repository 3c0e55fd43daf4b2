#pragma once

#include "core/evaluation/validation/sample_size.h"
#include "core/figure/table.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/curve/learning_curves.h"

namespace hunch {

/// The group of settings. What is left at auto comes from the project's cases.
inline constexpr const char *sampleSizeKind = "sample-size";

Parameters sampleSizeParameters();
/// The keys of those that bear on a kind of outcome.
std::vector<std::string> sampleSizeKeys(PlannedStudy::Kind kind);

/// The study need have no cases.
Result<PlannedStudy> plannedStudyOf(const Study &study);

struct EnoughCases {
    PlannedStudy plan;
    SampleSize needed;
    /// 0 before there is any data.
    int present = 0;

    static Result<EnoughCases> of(const Study &study);
};

Verdict enoughCasesVerdict(const EnoughCases &enough);
Table sampleSizeTable(const EnoughCases &enough);

/// The learning curve of the project's model alone.
Result<CurvesPointer> modelCurve(const Study &study, ResultStore &results, const Task &task);
/// What twice the cases would bring, if the curve goes on as it ends. Empty where it is too short to tell.
std::string moreCasesInWords(const LearningCurves &curves);

} // namespace hunch
