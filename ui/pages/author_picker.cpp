#include "ui/pages/author_picker.h"

#include "core/knowledge/authors.h"
#include "core/knowledge/knowledge_kind.h"
#include "core/workflow/knowledge/author_views.h"
#include "ui/controls/dialogs.h"
#include "ui/document/document.h"
#include "ui/export/table_card.h"

#include <QMenu>

#include <set>
#include <utility>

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
    auto *dialog = new FormDialog(parent, QObject::tr("Authors"));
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

} // namespace

AuthorPicker::AuthorPicker(Document &document, std::string kind)
    : m_document(document),
      m_kind(std::move(kind)),
      m_button(makeMenuButton({},
                              tr("Whose knowledge this page shows, and how many others have some here. "
                                 "Learners use every author's."),
                              [this](QMenu &menu) { fillMenu(menu); }))
{
    m_button->setAccessibleName(tr("Author"));
    setLayout(makeRow({m_button}));
    connect(&document, &Document::changed, this, &AuthorPicker::follow);
    follow();
}

bool AuthorPicker::hasSource(const std::string &author) const
{
    const KnowledgeKind &kind = *findKnowledgeKind(m_kind);
    return &m_document.project().knowledge.sourceBy(author, kind) != &kind.facts.blank;
}

void AuthorPicker::follow()
{
    const std::string now = m_document.project().knowledge.editedAuthor;
    const bool switched = std::exchange(m_edited, now) != now;
    showAuthor(switched ? now : m_shown);
    if (switched && chosen)
        chosen(now);
}

void AuthorPicker::showAuthor(const std::string &author)
{
    m_shown = author;
    const auto others =
        std::ranges::count_if(authorsOf(m_document.project().knowledge), [this](const std::string &other) {
            return other != m_shown && hasSource(other);
        });
    const QString title =
        fontMetrics().elidedText(toQt(authorTitle(m_shown)), Qt::ElideRight, widestAuthorName);
    m_button->setText(tr("By: %1").arg(withoutMnemonic(title)) +
                      (others > 0 ? QString(" (+%1)").arg(others) : ""));
}

void AuthorPicker::change(const QString &editName,
                          const std::function<Result<Knowledge>(const Knowledge &)> &edit)
{
    std::string next = m_shown;
    editAuthors(m_document, editName, [&](Knowledge knowledge) -> Result<Knowledge> {
        knowledge.editedAuthor = m_shown;
        HUNCH_TRY(knowledge, edit(knowledge));
        next = knowledge.editedAuthor;
        return knowledge;
    });
    showAuthor(next);
    if (chosen)
        chosen(next);
}

void AuthorPicker::fillMenu(QMenu &menu)
{
    const std::vector<std::string> stating = authorsOf(m_document.project().knowledge);
    std::set<std::string> authors(stating.begin(), stating.end());
    authors.insert({std::string(), m_shown});
    for (const std::string &author : authors) {
        const QString title = withoutMnemonic(toQt(authorTitle(author)));
        QAction *action = menu.addAction(hasSource(author) ? title : tr("%1 (nothing here yet)").arg(title),
                                         this, [this, author] {
                                             change(tr("switch author"), [&](Knowledge knowledge) {
                                                 knowledge.editedAuthor = author;
                                                 return knowledge;
                                             });
                                         });
        action->setCheckable(true);
        action->setChecked(author == m_shown);
    }
    menu.addSeparator();
    const QString shown = toQt(authorTitle(m_shown));
    const auto addNaming = [&](const QString &text, const QString &editName, const QString &start,
                               auto edit) {
        menu.addAction(text, this, [=, this] {
            askText(this, tr("Author"), tr("Whose knowledge is it?"), start, [=, this](const QString &name) {
                change(editName,
                       [&](const Knowledge &knowledge) { return edit(knowledge, name.toStdString()); });
            });
        });
    };
    addNaming(tr("Add an author…"), tr("add author"), {}, &withAuthorAdded);
    addNaming(tr("Rename…"), tr("rename author"), shown, &withAuthorRenamed);
    QAction *remove = menu.addAction(tr("Remove…"), this, [this, shown] {
        askQuestion(this, tr("Remove “%1”?").arg(shown),
                    tr("All that this author has stated goes too, on every page. Undo brings it back."),
                    {{tr("Remove"), [this] { change(tr("remove author"), withAuthorRemoved); }}});
    });
    remove->setEnabled(authors.size() > 1);
    menu.addSeparator();
    menu.addAction(tr("Where the authors differ…"), this, [this] { showAuthorDifferences(this, m_document); })
        ->setEnabled(stating.size() > 1);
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
