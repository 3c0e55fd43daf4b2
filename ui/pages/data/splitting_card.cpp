#include "ui/pages/data/splitting_card.h"

#include "core/workflow/compare/comparing.h"
#include "ui/controls/dialogs.h"
#include "ui/document/document.h"
#include "ui/pages/data/column_edits.h"

#include <QCheckBox>
#include <QFormLayout>

namespace hunch {

SplittingCard::SplittingCard(Document &document, QWidget *parent)
    : Card(tr("Fair testing"), parent), m_document(document)
{
    QFormLayout *form = makeDataForm();
    body()->addLayout(form);
    m_group =
        new ChoiceBox(form, tr("Keep together"),
                      tr("Cases that share a value of this column, such as one patient's visits, are never "
                         "split between training and testing."),
                      std::bind_front(&SplittingCard::chooseGroup, this));
    m_seal = addCheckBox(
        form, tr("Seal a quarter of the cases"),
        tr("No preview, comparison or hint sees sealed cases, so their score stays honest however "
           "much you adjust. The final model learns from them too."),
        std::bind_front(&SplittingCard::askToSeal, this));
    m_hiding = addCheckBox(
        form, tr("Hide groups of under five"),
        tr("Rare values are pooled, and models and reports tell nothing of a few cases. Untick it only for "
           "cases that are not people, or are public."),
        [this](bool hides) {
            editRoles(m_document, hides ? tr("hide small groups") : tr("show small groups"),
                      [hides](Roles &roles) { roles.hidesSmallGroups = hides; });
        });
}

void SplittingCard::setOverview(std::shared_ptr<const DataOverview> overview)
{
    m_overview = std::move(overview);
    std::vector<Choice> choices{{tr("each case stands alone"), ""}};
    QString group;
    for (int i = 0; i < std::ssize(m_overview->columnRoles); ++i) {
        const Column &column = m_overview->dataset().columns[i];
        if (!tellsOutcome(m_overview->roles, column.name))
            choices.push_back({tr("same %1").arg(toQt(column.name)), toQt(column.name)});
        if (m_overview->columnRoles[i] == Role::Group)
            group = toQt(column.name);
    }
    m_group->offer(choices, group);
    m_seal->setChecked(m_document.project().seal.has_value());
    m_hiding->setChecked(m_overview->roles.hidesSmallGroups);
}

void SplittingCard::chooseGroup(const QString &name)
{
    const Dataset &dataset = m_overview->dataset();
    if (const Result<int> column = dataset.findColumn(name.toStdString()); column && !name.isEmpty())
        return setColumnRole(m_document, *m_overview, {*column}, "group");
    editRoles(m_document, tr("set role"),
              [&](Roles &roles) { roles = withoutGroups(dataset, std::move(roles)); });
}

void SplittingCard::askToSeal(bool seals)
{
    const auto apply = [this, seals] {
        m_document.edit(seals ? tr("seal cases") : tr("open sealed cases"),
                        [seals](Project project) -> Result<Project> {
                            project.seal = seals ? std::optional(project.seed.child("seal")) : std::nullopt;
                            return project;
                        });
    };
    const Record record = m_document.results()->record();
    const bool wereUsed = record.previewsSeen > 0 || !record.summaries.empty();
    if (seals && (!wereUsed || !m_document.project().sealRecord.rows.empty()))
        return apply();
    m_seal->setChecked(!seals);
    if (seals)
        return m_document.complain(
            {"All these cases have been used in previews or comparisons, so none of them "
             "can give an independent score. Test on a file of new cases instead."});
    askQuestion(
        this, tr("Open the sealed cases?"),
        tr("Every preview and comparison will then use them. Once you have adjusted your knowledge with "
           "them in view, they can no longer give an independent score."),
        {{tr("Open them"), [this, apply] {
              // Undo can seal them again, but the report must still say that they were seen.
              m_document.results()->changeRecord(
                  [this](Record &record) { record.sealedLooks.push_back(sealedLook(m_document.study())); });
              apply();
          }}});
}

} // namespace hunch
