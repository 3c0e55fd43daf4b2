#pragma once

#include "core/cases/roles.h"
#include "core/cases/shaping/shaping.h"
#include "core/table/data_source.h"

#include <QString>

#include <functional>

class QWidget;

namespace hunch {

using ImportAccepted = std::function<void(const DataSource &, const Roles &, const Shaping &)>;

/// Opens a dialog that previews the files, lets the user override each guess and confirm the outcome, and
/// then calls `accepted`. It starts from the options and roles given, never shows the
/// rows on `sealedLines`, and deletes itself.
void openImportDialog(QWidget *parent, const DataSource &source, const Roles &roles, ImportAccepted accepted,
                      std::set<int> sealedLines = {}, const Shaping &shaping = {});

/// The same after asking for one file or several.
void chooseDataToImport(QWidget *parent, const ImportAccepted &accepted, const Roles &roles = {},
                        const Shaping &shaping = {});

/// The same for the clipboard's table. A project refers to a file, so on accepting the user is asked where to
/// save it.
void importPastedTable(QWidget *parent, const ImportAccepted &accepted, const Roles &roles = {},
                       const Shaping &shaping = {});

} // namespace hunch
