#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/learning/prevalence.h"
#include "core/workflow/compare/comparing.h"
#include "core/workflow/model/project_model.h"
#include "ui/controls/settings_form.h"
#include "ui/export/hand_on_card.h"
#include "ui/export/model_export.h"
#include "ui/pages/model/model_controls.h"
#include "ui/pages/model/model_tab.h"
#include "ui/pages/page.h"

#include <QCheckBox>
#include <QComboBox>

#include <array>

namespace hunch {
namespace {

class ModelPage : public Page
{
public:
    explicit ModelPage(Document &document) : Page(document, tr("What is your model, and how good is it?"))
    {
        for (QWidget *control : {m_save, m_learner, m_threshold, m_prevalence, m_horizon, m_intendedUse})
            toolbar()->addWidget(control);
        m_chips->add(tr("What it is"), tr("The effect of each input, beside what you stated"));
        m_chips->add(tr("Effect curves"), tr("How the answer changes along one input"));
        m_chips->add(tr("What can go"), tr("What is lost by dropping each input"));
        m_chips->add(tr("How good it is"), tr("Internal and external validation, and calibration"));
        m_chips->add(tr("At the threshold"),
                     tr("Sensitivity, specificity, predictive values and likelihood ratios"));
        m_chips->add(tr("Enough cases?"), tr("The cases that such a model needs, and what more would bring"));
        m_chips->add(tr("Hand it on"), tr("A calculator, workbook, nomogram or score card for colleagues"));
        body()->addWidget(m_chips);
        m_sealed->actionRow()->addWidget(makeButton(
            tr("Go to Compare"), tr("That page reveals the score on the sealed cases"),
            [&document] { document.lead("compare"); }, ButtonStyle::Link));
        body()->addWidget(m_sealed);
        connect(m_chips, &Chips::chosen, this, &ModelPage::refresh);
    }

private:
    /// In the order of the chips.
    enum Part { Effects, Curves, Losses, Validity, Threshold, Cases, HandOn, PartCount };

    void refresh() override
    {
        const Study &study = document().study();
        const Outcome &kind = study.schema().kind;
        const bool hasCases = study.hasCases().has_value();
        const bool isRisk = hasCases && !kind.as<NumberOutcome>();
        // A published equation can be handed on before there is any case.
        const bool hasModel = hasCases || checkFinalModel(study);
        for (QWidget *control : {m_save, m_intendedUse})
            control->setVisible(hasModel);
        m_learner->setVisible(hasCases);
        m_threshold->setVisible(isRisk);
        m_prevalence->setVisible(hasCases && kind->givesProbabilities);
        m_horizon->setVisible(hasCases && kind.as<SurvivalOutcome>());
        for (int part = 0; part < PartCount; ++part)
            m_chips->button(part)->setVisible(part == Cases || (part == Threshold ? isRisk
                                                                : part == HandOn  ? hasModel
                                                                                  : hasCases));
        if (m_chips->button(m_chips->current())->isHidden())
            m_chips->setCurrent(hasCases ? Effects : Cases);

        tellOfSealedCases();

        QWidget *&current = m_parts[m_chips->current()];
        if (!current)
            body()->addWidget(current = makePart(Part(m_chips->current())), 1);
        for (QWidget *part : m_parts) {
            if (part && part != current)
                part->hide();
        }
        current->show();
        if (auto *tab = dynamic_cast<ModelTab *>(current))
            tab->present();
    }

    void tellOfSealedCases()
    {
        const Study &study = document().study();
        if (m_chips->current() != Validity || study.data->sealed.size() == 0 ||
            sealedScoresAreCurrent(study, document().results()->record()))
            m_sealed->clear();
        else
            m_sealed->say(Tone::Neutral, {},
                          tr("The %1 get a column here once you reveal their score for this model.")
                              .arg(toQt(counted(study.data->sealed.size(), "sealed case"))));
    }

    /// What the page shows can guide editing, so it leaves out sealed cases until their score has been seen.
    SettingValues effectArguments() const
    {
        if (document().study().data->sealed.size() > 0 && document().results()->record().sealedLooks.empty())
            return {{"cases", "open"}};
        return {};
    }

    QWidget *makeEffectsPart()
    {
        auto *ordinary =
            described(new QCheckBox(tr("Unpenalised fit, with p-values")), tr("Unpenalised fit"),
                      tr("Show the ordinary regression of the columns as they are. Your model stays."));
        connect(ordinary, &QCheckBox::clicked, this, &ModelPage::refresh);
        return new ModelTab(document(),
                            {{"effects", tr("Effects"), true}, {"forest-plot", tr("Forest plot")}},
                            {makeReferenceChooser(document()), ordinary}, [this, ordinary] {
                                SettingValues arguments = effectArguments();
                                if (ordinary->isChecked())
                                    arguments["fit"] = "unpenalised";
                                return arguments;
                            });
    }

    QWidget *makeCurvesPart()
    {
        QComboBox *input = makeInputBox(document(), tr("Input shown"), tr("The input whose curve is drawn"),
                                        tr("The strongest input"));
        connect(input, &QComboBox::activated, this, &ModelPage::refresh);
        return new ModelTab(document(), {{"effect-curve", tr("Effect curve")}}, {input}, [this, input] {
            SettingValues arguments = effectArguments();
            arguments["input"] = input->currentData().toString().toStdString();
            return arguments;
        });
    }

    QWidget *makePart(Part part)
    {
        Document &own = document();
        switch (part) {
        case Effects:
            return makeEffectsPart();
        case Curves:
            return makeCurvesPart();
        case Losses:
            return new ModelTab(
                own, {{"input-losses", tr("Dropping each input"), true}, {"input-losses-plot", tr("Losses")}},
                {});
        case Validity:
            return new ModelTab(
                own, {{"validation", tr("Validation"), true}, {"smooth-calibration", tr("Calibration")}},
                {makeExternalCohortButton(own), makeRivalBox(own)});
        case Threshold:
            return new ModelTab(own,
                                {{"at-threshold", tr("Validation at the threshold"), true},
                                 {"threshold-curve", tr("Other thresholds")}},
                                {});
        case Cases:
            return new ModelTab(
                own, {{"sample-size", tr("Minimum sample size"), true}, {"more-cases", tr("Learning curve")}},
                {makeSampleSizeFields(own)});
        default:
            return makeHandOnCard(own);
        }
    }

    void saveModel()
    {
        m_training.start([this] {
            if (const auto model = currentModel(document().study(), *document().results()))
                askToSaveModel(this, document(), model);
        });
    }

    QWidget *m_save = makeButton(
        tr("Save the model…"), tr("Save it with its threshold, intended use and validation"),
        [this] { saveModel(); }, ButtonStyle::Primary);
    QWidget *m_learner = makeModelLearnerBox(document());
    QWidget *m_threshold = makeLabelledSetting(document(), "predict", thresholdParameter());
    QWidget *m_prevalence = makeLabelledSetting(document(), "predict", prevalenceParameter());
    QWidget *m_horizon = makeHorizonField(document());
    QWidget *m_intendedUse = makeLabelledSetting(document(), modelKind, modelParameter("intended-use"));
    Chips *m_chips = new Chips;
    Banner *m_sealed = new Banner;
    /// Each is built on its first visit.
    std::array<QWidget *, PartCount> m_parts{};
    AnalysisWatcher<FinalModelOptions, Model> m_training{document(), finalModelAnalysis,
                                                         tr("Training the model"), [] {}};
};

} // namespace

PageEntry modelPage()
{
    return {"model", QObject::tr("Model"), QObject::tr("Your model"),
            QObject::tr("Your one model: its effects, its validation, and whether there are enough cases"),
            [](Document &document) -> Page * { return new ModelPage(document); }};
}

} // namespace hunch
