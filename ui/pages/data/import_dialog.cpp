#include "ui/pages/data/import_dialog.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/workflow/data/import_preview.h"
#include "ui/controls/dialogs.h"
#include "ui/controls/widgets.h"
#include "ui/document/jobs.h"
#include "ui/document/qt_text.h"
#include "ui/pages/data/case_table.h"
#include "ui/pages/data/form_fields.h"
#include "ui/pages/data/notice_list.h"
#include "ui/pages/data/outcome_form.h"
#include "ui/pages/data/reading_form.h"
#include "ui/theme/theme.h"

#include <QClipboard>
#include <QFormLayout>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QLineEdit>

namespace hunch {
namespace {

class ImportDialog : public FormDialog
{
public:
    ImportDialog(QWidget *parent, ImportRequest request, ImportAccepted accepted)
        : FormDialog(parent, tr("Import data")),
          m_request(std::move(request)),
          m_accepted(std::move(accepted))
    {
        resize(1160, 660);
        m_reading = new ReadingForm(m_request.source, [this] { look(); });
        m_outcome = new OutcomeForm([this](const QString &, const RolesChange &change) {
            change(m_request.roles);
            look();
        });

        QHBoxLayout *columns = makeRow();
        columns->addLayout(makePreview(), 1);
        columns->addWidget(makeSide());
        auto *layout = new QVBoxLayout(this);
        layout->setContentsMargins(spacing::page, 14, spacing::page, 14);
        layout->setSpacing(spacing::gap);
        layout->addWidget(makeLabel(tr("Is this how your table should be read?"), TextStyle::Question));
        layout->addLayout(columns, 1);
        layout->addLayout(makeButtons());
        look();
    }

protected:
    /// Enter in a field applies that field; it must not also import.
    void keyPressEvent(QKeyEvent *event) override
    {
        const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
        if (!isEnter || !qobject_cast<QLineEdit *>(focusWidget()))
            QDialog::keyPressEvent(event);
    }

private:
    QLayout *makePreview()
    {
        auto *cases = new Card;
        cases->body()->addWidget(m_cases);
        cases->body()->addWidget(m_noPreview, 1);
        m_noPreview->say(
            tr("No preview yet"),
            tr("Change how the file is read, at the right, or correct the file and choose it again."));
        m_noPreview->hide();
        m_notices->setFixedHeight(160);
        m_noticeCard->body()->addWidget(m_notices);
        m_noticeCard->hide();
        QVBoxLayout *column = makeColumn({m_banner, cases, m_noticeCard});
        column->setStretch(1, 1);
        return column;
    }

    QWidget *makeSide()
    {
        m_outcomeCard->body()->addWidget(m_outcome);
        QFormLayout *alignment = makeDataForm();
        m_alignment = addAlignmentBox(alignment, [this](SequenceEnd end) {
            m_request.roles.alignedEnd = end;
            look();
        });
        m_outcomeCard->body()->addLayout(alignment);
        m_alignment->setShown(false);
        auto *reading = new Card(tr("How the file is read"));
        reading->body()->addWidget(m_reading);
        return makeSidePanel({m_outcomeCard, reading});
    }

    QLayout *makeButtons()
    {
        m_import = makeButton(
            tr("Import"), tr("Use the table as it is shown"), [this] { finish(); }, ButtonStyle::Primary);
        QHBoxLayout *row = makeRow();
        row->addWidget(
            makeLabel(tr("Each column's kind and role can be corrected afterwards, on the Data page."),
                      TextStyle::Muted),
            1);
        row->addWidget(makeButton(tr("Cancel"), tr("Close without importing"), [this] { reject(); }));
        row->addWidget(m_import);
        m_import->setDefault(true);
        m_import->setFocus();
        return row;
    }

    void look()
    {
        const bool mustRead = !m_request.dataset || m_reading->source() != m_request.source;
        if (mustRead) {
            m_request.dataset.reset();
            m_request.source = m_reading->source();
            m_banner->say(Tone::Neutral, tr("Reading…"));
        }
        m_jobs.start(
            {.key = "preview"}, this,
            [request = m_request](const Job &job) { return previewImport(request, job.task); },
            [this](const Result<ImportPreview> &preview) {
                const bool wanted = std::exchange(m_finishWanted, false);
                if (preview)
                    showPreview(*preview);
                else
                    showFailure(preview.error());
                if (wanted && m_import->isEnabled())
                    finish();
            });
    }

    void showFailure(const Error &error)
    {
        m_banner->say(Tone::Warning, tr("It cannot be read like this."), withoutOptionHints(error.message));
        m_noPreview->show();
        m_cases->hide();
        m_cases->setRows({}, {});
        m_noticeCard->hide();
        m_outcomeCard->setEnabled(false);
        m_import->setEnabled(false);
        m_reading->showGuesses(nullptr, {});
        if (error.message.starts_with("There is no column") && m_reading->dropColumnCorrections())
            look();
    }

    void showPreview(const ImportPreview &preview)
    {
        const Dataset &dataset = *preview.dataset;
        m_request.dataset = preview.dataset;
        m_request.roles = preview.roles;
        if (forgetMergesOfLostColumns(dataset))
            return look();
        m_noPreview->hide();
        m_cases->show();
        m_cases->setRows(preview.dataset, preview.rows);
        m_notices->setNotices(preview.notices, preview.overrulings, preview.merges);
        m_noticeCard->setVisible(!preview.notices.empty());
        m_reading->showGuesses(tableAsRead(preview.dataset).get(), preview.letterRun);
        m_outcomeCard->setEnabled(true);
        m_outcome->showOutcome(preview.dataset, preview.roles, preview.classes, preview.positive);
        m_alignment->setShown(preview.hasUnequalSequences);
        showAlignment(m_alignment, preview.roles.alignedEnd);
        m_import->setEnabled(!preview.problem);
        const QString size = toQt(fmt::format("{} and {}.", counted(dataset.rowCount, "row"),
                                              counted(std::ssize(dataset.columns), "column")));
        m_banner->say(preview.problem ? Tone::Warning : Tone::Good, size,
                      preview.problem ? withoutOptionHints(preview.problem->message)
                                      : tr("Check what is to be predicted, then import."));
    }

    /// Another sheet or header row takes a column away, with what was merged in it here.
    bool forgetMergesOfLostColumns(const Dataset &dataset)
    {
        return std::erase_if(m_request.shaping.recodings, [&](const auto &entry) {
                   return m_merged.contains(entry.first) && !dataset.findColumn(entry.first);
               }) > 0;
    }

    void finish()
    {
        // A field that was just left has started a new preview, which must be checked first.
        m_import->setFocus();
        m_finishWanted = !m_jobs.isIdle();
        if (m_finishWanted)
            return;
        if (m_request.pastedText.empty())
            return hand();
        askFileToSave(this, tr("Save the pasted table"), tr("Text table (*.txt)"), "pasted-table.txt",
                      [this](const Path &file) {
                          if (const Result<> saved = writeFile(file, m_request.pastedText); !saved)
                              return m_banner->say(Tone::Warning, tr("The table was not saved."),
                                                   toQt(saved.error().message));
                          m_request.source.files = {{file}};
                          hand();
                      });
    }

    void hand()
    {
        accept();
        m_accepted(m_request.source, m_request.roles, m_request.shaping);
    }

    ImportRequest m_request;
    ImportAccepted m_accepted;
    std::set<std::string> m_merged;
    bool m_finishWanted = false;
    Banner *m_banner = new Banner;
    CaseTable *m_cases = new CaseTable;
    EmptyState *m_noPreview = new EmptyState;
    Card *m_noticeCard = new Card(tr("Notices"));
    NoticeList *m_notices =
        new NoticeList([this](const Overruling &overruling) { m_reading->changeOptions(overruling.apply); },
                       [this](const StrayMerge &merge) {
                           merge.apply(m_request.shaping);
                           m_merged.insert(merge.column);
                           look();
                       });
    Card *m_outcomeCard = new Card(tr("What is to be predicted"));
    OutcomeForm *m_outcome = nullptr;
    ChoiceBox *m_alignment = nullptr;
    ReadingForm *m_reading = nullptr;
    QPushButton *m_import = nullptr;
    Jobs m_jobs{this};
};

} // namespace

void openImportDialog(QWidget *parent, const DataSource &source, const Roles &roles, ImportAccepted accepted,
                      std::set<int> sealedLines, const Shaping &shaping)
{
    ImportRequest request{.source = source, .roles = roles, .sealedLines = std::move(sealedLines)};
    request.shaping = shaping;
    (new ImportDialog(parent, std::move(request), std::move(accepted)))->open();
}

void chooseDataToImport(QWidget *parent, const ImportAccepted &accepted, const Roles &roles,
                        const Shaping &shaping)
{
    askFilesToOpen(parent, QDialog::tr("Choose a table, or a file for each class"), dataFileFilter(),
                   [parent, accepted, roles, shaping](const std::vector<Path> &files) {
                       DataSource source;
                       for (const Path &file : files)
                           source.files.push_back({file});
                       openImportDialog(parent, source, roles, accepted, {}, shaping);
                   });
}

void importPastedTable(QWidget *parent, const ImportAccepted &accepted, const Roles &roles,
                       const Shaping &shaping)
{
    (new ImportDialog(parent,
                      {.pastedText = QGuiApplication::clipboard()->text().toStdString(),
                       .roles = roles,
                       .shaping = shaping},
                      accepted))
        ->open();
}

} // namespace hunch
