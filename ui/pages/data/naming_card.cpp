#include "ui/pages/data/naming_card.h"

#include "core/project/shaping_edits.h"
#include "ui/document/document.h"
#include "ui/pages/data/form_fields.h"

#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableWidget>

namespace hunch {
namespace {

void openRecodingDialog(QWidget *parent, const QString &column, const std::vector<std::string> &values,
                        const Recoding &recoding, const std::function<void(const Recoding &)> &accepted)
{
    auto *dialog = new FormDialog(parent, QDialog::tr("Values of %1").arg(column));
    dialog->resize(480, 420);
    auto *table = described(new QTableWidget(int(values.size()), 2), QDialog::tr("Values"),
                            QDialog::tr("Choose a value and type its new name"));
    styleTable(table);
    table->setHorizontalHeaderLabels({QDialog::tr("As read"), QDialog::tr("Becomes")});
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->setEditTriggers(QAbstractItemView::AnyKeyPressed | QAbstractItemView::EditKeyPressed |
                           QAbstractItemView::DoubleClicked | QAbstractItemView::SelectedClicked);
    for (int row = 0; row < table->rowCount(); ++row) {
        const std::string &value = values[row];
        table->setItem(row, 0, new QTableWidgetItem(toQt(value)));
        table->item(row, 0)->setFlags(Qt::ItemIsEnabled);
        table->setItem(row, 1,
                       new QTableWidgetItem(toQt(recoding.contains(value) ? recoding.at(value) : value)));
    }
    table->setCurrentCell(0, 1);
    const auto finish = [=] {
        table->setCurrentItem(nullptr); // Commits the cell that is being edited.
        Recoding typed;
        for (int row = 0; row < table->rowCount(); ++row) {
            if (const std::string name = table->item(row, 1)->text().trimmed().toStdString();
                name != values[row])
                typed[values[row]] = name;
        }
        dialog->accept();
        accepted(typed);
    };
    QPushButton *rename =
        makeButton(QDialog::tr("Rename"), QDialog::tr("Use these names. The file is not changed."), finish,
                   ButtonStyle::Primary);
    auto *layout = new QVBoxLayout(dialog);
    layout->addWidget(makeLabel(
        QDialog::tr("Give several values one name to merge them. A value with no name counts as missing.")));
    layout->addWidget(table);
    // No button is the default, since Enter ends the editing of a cell.
    layout->addLayout(dialog->makeButtonRow(rename));
    dialog->open();
}

} // namespace

NamingCard::NamingCard(Document &document, QWidget *parent)
    : Card(tr("What it is called"), parent), m_document(document)
{
    QFormLayout *form = makeDataForm();
    body()->addWidget(m_formula);
    body()->addLayout(form);
    m_label = addTextField(
        form, tr("Label"), tr("What pages and tables show. Rules and formulas still use the column's name."),
        [this](const QString &text) { setWords(tr("set label"), &Shaping::labels, text); });
    m_unit = addTextField(form, tr("Unit"), tr("Shown beside the label, such as kg. No value is converted."),
                          [this](const QString &text) { setWords(tr("set unit"), &Shaping::units, text); });
    m_recode = makeButton(tr("Merge or rename values…"), tr("Give this column's values other names"),
                          [this] { askRecoding(); });
    body()->addWidget(m_recode);
    hide();
}

void NamingCard::showColumns(std::shared_ptr<const DataOverview> overview, const std::vector<int> &columns)
{
    setVisible(columns.size() == 1);
    if (columns.size() != 1)
        return;
    m_overview = std::move(overview);
    m_column = columns[0];
    const DerivedColumn *derived = derivationOf(m_overview->dataset(), column().name);
    m_formula->setText(derived ? toQt(derived->name + " = " + derived->formula) : QString());
    m_formula->setVisible(derived != nullptr);
    showUnlessTyping(m_label, toQt(column().label));
    showUnlessTyping(m_unit, toQt(column().unit));
    m_recode->setEnabled(!valuesAsRead().empty());
}

void NamingCard::setWords(const QString &name, std::map<std::string, std::string> Shaping::*words,
                          const QString &text)
{
    m_document.edit(name, [&](Project project) -> Result<Project> {
        // An empty entry overrules the file's own.
        (project.shaping.*words)[column().name] = text.toStdString();
        return project;
    });
}

/// None for measurements, ids and free text.
std::vector<std::string> NamingCard::valuesAsRead() const
{
    if (const auto &shaped = m_overview->dataset().shaped;
        shaped && shaped->oldValues.contains(column().name))
        return shaped->oldValues.at(column().name);
    const std::vector<Column> &asRead = tableAsRead(m_overview->data->dataset)->columns;
    const Column &whole = m_column < std::ssize(asRead) ? asRead[m_column] : column();
    if (whole.kind == ColumnKind::Number)
        return classesOf(whole).value_or(Classes()).names;
    return whole.kind == ColumnKind::Category ? whole.values : std::vector<std::string>();
}

void NamingCard::askRecoding()
{
    const std::string name = column().name;
    const std::vector<std::string> values = valuesAsRead();
    const auto &recodings = m_document.project().shaping.recodings;
    openRecodingDialog(this, toQt(name), values, recodings.contains(name) ? recodings.at(name) : Recoding(),
                       [this, name, values](const Recoding &recoding) {
                           m_document.edit(tr("rename values"), [&](Project project) -> Result<Project> {
                               return withRecoding(std::move(project), name, values, recoding);
                           });
                       });
}

} // namespace hunch
