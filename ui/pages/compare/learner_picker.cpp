#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workflow/analyses.h"
#include "core/workflow/compare/comparison_settings.h"
#include "ui/controls/settings_form.h"
#include "ui/controls/widgets.h"
#include "ui/document/document.h"
#include "ui/pages/compare/compare_controls.h"
#include "ui/theme/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace hunch {
namespace {

class LearnerPicker : public QWidget
{
public:
    explicit LearnerPicker(Document &document) : m_document(document), m_variants(new QGridLayout)
    {
        QVBoxLayout *column = makeColumn();
        setLayout(column);
        column->addLayout(makeLearnerGrid());
        column->addLayout(m_variants);
        column->addWidget(makeLabel(tr("Compare several values of one setting"), TextStyle::Heading));
        column->addLayout(makeVariantAdder());
        column->addWidget(makeButton(
                              tr("Let Hunch choose"), tr("A set of learners that suits your knowledge"),
                              [this] { choose({std::string(automatic)}); }, ButtonStyle::Link),
                          0, Qt::AlignLeft);
        connect(&document, &Document::changed, this, &LearnerPicker::follow);
        follow();
    }

private:
    std::vector<LearnerChoice> chosen() const { return compareOptionsOf(m_document.study()).learners; }

    std::vector<std::string> chosenIds() const { return transformed(chosen(), &LearnerChoice::id); }

    void choose(const std::vector<std::string> &ids)
    {
        m_document.edit(tr("choose learners"), [&](Project project) -> Result<Project> {
            if (ids != std::vector{std::string(automatic)})
                HUNCH_CHECK(chooseLearners(joinList(ids)));
            // The curves follow the comparison again, whatever an experiment had set.
            HUNCH_TRY(project,
                      withSetting(std::move(project), "curve", compareParameter("learners"), automatic));
            return withSetting(std::move(project), "compare", compareParameter("learners"),
                               joinList(ids, ","));
        });
        follow();
    }

    QCheckBox *makeTick(const std::string &id, const QString &text, const QString &name, QString tip)
    {
        const Study &study = m_document.study();
        const Result<> ready = chooseLearner(id).and_then([&](const LearnerChoice &choice) {
            return choice.canRun(study.schema(), study.project.knowledge);
        });
        if (!ready)
            tip += " " + toQt(ready.error().message);
        auto *tick = described(new QCheckBox(withoutMnemonic(text)), name, tip);
        connect(tick, &QCheckBox::clicked, this, [this, id](bool on) {
            std::vector<std::string> ids = chosenIds();
            std::erase(ids, id);
            if (on)
                ids.push_back(id);
            choose(ids);
        });
        return m_ticks[id] = tick;
    }

    /// Those that serve the outcome, in two halves, which a low screen has room for.
    QLayout *makeLearnerGrid()
    {
        std::vector<const Learner *> learners;
        for (const Learner &learner : catalogue()) {
            if (std::ranges::count(learner.outcomes, m_document.study().schema().kind->id) > 0)
                learners.push_back(&learner);
        }
        auto *grid = new QGridLayout;
        grid->setVerticalSpacing(2);
        grid->setHorizontalSpacing(spacing::gap);
        const int rows = int(learners.size() + 1) / 2;
        for (int i = 0; i < std::ssize(learners); ++i)
            addLearner(*grid, *learners[i], i % rows, i / rows * 3);
        return grid;
    }

    void addLearner(QGridLayout &grid, const Learner &learner, int row, int first)
    {
        grid.setRowMinimumHeight(row, 24);
        const QString title = toQt(learner.title);
        grid.addWidget(makeTick(learner.id, title, title, toQt(learner.help)), row, first);
        if (!learner.uses.empty()) {
            const QString name =
                learner.plainTitle.empty() ? tr("%1, no knowledge").arg(title) : toQt(learner.plainTitle);
            grid.addWidget(makeTick(plainIdOf(learner), name.contains(' ') ? tr("no knowledge") : name, name,
                                    tr("%1: the same learner with your knowledge withheld.").arg(name)),
                           row, first + 1);
        }
        if (learner.parameters.empty())
            return;
        QPushButton *settings =
            makePanelButton(tr("Settings"), tr("The settings of %1").arg(title), [this, &learner] {
                return makeSettingsForm(m_document, learner.id, learner.parameters);
            });
        settings->setProperty("look", "link");
        settings->setAccessibleName(tr("Settings of %1").arg(title));
        grid.addWidget(settings, row, first + 2, Qt::AlignRight);
    }

    QLayout *makeVariantAdder()
    {
        auto *learners = makeComboBox(tr("Learner to vary"), tr("The learner whose setting is varied"), 14);
        auto *keys = makeComboBox(tr("Setting to vary"), tr("The setting that is varied"), 14);
        auto *values =
            described(new QLineEdit, tr("Values to compare"), tr("The values, with spaces between them"));
        values->setPlaceholderText("1 5 20");
        values->setFixedWidth(90);
        connect(learners, &QComboBox::currentIndexChanged, this, [=] {
            keys->clear();
            for (const Parameter &parameter :
                 chooseLearner(learners->currentData().toString().toStdString())->learner->parameters)
                keys->addItem(toQt(parameter.title), toQt(parameter.key));
        });
        for (const std::string &id : learnerIds()) {
            if (const Result<LearnerChoice> choice = chooseLearner(id); !choice->learner->parameters.empty())
                learners->addItem(toQt(choice->title), toQt(id));
        }
        const auto add = [=, this] {
            std::vector<std::string> ids = chosenIds();
            const QString start =
                learners->currentData().toString() + ':' + keys->currentData().toString() + '=';
            for (const std::string &value : splitList(values->text().replace(", ", " ").toStdString(), ' '))
                ids.push_back(start.toStdString() + value);
            choose(ids);
        };
        connect(values, &QLineEdit::returnPressed, this, add);
        return makeRow({learners, keys, values, makeButton(tr("Add"), tr("Add a row for each value"), add)});
    }

    void follow()
    {
        for (const LearnerChoice &choice : chosen()) {
            if (m_ticks.contains(choice.id))
                continue;
            const int place = m_variants->count();
            m_variants->addWidget(
                makeTick(choice.id, toQt(choice.title), toQt(choice.title), toQt(choice.learner->help)),
                place / 2, place % 2);
        }
        const std::vector<std::string> ids = chosenIds();
        for (const auto &[id, tick] : m_ticks)
            tick->setChecked(std::ranges::count(ids, id) > 0);
    }

    Document &m_document;
    QGridLayout *m_variants;
    std::map<std::string, QCheckBox *> m_ticks;
};

} // namespace

QWidget *makeLearnerPicker(Document &document)
{
    return new LearnerPicker(document);
}

} // namespace hunch
