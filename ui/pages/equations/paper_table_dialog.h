#pragma once

#include "core/cases/schema.h"

#include <functional>

class QWidget;

namespace hunch {

/// Takes a pasted table, lets the user match its rows to columns, and gives the equation's text.
void askForPaperTable(QWidget *parent, std::shared_ptr<const Schema> schema,
                      std::function<void(const std::string &)> accepted);

} // namespace hunch
