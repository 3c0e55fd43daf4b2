#pragma once

#include <string>

class QComboBox;

namespace hunch {

struct Study;

/// Adds the learners that serve the outcome, and shows `chosen`, which may have settings of its own.
void listOutcomeLearners(QComboBox &box, const Study &study, const std::string &chosen);

} // namespace hunch
