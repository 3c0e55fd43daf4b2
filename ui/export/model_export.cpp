#include "ui/export/model_export.h"

#include "core/project/model_file.h"
#include "core/workflow/model/project_model.h"
#include "ui/controls/dialogs.h"
#include "ui/document/document.h"

#include <QWidget>

namespace hunch {

QString modelFileFilter()
{
    return QObject::tr("Hunch models (*.hunch-model);;All files (*)");
}

void askToSaveModel(QWidget *parent, Document &document, const std::shared_ptr<const Model> &model)
{
    const auto saveTo = [&document, model](const Path &file) {
        const auto write = [model, file, study = document.study(),
                            results = document.results()](const Task &task) -> Result<> {
            // A model that came from a file keeps its own card.
            const bool isOwn = model == currentModel(study, *results);
            HUNCH_TRY(const Model saved, isOwn ? withModelCard(*model, study, *results, task) : *model);
            return writeModel(saved, file);
        };
        document.writeInBackground(QObject::tr("Saving the model"), file, write);
    };
    const auto askForFile = [=] {
        askFileToSave(parent, QObject::tr("Save the model"), modelFileFilter(),
                      toQt(model->choice.learner->id) + ".hunch-model", saveTo);
    };
    if (model->choice.learner->storesCases)
        askQuestion(parent, QObject::tr("This model holds your cases. Save it?"),
                    toQt(storedCasesWarning(model->choice)),
                    {{QObject::tr("Save with the cases…"), askForFile}});
    else
        askForFile();
}

} // namespace hunch
