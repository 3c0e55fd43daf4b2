#include "ui/controls/positive_question.h"

#include "core/workflow/knowledge/knowledge_check.h"
#include "ui/controls/dialogs.h"
#include "ui/controls/widgets.h"
#include "ui/document/document.h"

namespace hunch {
namespace {

void askForPositiveClass(Document &document, QWidget *parent)
{
    const Schema &schema = document.study().schema();
    std::vector<Answer> answers;
    answers.reserve(schema.classes.size());
    for (int index = 0; index < schema.classCount(); ++index)
        answers.push_back({toQt(schema.classLabels[index]), [&document, name = schema.classes[index]] {
                               document.edit(Document::tr("choose positive class"), [&](Project project) {
                                   project.roles = withPositive(std::move(project.roles), name);
                                   return project;
                               });
                           }});
    askQuestion(parent, Document::tr("Which class do you want to detect?"),
                Document::tr("“Raises” will mean that it becomes more likely."), answers);
}

} // namespace

QWidget *makePositiveQuestion(Document &document)
{
    auto *banner = new Banner;
    banner->actionRow()->addWidget(
        makeButton(Document::tr("Choose the class…"), Document::tr("Say which class is the positive one"),
                   [&document, banner] { askForPositiveClass(document, banner); }));
    const auto follow = [&document, banner] {
        if (!awaitsPositiveClass(document.study()))
            return banner->clear();
        banner->say(Tone::Warning, Document::tr("Which class does your knowledge speak of?"),
                    Document::tr("The names of the classes do not tell, so training waits for your answer."));
    };
    QObject::connect(&document, &Document::changed, banner, follow);
    // Once it has a parent, or it would show as a window of its own.
    banner->clear();
    QMetaObject::invokeMethod(banner, follow, Qt::QueuedConnection);
    return banner;
}

} // namespace hunch
