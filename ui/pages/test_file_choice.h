#pragma once

class QWidget;

namespace hunch {

class Document;

/// Asks for the project's test file and how to read it. With `comparesOnIt`, it takes the place of the folds
/// on the Compare page.
void chooseTestFile(Document &document, QWidget *window, bool comparesOnIt);

} // namespace hunch
