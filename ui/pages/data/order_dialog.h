#pragma once

class QWidget;

namespace hunch {

class Document;
struct Column;

/// Lets the user drag a column's values into their order, or take the order away. Either is one step of Undo.
void openOrderDialog(QWidget *parent, Document &document, const Column &column);

} // namespace hunch
