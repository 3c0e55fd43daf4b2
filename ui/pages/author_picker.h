#pragma once

#include "core/base/path.h"
#include "core/knowledge/knowledge.h"

#include <QWidget>

class QMenu;
class QPushButton;

namespace hunch {

class Document;

/// For an editor's toolbar: whose knowledge the editors show. It switches, adds, renames, removes and
/// compares authors, and follows undo by itself.
class AuthorPicker : public QWidget
{
public:
    /// `kind` is the id of what the page edits.
    AuthorPicker(Document &document, std::string kind);

    /// For a page that opens at another author than the edited one. It lasts until one is chosen.
    void showAuthor(const std::string &author);
    /// Called with the author who is shown from then on.
    std::function<void(const std::string &)> chosen;

private:
    void fillMenu(QMenu &menu);
    void change(const QString &editName, const std::function<Result<Knowledge>(const Knowledge &)> &edit);
    void follow();
    bool hasSource(const std::string &author) const;

    Document &m_document;
    std::string m_kind;
    std::string m_shown;
    std::string m_edited;
    QPushButton *m_button;
};

void switchAuthor(Document &document, const std::string &author);

/// One step of undo that adds the source and replaces none: see withSourceImported(). Gives a sentence on a
/// new author, if there is one.
QString importSource(Document &document, const QString &editName, const KnowledgeSource &source,
                     const Path &file);

} // namespace hunch
