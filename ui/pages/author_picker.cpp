#include "ui/pages/author_picker.h"

#include "core/knowledge/authors.h"
#include "core/workflow/knowledge/author_views.h"
#include "ui/controls/dialogs.h"
#include "ui/document/document.h"
#include "ui/export/table_card.h"

#include <QDialog>
#include <QMenu>

namespace hunch {
namespace {

constexpr int widestAuthorName = 130;

void editAuthors(Document &document, const QString &name,
                 const std::function<Result<Knowledge>(const Knowledge &)> &change)
{
    document.edit(name, [&](Project project) -> Result<Project> {
        HUNCH_TRY(project.knowledge, change(project.knowledge));
        return project;
    });
}

void showAuthorDifferences(QWidget *parent, Document &document)
{
    auto *dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Authors"));
    auto *card = new TableCard(document);
    auto *layout = new QVBoxLayout(dialog);
    layout->addWidget(card, 1);
    layout->addWidget(
        makeButton(QObject::tr("Close"), QObject::tr("Back to the page"), [dialog] { dialog->accept(); }), 0,
        Qt::AlignRight);
    document.jobs().start(
        {"authors/differences"}, dialog,
        [study = document.study()](const Job &) -> Result<Table> {
            return authorDifferencesTable(study.project.knowledge, study.schema());
        },
        [card](const Result<Table> &table) {
            card->setTable(table.value_or(Table()), {"author-differences"});
        });
    dialog->resize(900, 520);
    dialog->open();
}

void fillAuthorMenu(QMenu &menu, QWidget *parent, Document &document)
{
    const Knowledge &now = document.project().knowledge;
    std::vector<std::string> authors = authorsOf(now);
    const bool haveSeveral = authors.size() > 1;
    for (const std::string &always : {std::string(), now.editedAuthor}) {
        if (std::ranges::count(authors, always) == 0)
            authors.push_back(always);
    }
    std::ranges::sort(authors);
    for (const std::string &author : authors) {
        QAction *action = menu.addAction(withoutMnemonic(toQt(authorTitle(author))), parent,
                                         [&document, author] { switchAuthor(document, author); });
        action->setCheckable(true);
        action->setChecked(author == now.editedAuthor);
    }
    menu.addSeparator();
    const QString shown = toQt(authorTitle(now.editedAuthor));
    const auto addNaming = [&](const QString &text, const QString &editName, const QString &start,
                               auto change) {
        menu.addAction(text, parent, [=, &document] {
            askText(parent, QObject::tr("Author"), QObject::tr("Whose knowledge is it?"), start,
                    [=, &document](const QString &name) {
                        editAuthors(document, editName, [&](const Knowledge &knowledge) {
                            return change(knowledge, name.toStdString());
                        });
                    });
        });
    };
    addNaming(QObject::tr("Add an author…"), QObject::tr("add author"), {}, &withAuthorAdded);
    addNaming(QObject::tr("Rename…"), QObject::tr("rename author"), shown, &withAuthorRenamed);
    menu.addAction(
            QObject::tr("Remove…"), parent,
            [=, &document] {
                askQuestion(
                    parent, QObject::tr("Remove “%1”?").arg(shown),
                    QObject::tr(
                        "All that this author has stated goes too, on every page. Undo brings it back."),
                    {{QObject::tr("Remove"), [&document] {
                          editAuthors(document, QObject::tr("remove author"), withAuthorRemoved);
                      }}});
            })
        ->setEnabled(authors.size() > 1);
    menu.addSeparator();
    menu.addAction(QObject::tr("Where the authors differ…"), parent,
                   [=, &document] { showAuthorDifferences(parent, document); })
        ->setEnabled(haveSeveral);
}

} // namespace

QWidget *makeAuthorPicker(Document &document)
{
    auto *picker = new QWidget;
    QPushButton *button =
        makeMenuButton({}, QObject::tr("Whose knowledge this page shows. Learners use every author's."),
                       [picker, &document](QMenu &menu) { fillAuthorMenu(menu, picker, document); });
    button->setAccessibleName(QObject::tr("Author"));
    picker->setLayout(makeRow({button}));
    const auto follow = [button, &document] {
        const QString title = toQt(authorTitle(document.project().knowledge.editedAuthor));
        button->setText(QObject::tr("By: %1").arg(
            withoutMnemonic(button->fontMetrics().elidedText(title, Qt::ElideRight, widestAuthorName))));
    };
    QObject::connect(&document, &Document::changed, button, follow);
    follow();
    return picker;
}

void switchAuthor(Document &document, const std::string &author)
{
    editAuthors(document, QObject::tr("switch author"), [&](Knowledge knowledge) {
        knowledge.editedAuthor = author;
        return knowledge;
    });
}

QString importSource(Document &document, const QString &editName, const KnowledgeSource &source,
                     const Path &file)
{
    QString words;
    editAuthors(document, editName, [&](const Knowledge &before) {
        Knowledge after = withSourceImported(before, source, file);
        if (after.editedAuthor != before.editedAuthor)
            words = QObject::tr(" Its author is “%1”, and what was there stays under “%2”.")
                        .arg(toQt(after.editedAuthor), toQt(authorTitle(before.editedAuthor)));
        return after;
    });
    return words;
}

} // namespace hunch
