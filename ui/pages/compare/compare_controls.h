#pragma once

#include <QString>

class QMenu;
class QWidget;

namespace hunch {

class Document;
struct Study;

// Each edits the project's settings through the document, and follows undo by itself.

/// Ticks for every learner and its plain twin, their settings, and a way to compare several values of one.
QWidget *makeLearnerPicker(Document &document);

/// The columns that join as scores to beat.
QWidget *makeScoresPanel(Document &document);
/// Dialogs open over `window`.
void listTestFileActions(QMenu &menu, Document &document, QWidget *window);

/// How the cases are split, and what ranks the learners.
QWidget *makeProtocolPanel(Document &document);
/// "10 folds × 5 repeats".
QString protocolButtonText(const Study &study);

QWidget *makeThresholdSlider(Document &document);
QWidget *makeSubgroupBox(Document &document);

} // namespace hunch
