#include "ui/pages/further_files.h"
#include "core/base/lists.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "ui/controls/widgets.h"
#include "ui/document/document.h"
#include "ui/pages/data/case_table.h"
#include "ui/pages/data/form_fields.h"
#include "ui/pages/data/notice_list.h"
#include "ui/pages/data/reading_form.h"
#include "ui/theme/theme.h"

#include <QFormLayout>
#include <QRegularExpression>
#include <QShortcut>

namespace hunch {
namespace {

/// Enter in a field applies that field, and accepts only on the button.
QPushButton *layOutReadingDialog(FormDialog *dialog, const QString &question, QLayout *body,
                                 const QString &action, const std::function<void()> &accept)
{
    QPushButton *use =
        makeButton(action, QDialog::tr("Read the file in this way"), accept, ButtonStyle::Primary);
    auto *layout = new QVBoxLayout(dialog);
    layout->setContentsMargins(spacing::page, 14, spacing::page, 14);
    layout->setSpacing(spacing::gap);
    layout->addWidget(makeLabel(question, TextStyle::Question));
    layout->addLayout(body, 1);
    layout->addLayout(dialog->makeButtonRow(use));
    new QShortcut(Qt::Key_Return, use, accept, Qt::WidgetShortcut);
    use->setFocus();
    return use;
}

class FurtherTableDialog : public FormDialog
{
public:
    FurtherTableDialog(QWidget *parent, FurtherTable table, TableAccepted accepted)
        : FormDialog(parent, table.action),
          m_table(std::move(table)),
          m_accepted(std::move(accepted)),
          m_reading(new ReadingForm(m_table.source, [this] { look(); }))
    {
        resize(1000, 560);
        auto *cases = new Card;
        cases->body()->addWidget(m_cases, 1);
        m_notices->setFixedHeight(84);
        cases->body()->addWidget(m_notices);
        QVBoxLayout *preview = makeColumn({m_banner});
        preview->addWidget(cases, 1);
        auto *reading = new Card(tr("How the file is read"));
        reading->body()->addWidget(m_reading);
        QHBoxLayout *columns = makeRow();
        columns->addLayout(preview, 1);
        columns->addWidget(makeSidePanel({reading}));
        m_use = layOutReadingDialog(this, tr("Is this how the file should be read?"), columns, m_table.action,
                                    [this] { finish(); });
        look();
    }

private:
    using DatasetPointer = std::shared_ptr<const Dataset>;

    void look()
    {
        m_banner->say(Tone::Neutral, tr("Reading…"));
        m_jobs.start(
            {.key = "preview"}, this,
            [source = m_reading->source(), check = m_table.check](const Job &job) -> Result<DatasetPointer> {
                HUNCH_TRY(Dataset dataset, readDataset(source, job.task));
                if (check)
                    HUNCH_CHECK(check(dataset));
                return std::make_shared<const Dataset>(std::move(dataset));
            },
            [this](const Result<DatasetPointer> &read) { showRead(read); });
    }

    void showRead(const Result<DatasetPointer> &read)
    {
        constexpr int mostRowsShown = 200;
        m_dataset = read.value_or(nullptr);
        std::vector<int> rows = indicesBelow(read ? std::min(m_dataset->rowCount, mostRowsShown) : 0);
        m_cases->setRows(m_dataset, std::move(rows));
        m_notices->setNotices(read ? m_dataset->notices : Notices(),
                              read ? m_dataset->overrulings : std::vector<Overruling>());
        m_notices->setVisible(m_notices->count() > 0);
        m_reading->showGuesses(m_dataset.get(), {});
        m_use->setEnabled(read.has_value());
        if (read)
            m_banner->say(Tone::Good, toQt(fmt::format("{} and {}.", counted(m_dataset->rowCount, "row"),
                                                       counted(std::ssize(m_dataset->columns), "column"))));
        else
            m_banner->say(Tone::Warning, tr("It cannot be read like this."),
                          withoutOptionHints(read.error().message));
        if (std::exchange(m_finishWanted, false) && read)
            hand();
    }

    void finish()
    {
        // A field that is left now starts a new reading, which must end first.
        m_use->setFocus();
        m_finishWanted = !m_jobs.isIdle();
        if (!m_finishWanted && m_dataset)
            hand();
    }

    void hand()
    {
        accept();
        m_accepted(m_reading->source().options, m_dataset);
    }

    FurtherTable m_table;
    TableAccepted m_accepted;
    ReadingForm *m_reading;
    DatasetPointer m_dataset;
    bool m_finishWanted = false;
    Banner *m_banner = new Banner;
    CaseTable *m_cases = new CaseTable;
    NoticeList *m_notices =
        new NoticeList([this](const Overruling &overruling) { m_reading->changeOptions(overruling.apply); });
    QPushButton *m_use = nullptr;
    Jobs m_jobs{this};
};

} // namespace

QString withoutOptionHints(const std::string &message)
{
    static const QRegularExpression hint(R"re( \(--(?:"[^"]*"|[^)"])*\))re");
    return toQt(message).remove(hint);
}

void askHowToRead(QWidget *parent, FurtherTable table, TableAccepted accepted)
{
    (new FurtherTableDialog(parent, std::move(table), std::move(accepted)))->open();
}

void askEncodingOrComplain(QWidget *parent, Document &document, const Path &file, const std::string &encoding,
                           const Error &error, const std::function<void(const std::string &)> &chosen)
{
    constexpr std::size_t mostBytes = 16 << 20;
    const Result<std::string> bytes = readBytes(file, mostBytes);
    if (error.kind == ErrorKind::Stopped || !bytes || decodeText(*bytes, encoding))
        return document.complain(error);
    auto *dialog = new FormDialog(parent, QDialog::tr("Read it"));
    auto picked = std::make_shared<std::string>(encoding);
    QFormLayout *form = makeDataForm();
    form->addRow(makeLabel(toQt(error.message)));
    auto *box = new ChoiceBox(form, QDialog::tr("Encoding"),
                              QDialog::tr("Try the language of the computer that saved the file"),
                              [picked](const QString &value) { *picked = value.toStdString(); });
    box->offer(encodingChoices(toQt(encoding)), toQt(encoding));
    layOutReadingDialog(dialog, QDialog::tr("How does the file store its letters?"), form,
                        QDialog::tr("Read it"), [dialog, picked, chosen] {
                            dialog->accept();
                            chosen(*picked);
                        });
    dialog->open();
}

} // namespace hunch
