#include "ui/pages/model/model_controls.h"

#include "core/base/text.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/workflow/compare/comparison_settings.h"
#include "core/workflow/model/enough_cases.h"
#include "core/workflow/model/model_effects.h"
#include "core/workflow/model/project_model.h"
#include "ui/controls/flow_layout.h"
#include "ui/controls/settings_form.h"
#include "ui/controls/widgets.h"
#include "ui/document/document.h"
#include "ui/pages/learner_list.h"
#include "ui/pages/test_file_choice.h"
#include "ui/theme/theme.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>

namespace hunch {
namespace {

void followDocument(Document &document, QWidget *control, const std::function<void()> &show)
{
    QObject::connect(&document, &Document::changed, control, show);
    show();
}

QWidget *afterLabel(const QString &title, std::initializer_list<QWidget *> controls)
{
    QLabel *label = makeLabel(title, TextStyle::Muted);
    label->setWordWrap(false);
    auto *row = new QWidget;
    row->setLayout(makeRow({label}));
    row->layout()->setSpacing(spacing::tight);
    for (QWidget *control : controls)
        row->layout()->addWidget(control);
    return row;
}

QComboBox *makeNarrowBox(const QString &name, const QString &tip, int letters)
{
    auto *box = described(new QComboBox, name, tip);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(letters);
    box->setMaxVisibleItems(16);
    return box;
}

} // namespace

QComboBox *makeInputBox(Document &document, const QString &name, const QString &tip, const QString &first)
{
    QComboBox *box = makeNarrowBox(name, tip, 16);
    followDocument(document, box, [box, &document, first, listed = std::vector<std::string>{{}}]() mutable {
        const std::vector<std::string> names = document.study().schema().featureNames();
        if (std::exchange(listed, names) == names)
            return;
        box->clear();
        box->addItem(first);
        for (const std::string &input : names)
            box->addItem(toQt(input), toQt(input));
    });
    return box;
}

QWidget *makeModelLearnerBox(Document &document)
{
    QComboBox *box =
        makeNarrowBox(QObject::tr("The model's learner"),
                      QObject::tr("The learner that Predict, saved models and the report use"), 20);
    followDocument(document, box, [box, &document] {
        box->clear();
        listOutcomeLearners(*box, document.study(),
                            projectLearner(document.project()).value_or(LearnerChoice()).id);
    });
    QObject::connect(box, &QComboBox::activated, box, [box, &document] {
        document.edit(QObject::tr("choose the model"),
                      [id = box->currentData().toString().toStdString()](Project project) {
                          return withProjectLearner(std::move(project), id);
                      });
    });
    return box;
}

QWidget *makeRivalBox(Document &document)
{
    const Parameter parameter = modelParameter("rival");
    QComboBox *box = makeNarrowBox(toQt(parameter.title), toQt(parameter.help), 20);
    followDocument(document, box, [box, &document] {
        box->clear();
        box->addItem(QObject::tr("Automatic"), toQt(std::string(automatic)));
        const std::string rival = modelSetting(document.project(), "rival");
        listOutcomeLearners(*box, document.study(), rival);
        if (rival == automatic)
            box->setCurrentIndex(0);
    });
    QObject::connect(box, &QComboBox::activated, box, [box, parameter, &document] {
        document.edit(QObject::tr("choose the rival"),
                      [&, id = box->currentData().toString().toStdString()](Project project) {
                          return withSetting(std::move(project), modelKind, parameter, id);
                      });
    });
    return afterLabel(toQt(parameter.title), {box});
}

QWidget *makeHorizonField(Document &document)
{
    auto *field =
        described(new QLineEdit, QObject::tr("Horizon"), QObject::tr("The time by which risks are given"));
    field->setFixedWidth(70);
    QLabel *unit = makeLabel({}, TextStyle::Muted);
    const auto show = [field, unit, &document] {
        const auto *survival = document.study().schema().kind.as<SurvivalOutcome>();
        field->setText(survival ? QString::number(survival->horizon) : QString());
        unit->setText(survival ? toQt(survival->unit) : QString());
    };
    followDocument(document, field, show);
    QObject::connect(field, &QLineEdit::editingFinished, field, [field, show, &document] {
        if (!field->isModified())
            return;
        const std::string typed = field->text().toStdString();
        show();
        document.edit(QObject::tr("set the horizon"), [&](Project project) -> Result<Project> {
            HUNCH_TRY(project.roles.horizon, parseTypedNumber(typed));
            if (project.roles.horizon <= 0.0)
                return failUsage("The horizon must be above 0.");
            return project;
        });
    });
    return afterLabel(QObject::tr("Horizon"), {field, unit});
}

QWidget *makeReferenceChooser(Document &document)
{
    QComboBox *input = makeInputBox(document, QObject::tr("Input to change"),
                                    QObject::tr("The input whose reference or unit you want to change"),
                                    QObject::tr("Choose an input"));
    const auto inputFeature = [input, &document]() -> const Feature * {
        const Schema &schema = document.study().schema();
        const std::optional<int> f = schema.findFeature(input->currentData().toString().toStdString());
        return f ? &schema.features[*f] : nullptr;
    };
    QPushButton *choose = makeMenuButton(
        QObject::tr("Against or per"),
        QObject::tr("The value that the others are held against, or a number's unit"),
        [inputFeature, &document](QMenu &menu) {
            const Feature *feature = inputFeature();
            if (!feature)
                return;
            for (const std::string &value : feature->isCategory()
                                                ? feature->values
                                                : splitList("0.01,0.1,0.5,1,2,5,10,20,50,100,1000")) {
                const QString text =
                    feature->isCategory() ? QObject::tr("Against %1") : QObject::tr("Per %1");
                menu.addAction(withoutMnemonic(text.arg(toQt(value))), &document,
                               [&document, line = feature->name + "=" + value] {
                                   document.edit(QObject::tr("choose the reference"), [&](Project project) {
                                       return withReference(std::move(project), document.study().schema(),
                                                            line);
                                   });
                               });
            }
        });
    choose->setEnabled(false);
    QObject::connect(input, &QComboBox::currentIndexChanged, choose,
                     [choose](int index) { choose->setEnabled(index > 0); });
    return afterLabel(QObject::tr("Reference"), {input, choose});
}

QWidget *makeExternalCohortButton(Document &document)
{
    QPushButton *button = makeMenuButton(
        QObject::tr("External cohort"), QObject::tr("Test the final model on the cases of another file"),
        [&document](QMenu &menu) {
            menu.addAction(QObject::tr("Choose a test file…"), &document,
                           [&document, window = menu.parentWidget()->window()] {
                               chooseTestFile(document, window, false);
                           });
            const Path file = testFileOf(document.project());
            if (file.empty())
                return;
            menu.addAction(withoutMnemonic(QObject::tr("Stop using %1").arg(pathToQt(file.filename()))),
                           &document, [&document] {
                               document.edit(QObject::tr("drop the test file"), [](Project project) {
                                   if (compareOptionsOf({project}).protocol.hasOwnTestCases())
                                       project.settings[compareKind].erase("protocol");
                                   return withSetting(std::move(project), compareKind,
                                                      compareParameter("test-file"), "");
                               });
                           });
        });
    return button;
}

QWidget *makeSampleSizeFields(Document &document)
{
    auto *fields = new QWidget;
    fields->setLayout(new FlowLayout);
    std::map<std::string, QWidget *> byKey;
    for (const Parameter &parameter : sampleSizeParameters())
        fields->layout()->addWidget(byKey[parameter.key] =
                                        makeLabelledSetting(document, sampleSizeKind, parameter));
    followDocument(document, fields, [byKey, &document] {
        const auto keys = sampleSizeKeys(plannedStudyOf(document.study()).value_or(PlannedStudy()).kind);
        for (const auto &[key, field] : byKey)
            field->setVisible(std::ranges::count(keys, key) > 0);
    });
    return fields;
}

} // namespace hunch
