#pragma once

class QWidget;

namespace hunch {

class Document;

/// Hands the project's model on as a calculator, a workbook, a nomogram or a score card, or says what
/// choosing an equation would cost. It follows the document by itself while it is visible, and is best given
/// a whole tab.
QWidget *makeHandOnCard(Document &document);

} // namespace hunch
