#pragma once

#include "core/base/path.h"
#include "core/knowledge/knowledge.h"

#include <QString>

class QWidget;

namespace hunch {

class Document;

/// For an editor's toolbar: whose knowledge the editors show. It switches, adds, renames, removes and
/// compares authors, and follows undo by itself.
QWidget *makeAuthorPicker(Document &document);

void switchAuthor(Document &document, const std::string &author);

/// One step of undo that adds the source and replaces none: see withSourceImported(). Gives a sentence on a
/// new author, if there is one.
QString importSource(Document &document, const QString &editName, const KnowledgeSource &source,
                     const Path &file);

} // namespace hunch
