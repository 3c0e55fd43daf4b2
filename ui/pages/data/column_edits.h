#pragma once

#include "core/workflow/data/data_overview.h"
#include "ui/pages/data/form_fields.h"
#include "ui/pages/data/outcome_form.h"

namespace hunch {

class Document;

// The Data page's edits, each one step of Undo. `columns` index the overview's table.

void editRoles(Document &document, const QString &name, const RolesChange &change);

std::vector<Choice> kindChoices();
void setColumnKind(Document &document, const DataOverview &overview, const std::vector<int> &columns,
                   const QString &kind);

/// "input", "ignored", "group" and "outcome".
std::vector<Choice> roleChoices();
Choice roleOfColumn(const DataOverview &overview, int column);
/// Only the first of `columns` becomes the outcome or the group.
void setColumnRole(Document &document, const DataOverview &overview, const std::vector<int> &columns,
                   const QString &role);

void setMissingCodes(Document &document, const DataOverview &overview, const std::vector<int> &columns,
                     const std::vector<std::string> &codes);
void setBlanksMeaningful(Document &document, const DataOverview &overview, const std::vector<int> &columns,
                         bool meaningful);

} // namespace hunch
