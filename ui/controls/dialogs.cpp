#include "ui/controls/dialogs.h"

#include "core/base/files.h"
#include "core/base/lists.h"
#include "ui/document/qt_text.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>

namespace hunch {
namespace {

QFileDialog *makeFileDialog(QWidget *parent, const QString &title, const QString &filters,
                            QFileDialog::FileMode mode,
                            const std::function<void(const std::vector<Path> &)> &chosen)
{
    auto *dialog = new QFileDialog(parent, title, QSettings().value("lastFolder").toString(), filters);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    QObject::connect(dialog, &QDialog::accepted, dialog, [dialog, chosen] {
        auto paths = transformed(dialog->selectedFiles(), [&](const QString &file) { return toPath(file); });
        if (paths.empty())
            return;
        QSettings().setValue("lastFolder", pathToQt(paths.front().parent_path()));
        chosen(paths);
    });
    return dialog;
}

auto withFirstPath(const std::function<void(const Path &)> &chosen)
{
    return [chosen](const std::vector<Path> &paths) { chosen(paths.front()); };
}

} // namespace

QString dataFileFilter()
{
    return QDialog::tr(
        "Tables and sequences (*.csv *.tsv *.tab *.txt *.dat *.xlsx *.xls *.xlsm *.ods *.sav *.zsav "
        "*.por *.dta *.sas7bdat *.xpt *.arff *.data *.names "
        "*.test *.fa *.fasta *.fna *.faa *.fas);;All files (*)");
}

void askFileToOpen(QWidget *parent, const QString &title, const QString &filters,
                   const std::function<void(const Path &)> &chosen)
{
    makeFileDialog(parent, title, filters, QFileDialog::ExistingFile, withFirstPath(chosen))->open();
}

void askFilesToOpen(QWidget *parent, const QString &title, const QString &filters,
                    const std::function<void(const std::vector<Path> &)> &chosen)
{
    makeFileDialog(parent, title, filters, QFileDialog::ExistingFiles, chosen)->open();
}

void askFileToSave(QWidget *parent, const QString &title, const QString &filters,
                   const QString &suggestedName, const std::function<void(const Path &)> &chosen)
{
    std::vector<std::string> endings;
    for (const QRegularExpressionMatch &pattern : QRegularExpression(R"(\*\.([\w-]+))").globalMatch(filters))
        endings.push_back(pattern.captured(1).toStdString());
    const auto checked = [=](const Path &file) {
        if (const Result<> fits = checkEnding(file, endings); !fits)
            return askQuestion(parent, QObject::tr("Nothing was saved."), toQt(fits.error().message),
                               {{QObject::tr("Choose another name"),
                                 [=] { askFileToSave(parent, title, filters, suggestedName, chosen); }}});
        chosen(file);
    };
    QFileDialog *dialog =
        makeFileDialog(parent, title, filters, QFileDialog::AnyFile, withFirstPath(checked));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    const auto useEndingOf = [dialog](const QString &filter) {
        dialog->setDefaultSuffix(QRegularExpression(R"(\*\.([\w-]+))").match(filter).captured(1));
    };
    useEndingOf(filters);
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, useEndingOf);
    dialog->selectFile(suggestedName);
    dialog->open();
}

void askFolder(QWidget *parent, const QString &title, const std::function<void(const Path &)> &chosen)
{
    QFileDialog *dialog = makeFileDialog(parent, title, {}, QFileDialog::Directory, withFirstPath(chosen));
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->open();
}

void askQuestion(QWidget *parent, const QString &question, const QString &detail,
                 const std::vector<Answer> &answers)
{
    auto *box = new QMessageBox(parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle("Hunch");
    box->setTextFormat(Qt::RichText);
    box->setText("<p><b>" + asTyped(question) + "</b></p><p>" + asTyped(detail) + "</p>");
    for (const Answer &answer : answers) {
        QPushButton *button = box->addButton(withoutMnemonic(answer.text), QMessageBox::AcceptRole);
        if (!box->defaultButton())
            box->setDefaultButton(button);
        QObject::connect(button, &QPushButton::clicked, box, [chosen = answer.chosen] { chosen(); });
    }
    box->setEscapeButton(box->addButton(QObject::tr("Cancel"), QMessageBox::RejectRole));
    box->open();
}

void askText(QWidget *parent, const QString &title, const QString &label, const QString &text,
             const std::function<void(const QString &)> &entered)
{
    auto *dialog = new QInputDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setLabelText(asTyped(withoutMnemonic(label)));
    dialog->setTextValue(text);
    dialog->resize(440, dialog->sizeHint().height());
    QObject::connect(dialog, &QInputDialog::textValueSelected, dialog, entered);
    dialog->open();
}

} // namespace hunch
