#pragma once

class QComboBox;
class QString;
class QWidget;

namespace hunch {

class Document;

// Each control edits the project, and follows it by itself.

/// Lists the inputs after `first`, which has no data.
QComboBox *makeInputBox(Document &document, const QString &name, const QString &tip, const QString &first);
QWidget *makeModelLearnerBox(Document &document);
QWidget *makeRivalBox(Document &document);
QWidget *makeHorizonField(Document &document);
/// An input, with its reference value or the units of its effect.
QWidget *makeReferenceChooser(Document &document);
QWidget *makeExternalCohortButton(Document &document);
/// The settings of the sample size that bear on the outcome.
QWidget *makeSampleSizeFields(Document &document);

} // namespace hunch
