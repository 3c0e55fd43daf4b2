#pragma once

class QWidget;

namespace hunch {

class Document;

// Each plays back what is typed in a sentence and a picture, and saves it as one step of undo.

/// The edited author's effects of one input.
void askForEffects(QWidget *parent, Document &document, int feature);

void askForShare(QWidget *parent, Document &document);

} // namespace hunch
