#include "ui/pages/data/column_card.h"

#include "core/cases/screening/screening.h"
#include "ui/document/document.h"
#include "ui/pages/data/column_edits.h"
#include "ui/pages/data/order_dialog.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace hunch {

ColumnCard::ColumnCard(Document &document, QWidget *parent) : Card({}, parent)
{
    m_takeIn =
        makeButton(tr("Take it in"), tr("Make it an input, if it will be known when a prediction is made"),
                   [this, &document] { setColumnRole(document, *m_overview, m_columns, "input"); });
    body()->addWidget(m_reason);
    body()->addWidget(m_takeIn, 0, Qt::AlignLeft);
    QFormLayout *form = makeDataForm();
    body()->addLayout(form);
    m_kind = new ChoiceBox(
        form, tr("Kind"),
        tr("Numbers are measured and categories are named. A sequence becomes numbered positions. "
           "Ids, dates and text are not inputs unless you make them so."),
        [this, &document](const QString &kind) { setColumnKind(document, *m_overview, m_columns, kind); });
    m_role = new ChoiceBox(
        form, tr("Role"),
        tr("Learners see the inputs. Cases that share a value of the column that groups them, "
           "such as one patient's visits, stay together in every split."),
        [this, &document](const QString &role) { setColumnRole(document, *m_overview, m_columns, role); });
    for (ChoiceBox *box : {m_kind, m_role})
        box->setPlaceholderText(tr("several"));
    m_order = makeButton(
        tr("Put in order…"), tr("Say which values are lower and which are higher"),
        [this, &document] { openOrderDialog(this, document, m_overview->dataset().columns[m_columns[0]]); });
    form->addRow(tr("Order"), m_order);
    m_missing = addTextField(
        form, tr("Missing codes"),
        tr("Codes that mean \"missing\" here, such as 9999; unknown. Empty cells, ?, NA and n/a always do."),
        [this, &document](const QString &text) {
            setMissingCodes(document, *m_overview, m_columns, codesTyped(text));
        });
    m_missing->setPlaceholderText(tr("such as 9999; unknown"));
    m_blanks =
        addCheckBox(form, tr("A blank here is meaningful"),
                    tr("Blanks are normally filled from a case's other values, so that a test that was not "
                       "ordered is no evidence. Tick this only if a blank will mean the same in new cases."),
                    [this, &document](bool meaningful) {
                        setBlanksMeaningful(document, *m_overview, m_columns, meaningful);
                    });
    hide();
}

void ColumnCard::showColumns(std::shared_ptr<const DataOverview> overview, std::vector<int> columns)
{
    m_overview = std::move(overview);
    m_columns = std::move(columns);
    setVisible(!m_columns.empty());
    if (m_columns.empty())
        return;
    const auto columnAt = [this](int index) -> const Column & {
        return m_overview->dataset().columns[index];
    };
    const auto shared = [this](const auto &valueOf) {
        const auto first = valueOf(m_columns[0]);
        const bool allSame =
            std::ranges::all_of(m_columns, [&](int column) { return valueOf(column) == first; });
        return allSame ? first : decltype(first)();
    };
    setTitle(m_columns.size() == 1 ? tr("Column %1").arg(toQt(columnAt(m_columns[0]).name))
                                   : tr("%1 columns").arg(m_columns.size()));
    const std::optional<Suspicion> suspicion =
        shared([&](int column) { return suspicionOf(columnAt(column), m_overview->roles); });
    m_reason->setText(suspicion ? tr("It is no input, as it %1.").arg(toQt(suspicionInWords(*suspicion)))
                                : "");
    m_reason->setVisible(suspicion.has_value());
    m_takeIn->setVisible(suspicion.has_value());
    m_kind->offer(kindChoices(), shared([&](int column) { return toQt(kindName(columnAt(column).kind)); }));
    const Column &first = columnAt(m_columns[0]);
    m_order->setText(first.order.empty() ? tr("Put in order…") : tr("Change the order…"));
    m_order->setEnabled(m_columns.size() == 1 &&
                        (first.kind == ColumnKind::Category || first.kind == ColumnKind::Number));
    m_role->offer(roleChoices(), shared([&](int column) { return roleOfColumn(*m_overview, column).value; }));
    showUnlessTyping(m_missing, shared([&](int column) {
                         return codesShown(m_overview->options, columnAt(column).name);
                     }));
    m_blanks->setChecked(shared(
        [&](int column) { return m_overview->roles.meaningfulBlanks.contains(columnAt(column).name); }));
    m_missing->setEnabled(shared([&](int column) {
        return columnAt(column).joinedFrom.empty() &&
               !derivationOf(m_overview->dataset(), columnAt(column).name);
    }));
    m_blanks->setEnabled(shared([&](int column) {
        return m_overview->columnRoles[column] == Role::Input &&
               columnAt(column).kind != ColumnKind::Sequence;
    }));
}

} // namespace hunch
