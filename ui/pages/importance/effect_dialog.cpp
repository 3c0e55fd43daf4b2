#include "ui/pages/importance/effect_dialog.h"

#include "core/base/text.h"
#include "core/knowledge/importances/effect_list.h"
#include "core/knowledge/importances/effect_words.h"
#include "core/knowledge/importances/effects.h"
#include "core/project/knowledge_edits.h"
#include "ui/charts/chart_view.h"
#include "ui/controls/widgets.h"
#include "ui/document/document.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QScrollArea>

namespace hunch {
namespace {

/// What is typed so far: its sentence, its picture if it has one, and the edit that saves it.
struct Playback {
    std::string sentence;
    std::optional<Figure> figure;
    Edit edit;
};

/// A form above its playback. Save waits until the form makes sense.
class PlaybackDialog : public FormDialog
{
public:
    PlaybackDialog(QWidget *parent, Document &document, const QString &title, const QString &question)
        : FormDialog(parent, title), m_form(new QGridLayout), m_sentence(new Banner), m_chart(new ChartView)
    {
        m_save = makeButton(
            tr("Save"), tr("Keep what the sentence says"),
            [this, &document] {
                if (document.edit(tr("state effect"), m_edit))
                    accept();
            },
            ButtonStyle::Primary);
        QHBoxLayout *buttons =
            makeButtonRow(m_save, {makeButton(tr("Clear"), tr("Empty every field"), [this] { clear(); })});
        m_form->setContentsMargins(0, 0, 0, 0);
        m_form->setAlignment(Qt::AlignTop);
        m_scroll->setWidget(widgetWith(m_form));
        m_scroll->setWidgetResizable(true);
        m_scroll->setFrameShape(QFrame::NoFrame);
        m_scroll->setFocusPolicy(Qt::NoFocus);
        QSizePolicy keepsPlace = m_chart->sizePolicy();
        keepsPlace.setRetainSizeWhenHidden(true);
        m_chart->setSizePolicy(keepsPlace);
        auto *layout = new QVBoxLayout(this);
        layout->addWidget(makeLabel(question));
        layout->addWidget(m_scroll);
        layout->addWidget(m_sentence);
        layout->addWidget(m_chart, 1);
        layout->addLayout(buttons);
        m_save->setDefault(true);
    }

    void start()
    {
        constexpr int tallestForm = 270;
        play();
        m_scroll->widget()->ensurePolished();
        m_scroll->setFixedHeight(std::min(tallestForm, m_scroll->widget()->sizeHint().height() + 4));
        resize(640, m_scroll->height() + 340);
        if (auto *first = m_scroll->widget()->findChild<QLineEdit *>())
            first->setFocus();
        open();
    }

protected:
    virtual Result<Playback> playback() const = 0;

    QLineEdit *addField(int row, int column, const QString &name, const QString &tip,
                        std::optional<double> value)
    {
        auto *field =
            described(new QLineEdit(value ? toQt(fmt::format("{:.10g}", *value)) : QString()), name, tip);
        m_form->addWidget(field, row, column);
        connect(field, &QLineEdit::textChanged, this, &PlaybackDialog::play);
        return field;
    }

    QComboBox *addChoice(int row, int column, const QString &name, const QStringList &choices, int chosen)
    {
        auto *box = described(new QComboBox, name, name);
        box->addItems(choices);
        box->setCurrentIndex(chosen);
        m_form->addWidget(box, row, column);
        connect(box, &QComboBox::currentIndexChanged, this, &PlaybackDialog::play);
        return box;
    }

    void addLabel(int row, int column, const QString &text, TextStyle style = TextStyle::Body)
    {
        m_form->addWidget(makeLabel(text, style), row, column);
    }

private:
    void play()
    {
        const Result<Playback> played = playback();
        m_save->setEnabled(played.has_value());
        m_chart->setVisible(played && played->figure);
        m_sentence->say(played ? Tone::Neutral : Tone::Warning, {},
                        toQt(played ? played->sentence : played.error().message));
        if (played && played->figure)
            m_chart->setFigure(*played->figure);
        if (played)
            m_edit = played->edit;
    }

    void clear()
    {
        for (QLineEdit *field : findChildren<QLineEdit *>())
            field->clear();
        for (QComboBox *box : findChildren<QComboBox *>())
            box->setCurrentIndex(0);
    }

    QGridLayout *m_form;
    QScrollArea *m_scroll = new QScrollArea;
    Banner *m_sentence;
    ChartView *m_chart;
    QPushButton *m_save = nullptr;
    Edit m_edit;
};

class EffectDialog : public PlaybackDialog
{
public:
    EffectDialog(QWidget *parent, Document &document, int feature)
        : PlaybackDialog(
              parent, document, tr("Effect"),
              tr("How much does %1 change the outcome? Fill in what you know, from a paper or from "
                 "experience. All of it is optional.")
                  .arg(toQt(titleOf(document.study().schema().features[feature])))),
          m_study(document.study()),
          m_feature(feature),
          m_stated(importancesByFeature(*m_study.project.knowledge.edited<Importances>(), schema())[feature])
    {
        const QStringList headings{toQt(effectTitle(schema())), tr("Surely above"), tr("Surely below")};
        for (int column = 0; column < headings.size(); ++column)
            addLabel(0, 2 + column, headings[column], TextStyle::Muted);
        std::vector<std::string> values = offeredValues();
        const bool hasBareEffect = std::ranges::count(m_stated.effects, "", &StatedEffect::value) > 0;
        if (hasBareEffect || (hasSteps(input()) && input().values.size() != 2))
            addLine({});
        for (const std::string &value : values)
            addLine(value);
        if (values.size() <= 2)
            return;
        QStringList choices{tr("what is left")};
        int chosen = 0;
        for (const std::string &value : values) {
            if (std::ranges::count(m_stated.effects, value, &StatedEffect::against) > 0)
                chosen = int(choices.size());
            choices << toQt(value);
        }
        const int row = int(m_lines.size()) + 1;
        addLabel(row, 0, tr("Held against"));
        m_against = addChoice(row, 1, tr("Held against"), choices, chosen);
    }

private:
    /// Of one value, or with `per` of more units.
    struct Line {
        std::string value;
        QComboBox *direction = nullptr;
        QLineEdit *per = nullptr;
        QLineEdit *size = nullptr;
        QLineEdit *low = nullptr;
        QLineEdit *high = nullptr;
    };

    const Schema &schema() const { return m_study.schema(); }
    const Feature &input() const { return schema().features[m_feature]; }

    /// With those that are stated but gone, so that they can be seen and cleared.
    std::vector<std::string> offeredValues() const
    {
        constexpr std::size_t mostValuesOffered = 100;
        std::vector<std::string> values = input().values;
        values.resize(std::min(values.size(), mostValuesOffered));
        for (const StatedEffect &effect : m_stated.effects) {
            for (const std::string &value : {effect.value, effect.against}) {
                if (!value.empty() && std::ranges::count(values, value) == 0)
                    values.push_back(value);
            }
        }
        return values;
    }

    void addLine(const std::string &value)
    {
        const auto found = std::ranges::find(m_stated.effects, value, &StatedEffect::value);
        const StatedEffect stated =
            found == m_stated.effects.end() ? StatedEffect{StatedEffect::Scale::Sign, 0} : *found;
        const bool isSign = stated.scale == StatedEffect::Scale::Sign;
        const int row = int(m_lines.size()) + 1;
        const QString of = value.empty() ? QString() : tr(" of %1").arg(toQt(value));
        Line line{value};
        if (value.empty()) {
            addLabel(row, 0, input().isCategory() ? tr("Steps up") : tr("For this much more"));
            line.per = addField(row, 1, tr("Per"), tr("The units that the effect is for, such as 10 years"),
                                stated.per);
        } else {
            const bool isOwn = m_stated.effects.empty() && m_stated.directionOf == value;
            addLabel(row, 0, toQt(value));
            line.direction =
                addChoice(row, 1, tr("Direction") + of, {tr("not said"), tr("raises"), tr("lowers")},
                          int(isOwn    ? m_stated.direction
                              : isSign ? stated.direction()
                                       : Direction::Unknown));
        }
        line.size =
            addField(row, 2, toQt(effectTitle(schema())) + of, tr("Your best guess, or a paper's estimate"),
                     isSign ? std::nullopt : std::optional(stated.size));
        line.low = addField(row, 3, tr("Low") + of, tr("The low end of its plausible range"), stated.low);
        line.high = addField(row, 4, tr("High") + of, tr("The high end of its plausible range"), stated.high);
        m_lines.push_back(line);
    }

    Result<std::optional<StatedEffect>> effectOf(const Line &line) const
    {
        const auto number = [](const QLineEdit *field) {
            return optionalNumber(field ? field->text().toStdString() : "");
        };
        HUNCH_TRY(const auto size, number(line.size));
        HUNCH_TRY(const auto per, number(line.per));
        StatedEffect effect{effectScaleOf(schema()), size.value_or(1), line.value, {}, per.value_or(1)};
        HUNCH_TRY(effect.low, number(line.low));
        HUNCH_TRY(effect.high, number(line.high));
        if (line.direction)
            line.direction->setEnabled(!size);
        if (size && line.direction && m_against && m_against->currentIndex() > 0)
            effect.against = m_against->currentText().toStdString();
        if (size)
            return effect;
        if (effect.low || effect.high)
            return fail("A range needs a best guess beside it.");
        const auto direction = Direction(line.direction ? line.direction->currentIndex() : 0);
        if (direction == Direction::Unknown)
            return std::nullopt;
        return StatedEffect{StatedEffect::Scale::Sign, direction == Direction::Raises ? 1.0 : -1.0,
                            line.value};
    }

    Result<Playback> playback() const override
    {
        std::vector<StatedEffect> effects;
        for (const Line &line : m_lines) {
            HUNCH_TRY(const auto effect, effectOf(line));
            if (effect)
                effects.push_back(*effect);
        }
        Importance stated = m_stated;
        if (!stated.directionOf.empty())
            stated.setDirection(Direction::Unknown);
        stated.setEffects(withReferenceRowTaken(effects));
        HUNCH_CHECK(bindEffects(stated, m_feature, schema()));
        Playback played{"No effect is stated."};
        if (!effects.empty())
            played = {effectsInWords(stated, m_feature, schema(),
                                     m_study.project.knowledge.edited<Importances>()->share),
                      effectsFigure(stated, m_feature, schema())};
        // One bare direction is the slider's own.
        if (effects.size() == 1 && effects[0].scale == StatedEffect::Scale::Sign)
            stated.effects.clear();
        played.edit = [name = input().name, stated](Project project) {
            return withImportancesChanged(std::move(project), {{name, stated}});
        };
        return played;
    }

    Study m_study;
    int m_feature;
    Importance m_stated;
    std::vector<Line> m_lines;
    QComboBox *m_against = nullptr;
};

class ShareDialog : public PlaybackDialog
{
public:
    ShareDialog(QWidget *parent, Document &document)
        : PlaybackDialog(
              parent, document, tr("Expected share"),
              tr("How common do you expect the outcome to be among cases like those in your table? It "
                 "steadies the risks while cases are few.")),
          m_study(document.study())
    {
        const std::optional<double> share = m_study.project.knowledge.edited<Importances>()->share;
        addLabel(0, 0, tr("Of every 100 cases"));
        m_percent = addField(0, 1, tr("Percentage"), tr("A number between 0 and 100"),
                             share ? std::optional(100 * *share) : std::nullopt);
    }

private:
    Result<Playback> playback() const override
    {
        const QString typed = m_percent->text().remove('%').trimmed();
        HUNCH_TRY(const auto share, typedShare(typed.isEmpty() ? "" : typed.toStdString() + "%"));
        Playback played{"No share is stated, so the cases alone tell it."};
        if (share) {
            HUNCH_CHECK(checkShare(*share, m_study.schema()));
            played = {shareInWords(*share, m_study.schema()), shareFigure(*share, m_study.schema())};
        }
        played.edit = [stated = share](Project project) {
            Importances importances = *project.knowledge.edited<Importances>();
            importances.share = stated;
            project.knowledge.setEdited(std::move(importances));
            return project;
        };
        return played;
    }

    Study m_study;
    QLineEdit *m_percent;
};

} // namespace

void askForEffects(QWidget *parent, Document &document, int feature)
{
    (new EffectDialog(parent, document, feature))->start();
}

void askForShare(QWidget *parent, Document &document)
{
    (new ShareDialog(parent, document))->start();
}

} // namespace hunch
