#pragma once

#include <QString>

class QWidget;

namespace hunch {

class Document;
struct Study;

// Each edits the project's settings through the document, and follows undo by itself.

/// Ticks for every learner and its plain twin, their settings, and a way to compare several values of one.
QWidget *makeLearnerPicker(Document &document);

/// How the cases are split, which scores join, and what ranks the learners. Dialogs open over `window`.
QWidget *makeProtocolPanel(Document &document, QWidget *window);
/// "10 folds × 5 repeats".
QString protocolButtonText(const Study &study);

QWidget *makeThresholdSlider(Document &document);
QWidget *makeSubgroupBox(Document &document);

} // namespace hunch
