#include "ui/pages/test_file_choice.h"

#include "core/workflow/compare/test_file.h"
#include "ui/controls/dialogs.h"
#include "ui/document/document.h"
#include "ui/pages/further_files.h"

namespace hunch {

void chooseTestFile(Document &document, QWidget *window, bool comparesOnIt)
{
    askFileToOpen(
        window, QObject::tr("Choose the test file"), dataFileFilter(), [=, &document](const Path &file) {
            const Study &study = document.study();
            const bool isSame =
                std::filesystem::absolute(file).lexically_normal() == testFileOf(study.project);
            FurtherTable table{
                QObject::tr("Test on it"),
                {{{file}}, readingForTesting(isSame ? study.project.testFileReading : ReadOptions(), study)},
                [study](const Dataset &dataset) { return checkIsOtherData(dataset, study); }};
            askHowToRead(window, std::move(table), [=, &document](const ReadOptions &options, const auto &) {
                document.edit(QObject::tr("choose the test file"), [&](Project project) -> Result<Project> {
                    project.settings["compare"]["test-file"] = testFileSetting(project, file);
                    project.settings["compare"].erase("units");
                    project.testFileReading = options;
                    project.testFileReading.modelColumns.reset();
                    if (!comparesOnIt)
                        return project;
                    return withSetting(std::move(project), "compare", compareParameter("protocol"),
                                       "test-file");
                });
            });
        });
}

} // namespace hunch
