#pragma once

class QWidget;

namespace hunch {

class Document;

/// A banner that asks for the positive class, and shows only while the knowledge waits for the answer.
QWidget *makePositiveQuestion(Document &document);

} // namespace hunch
