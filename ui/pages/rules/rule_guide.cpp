#include "ui/pages/rules/rule_guide.h"

#include "core/table/formulas/tokens.h"
#include "ui/controls/widgets.h"
#include "ui/document/qt_text.h"
#include "ui/theme/theme.h"

#include <QGridLayout>

namespace hunch {

QWidget *makeRuleGuide()
{
    const std::vector<std::pair<QString, QString>> examples{
        {"malignant :- CA125 > 200, menopause = yes.", QObject::tr("A class, if all its conditions hold")},
        {"malignant :- 2 of (solid, ascites, Age >= 50).", QObject::tr("A second rule is an alternative")},
        {"solid :- \"Solid part\" != none.", QObject::tr("A name of your own, for other rules")},
        {"benign :- not(solid), size < 5.", QObject::tr("A condition that must fail")},
        {"donor :- @-3 `MAGGTRAGT', p+7 = a.", QObject::tr("Letters from a position; IUPAC codes work")},
        {"box :- @-14..-10 `TATAAT'.", QObject::tr("A motif that floats; @any is anywhere")},
        {"both :- @-40..-33 `TTGACA' gap 15..19 `TATAAT'.", QObject::tr("A second motif after a gap")},
        {"stop ::- @1 `TAA'.", QObject::tr("A definition, which learning never changes")},
        {"% why I believe this", QObject::tr("A comment")}};
    auto *guide = new QWidget;
    auto *grid = new QGridLayout(guide);
    grid->setHorizontalSpacing(spacing::page);
    for (int row = 0; row < std::ssize(examples); ++row) {
        QLabel *example = makeLabel(examples[row].first);
        example->setStyleSheet("font-family: 'DejaVu Sans Mono', monospace;");
        example->setTextInteractionFlags(Qt::TextSelectableByMouse);
        example->setWordWrap(false);
        grid->addWidget(example, row, 0);
        grid->addWidget(makeLabel(examples[row].second, TextStyle::MutedLine), row, 1);
    }
    return guide;
}

QString exampleRules(const Schema &schema)
{
    if (schema.features.empty())
        return {};
    const Feature &feature = schema.features.front();
    std::string condition = spelledInRules(feature.name);
    if (feature.place)
        condition = "@any `TATAAT'";
    else
        condition += feature.values.empty() ? " > 50" : " = " + spelledInRules(feature.values.back());
    return QObject::tr("For example:  %1 :- %2.")
        .arg(toQt(spelledInRules(schema.classLabels[schema.positive])), toQt(condition));
}

} // namespace hunch
