#pragma once

#include "core/figure/figure.h"

class QWidget;

namespace hunch {

class Document;

/// Size, resolution, font, title and style, beside a preview of the file that they give.
void openExportDialog(Document &document, QWidget *parent, const Figure &figure);

} // namespace hunch
