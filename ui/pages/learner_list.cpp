#include "ui/pages/learner_list.h"

#include "core/cases/outcomes/outcome_kind.h"
#include "core/workflow/analyses.h"
#include "ui/document/qt_text.h"

#include <QComboBox>

namespace hunch {

void listOutcomeLearners(QComboBox &box, const Study &study, const std::string &chosen)
{
    std::vector<std::string> ids = learnerIds();
    if (std::ranges::count(ids, chosen) == 0)
        ids.push_back(chosen);
    for (const std::string &id : ids) {
        const Result<LearnerChoice> choice = chooseLearner(id);
        if (!choice ||
            (id != chosen && std::ranges::count(choice->learner->outcomes, study.schema().kind->id) == 0))
            continue;
        box.addItem(toQt(choice->title), toQt(id));
        box.setItemData(box.count() - 1, asTyped(toQt(choice->learner->help)), Qt::ToolTipRole);
    }
    box.setCurrentIndex(box.findData(toQt(chosen)));
}

} // namespace hunch
