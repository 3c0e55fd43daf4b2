#pragma once

#include "core/cases/schema.h"

class QString;
class QWidget;

namespace hunch {

/// Every kind of condition, with an example.
QWidget *makeRuleGuide();

/// For an empty editor, in the project's own names.
QString exampleRules(const Schema &schema);

} // namespace hunch
