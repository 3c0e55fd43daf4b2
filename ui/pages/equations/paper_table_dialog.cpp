#include "ui/pages/equations/paper_table_dialog.h"

#include "core/base/text.h"
#include "core/knowledge/equations/paper_table.h"
#include "core/table/formulas/tokens.h"
#include "ui/controls/widgets.h"
#include "ui/document/qt_text.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QStringListModel>
#include <QTableWidget>

namespace hunch {
namespace {

QStringList termsToChooseFrom(const Schema &schema)
{
    constexpr std::size_t mostValues = 30;
    QStringList terms{QString(), toQt(interceptTerm)};
    for (const Feature &feature : schema.features) {
        const std::string name = spelledInRules(feature.name, Dialect::Formulas);
        if (!feature.isCategory())
            terms.append(toQt(name));
        for (std::size_t value = 0; value < std::min(feature.values.size(), mostValues); ++value)
            terms.append(toQt(name + " = " + spelledInRules(feature.values[value], Dialect::Formulas)));
    }
    return terms;
}

class PaperTableDialog : public FormDialog
{
public:
    PaperTableDialog(QWidget *parent, std::shared_ptr<const Schema> schema,
                     std::function<void(const std::string &)> accepted)
        : FormDialog(parent, tr("Paste a paper's table")),
          m_schema(std::move(schema)),
          m_text(described(new QPlainTextEdit, tr("The paper's table"),
                           tr("Paste it from a PDF, a web page or a spreadsheet"))),
          m_measure(described(new QComboBox, tr("Its figures are"), tr("What the table's numbers are"))),
          m_rows(described(new QTableWidget(0, 3), tr("Matched rows"),
                           tr("Choose or type what each figure is for"))),
          m_terms(new QStringListModel(termsToChooseFrom(*m_schema), this)),
          m_state(new Banner),
          m_accept(makeButton(
              tr("Make the equation"), tr("Write the table out as an equation"),
              [this, accepted = std::move(accepted)] {
                  if (const Result<std::string> text = equation())
                      accepted(*text);
                  accept();
              },
              ButtonStyle::Primary))
    {
        m_text->setPlaceholderText(
            tr("Age, per 10 years\t1.45 (1.20–1.75)\nCurrent smoker\t2.21 (1.40–3.49)"));
        m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
        m_text->setTabChangesFocus(true);
        m_measure->addItems({tr("odds ratios"), tr("hazard ratios"), tr("coefficients"), tr("points")});
        styleTable(m_rows);
        m_rows->setHorizontalHeaderLabels({tr("In the paper"), tr("Figure"), tr("In your data")});
        m_rows->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
        m_rows->horizontalHeader()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
        m_rows->verticalHeader()->setDefaultSectionSize(m_measure->sizeHint().height() + 4);
        m_rows->setEditTriggers(QAbstractItemView::NoEditTriggers);
        auto *column = new QVBoxLayout(this);
        column->addWidget(m_text, 1);
        column->addWidget(m_rows, 2);
        column->addWidget(m_state);
        column->addLayout(makeButtonRow(m_accept, {makeLabel(tr("Its figures are")), m_measure}));
        resize(760, 600);
        connect(m_text, &QPlainTextEdit::textChanged, this, [this] { readRows({}); });
        connect(m_measure, &QComboBox::activated, this, [this](int index) { readRows(PaperMeasure(index)); });
        if (const QString copied = QApplication::clipboard()->text(); copied.trimmed().contains('\n'))
            m_text->setPlainText(copied);
        check();
    }

private:
    Result<std::string> equation() const { return equationOfPaperTable(m_table, *m_schema); }

    void readRows(std::optional<PaperMeasure> measure)
    {
        PaperTable read = readPaperTable(m_text->toPlainText().toStdString(), *m_schema, measure);
        for (std::size_t i = 0; i < std::min(read.rows.size(), m_table.rows.size()); ++i) {
            if (read.rows[i].label == m_table.rows[i].label)
                read.rows[i].term = m_table.rows[i].term;
        }
        m_table = std::move(read);
        m_measure->setCurrentIndex(int(m_table.measure));
        m_rows->setRowCount(int(m_table.rows.size()));
        for (int i = 0; i < m_rows->rowCount(); ++i) {
            const PaperRow &row = m_table.rows[i];
            m_rows->setItem(i, 0, new QTableWidgetItem(toQt(row.label)));
            m_rows->setItem(i, 1, new QTableWidgetItem(QString::number(row.number)));
            QComboBox *term = described(termBox(i), tr("Term of %1").arg(toQt(row.label)),
                                        tr("A column, a test such as age > 65, or a step such as age / 10."));
            const QSignalBlocker quiet(term);
            term->setEditText(toQt(row.term));
        }
        check();
    }

    /// Made once a row, since making all anew at each key is slow.
    QComboBox *termBox(int row)
    {
        if (auto *made = qobject_cast<QComboBox *>(m_rows->cellWidget(row, 2)))
            return made;
        auto *term = new QComboBox;
        term->setEditable(true);
        term->setInsertPolicy(QComboBox::NoInsert);
        term->setModel(m_terms);
        term->setCompleter(nullptr);
        term->lineEdit()->setPlaceholderText(tr("No column yet"));
        connect(term, &QComboBox::editTextChanged, this, [this, row](const QString &text) {
            m_table.rows[row].term = text.trimmed().toStdString();
            check();
        });
        m_rows->setCellWidget(row, 2, term);
        return term;
    }

    void check()
    {
        const Result<std::string> text = equation();
        const long open = std::ranges::count(m_table.rows, std::string(), &PaperRow::term);
        m_accept->setEnabled(text.has_value());
        if (m_table.rows.empty())
            m_state->say(Tone::Neutral, tr("Paste the table above."),
                         tr("Each row needs a label and a figure."));
        else if (!text)
            m_state->say(Tone::Warning, toQt(text.error().message));
        else if (open > 0)
            m_state->say(Tone::Warning, toQt(counted(open, "row has no column.", "rows have no column.")),
                         tr("Choose one, or type the value that all your cases have, such as 0."));
        else
            m_state->say(Tone::Good, tr("Every row has a term."), tr("Check that its unit is the paper's."));
    }

    std::shared_ptr<const Schema> m_schema;
    QPlainTextEdit *m_text;
    QComboBox *m_measure;
    QTableWidget *m_rows;
    QStringListModel *m_terms;
    Banner *m_state;
    QPushButton *m_accept;
    PaperTable m_table;
};

} // namespace

void askForPaperTable(QWidget *parent, std::shared_ptr<const Schema> schema,
                      std::function<void(const std::string &)> accepted)
{
    (new PaperTableDialog(parent, std::move(schema), std::move(accepted)))->open();
}

} // namespace hunch
