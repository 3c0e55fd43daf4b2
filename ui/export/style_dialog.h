#pragma once

#include "core/figure/figure.h"
#include "core/project/report_plan.h"

class QWidget;

namespace hunch {

class Document;

/// The series, axes and bands of a figure, beside a preview. `figure` is as it was made; the project keeps
/// the changes.
void openStyleDialog(Document &document, QWidget *parent, const Figure &figure, const FigureRecipe &recipe);

} // namespace hunch
