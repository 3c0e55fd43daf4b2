#include "ui/pages/compare/compare_controls.h"

#include "core/base/text.h"
#include "core/learning/prevalence.h"
#include "core/workflow/compare/comparison_settings.h"
#include "ui/controls/settings_form.h"
#include "ui/controls/widgets.h"
#include "ui/document/document.h"
#include "ui/pages/test_file_choice.h"

#include <QComboBox>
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

QComboBox *makeColumnBox(const QString &name, const QString &tip)
{
    auto *box = described(new QComboBox, name, tip);
    // Measuring thousands of names would hold up the window.
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(18);
    return box;
}

QWidget *makeScoreAdder(Document &document)
{
    QComboBox *box = makeColumnBox(QObject::tr("Add a score to beat"),
                                   QObject::tr("A column that joins the comparison on its own"));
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

QWidget *makeProtocolPanel(Document &document, QWidget *window)
{
    Parameters parameters;
    for (const char *key :
         {"protocol", "folds", "repeats", "cases", "measure", "test-file", "units", "scores"})
        parameters.push_back(key == std::string_view("measure") ? measureParameterFor(document.project())
                                                                : compareParameter(key));
    auto *panel = new QWidget;
    QVBoxLayout *column = makeColumn({makeSettingsForm(document, "compare", parameters)});
    column->addLayout(makeRow({makeButton(QObject::tr("Choose a test file…"),
                                          QObject::tr("Test the final models on the cases of another file"),
                                          [=, &document] {
                                              panel->window()->close();
                                              chooseTestFile(document, window, true);
                                          }),
                               makeScoreAdder(document)}));
    panel->setLayout(column);
    return panel;
}

QString protocolButtonText(const Study &study)
{
    const Protocol protocol = compareOptionsOf(study).protocol;
    const std::string drawn = protocol.drawnCases > 0 ? " of " + counted(protocol.drawnCases, "case") : "";
    if (protocol.kind == ProtocolKind::TestFile)
        return QObject::tr("Test file");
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
    auto *pair = new QWidget;
    pair->setLayout(makeRow({slider, makeSettingControl(document, "predict", parameter)}));
    return pair;
}

QWidget *makeSubgroupBox(Document &document)
{
    QComboBox *box = makeColumnBox(QObject::tr("Subgroup column"), toQt(compareParameter("subgroup").help));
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
