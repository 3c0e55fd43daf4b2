#pragma once

#include "core/workflow/compare/comparison_settings.h"

namespace hunch {

/// Cases to be scored, with the table that they come from.
struct TestCases {
    std::shared_ptr<const Dataset> dataset;
    Cases cases;
    Notices notices;
};

/// The user's options, with what every test file needs.
ReadOptions readingForTesting(ReadOptions options, const Study &study);

/// Refuses the project's own data where it has sealed cases.
Result<> checkIsOtherData(const Dataset &dataset, const Study &study);

/// The cases of the setting compare.test-file that have an outcome. Its notices point out what the file
/// shares with the project's own cases.
Result<TestCases> readTestFile(const Study &study, const CompareOptions &options, const Task &task = {});

/// Of the file's name, size, time of change and reading options, so it does not read the file.
Fingerprint testFileFingerprint(const Project &project, const CompareOptions &options);

} // namespace hunch
