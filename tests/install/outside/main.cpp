#include "core/project/project_file.h"
#include "core/workflow/training.h"

int main(int, char **argv)
{
    const auto study = hunch::loadStudy(hunch::readProject(argv[1]).value().project);
    hunch::ResultStore results;
    const auto model = finalModel(study, projectLearner(study.project).value(), results, {}).value();
    fmt::print("{} learned from {} cases\n", model->choice.title, model->trainingCases);
}
