#include "ui/pages/compare/compare_controls.h"

#include "core/base/text.h"
#include "core/learning/prevalence.h"
#include "core/workflow/compare/comparison_settings.h"
#include "ui/controls/settings_form.h"
#include "ui/controls/widgets.h"
#include "ui/document/document.h"
#include "ui/pages/test_file_choice.h"

#include <QComboBox>
#include <QMenu>
#include <QSlider>

namespace hunch {
namespace {

std::string compareSettingText(const Document &document, const std::string &key)
{
    const SettingValues &values = document.project().settingsOf(compareKind);
    return values.contains(key) ? values.at(key) : std::string();
}

void setCompareSetting(Document &document, const std::string &key, const std::string &value)
{
    const Parameter parameter = compareParameter(key);
    document.edit(QObject::tr("set %1").arg(toQt(parameter.title).toLower()), [&](Project project) {
        return withSetting(std::move(project), "compare", parameter, value);
    });
}

/// The columns that can be scores or subgroups.
QStringList comparableColumns(const Study &study)
{
    QStringList names;
    if (!study.data->dataset)
        return names;
    for (const Column &column : study.data->dataset->columns) {
        if ((column.kind == ColumnKind::Number || column.kind == ColumnKind::Category) &&
            column.name != study.schema().outcome)
            names << toQt(column.name);
    }
    return names;
}

constexpr int columnBoxLetters = 18;

QWidget *makeScoreAdder(Document &document)
{
    QComboBox *box =
        makeComboBox(QObject::tr("Add a score to beat"),
                     QObject::tr("A column that joins the comparison on its own"), columnBoxLetters);
    box->addItems(QStringList(QObject::tr("Add a score to beat…")) + comparableColumns(document.study()));
    QObject::connect(box, &QComboBox::activated, box, [box, &document](int index) {
        const std::string listed = compareSettingText(document, "scores");
        if (index > 0)
            setCompareSetting(document, "scores",
                              (listed.empty() ? "" : listed + ", ") + box->itemText(index).toStdString());
        box->setCurrentIndex(0);
    });
    return box;
}

} // namespace

QWidget *makeProtocolPanel(Document &document)
{
    Parameters parameters;
    for (const char *key : {"protocol", "folds", "repeats", "cases"})
        parameters.push_back(compareParameter(key));
    parameters.push_back(measureParameterFor(document.project()));
    return makeSettingsForm(document, "compare", parameters);
}

QWidget *makeScoresPanel(Document &document)
{
    QLabel *help = makeLabel(QObject::tr("A column that already holds a score or a verdict, such as a risk "
                                         "index or a clinician's call, joins the ranking."),
                             TextStyle::Muted);
    help->setFixedWidth(330);
    return widgetWith(makeColumn({help, makeScoreAdder(document),
                                  makeSettingsForm(document, "compare", {compareParameter("scores")})}));
}

void listTestFileActions(QMenu &menu, Document &document, QWidget *window)
{
    const CompareOptions options = compareOptionsOf(document.study());
    const auto addTick = [&](const QString &text, const char *key, const char *on, const char *off,
                             bool isOn) {
        QAction *action = menu.addAction(withoutMnemonic(text), &document, [=, &document] {
            setCompareSetting(document, key, isOn ? off : on);
        });
        action->setCheckable(true);
        action->setChecked(isOn);
    };
    menu.addAction(QObject::tr("Choose a test file…"), window,
                   [window, &document] { chooseTestFile(document, window, true); });
    if (options.testFile.empty())
        return;
    addTick(QObject::tr("Test on %1, not by folds").arg(pathToQt(options.testFile.filename())), "protocol",
            "test-file", "folds", options.protocol.kind == ProtocolKind::TestFile);
    addTick(QObject::tr("Its units are the project's"), "units", "same", "check", options.sameUnits);
}

QString protocolButtonText(const Study &study)
{
    const Protocol protocol = compareOptionsOf(study).protocol;
    const std::string drawn = protocol.drawnCases > 0 ? " of " + counted(protocol.drawnCases, "case") : "";
    if (protocol.kind == ProtocolKind::TestFile)
        return QObject::tr("On the test file");
    if (protocol.kind == ProtocolKind::LeaveOneOut)
        return QObject::tr("Leave-one-out") + toQt(drawn);
    return toQt(counted(protocol.folds, "fold") + drawn +
                (protocol.repeats > 1 ? " × " + counted(protocol.repeats, "repeat") : ""));
}

QWidget *makeThresholdSlider(Document &document)
{
    const Parameter parameter = thresholdParameter();
    auto *slider =
        described(new QSlider(Qt::Horizontal), QObject::tr("Threshold slider"), toQt(parameter.help));
    slider->setRange(0, 100);
    slider->setFixedWidth(200);
    const auto follow = [slider, &document] {
        const QSignalBlocker quiet(slider);
        slider->setValue(qRound(100 * compareOptionsOf(document.study()).threshold));
    };
    follow();
    QObject::connect(&document, &Document::changed, slider, follow);
    QObject::connect(slider, &QSlider::valueChanged, slider, [&document, parameter](int percent) {
        document.edit(
            QObject::tr("set threshold"),
            [&](Project project) {
                project.settings[compareKind].erase("threshold");
                return withSetting(std::move(project), "predict", parameter,
                                   fmt::format("{}", percent / 100.0));
            },
            "compare threshold");
    });
    QObject::connect(slider, &QSlider::sliderReleased, &document, &Document::endMerge);
    return widgetWith(makeRow({slider, makeSettingControl(document, "predict", parameter)}));
}

QWidget *makeSubgroupBox(Document &document)
{
    QComboBox *box = makeComboBox(QObject::tr("Subgroup column"), toQt(compareParameter("subgroup").help),
                                  columnBoxLetters);
    const auto follow = [box, &document] {
        const QStringList columns = comparableColumns(document.study());
        if (box->property("columns") != columns) {
            box->setProperty("columns", columns);
            box->clear();
            box->addItems(QStringList(QObject::tr("Choose a column")) + columns);
        }
        box->setCurrentIndex(1 + int(columns.indexOf(toQt(compareOptionsOf(document.study()).subgroup))));
    };
    follow();
    QObject::connect(&document, &Document::changed, box, follow);
    QObject::connect(box, &QComboBox::activated, box, [box, &document](int index) {
        setCompareSetting(document, "subgroup", index > 0 ? box->itemText(index).toStdString() : "");
    });
    return box;
}

} // namespace hunch
