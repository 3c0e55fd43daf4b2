#pragma once

#include "core/project/report_plan.h"
#include "ui/export/exhibit_files.h"

class QLabel;
class QMenu;
class QWidget;

namespace hunch {

class Document;

/// The style last chosen in the export dialog. Every export of a figure uses it.
PrintStyle &chosenPrintStyle();

/// Runs `write` as a job, and tells the user how it went.
void exportInBackground(Document &document, const Path &place, std::function<Result<>(const Task &)> write);

/// Asks where, and saves. `format` names the `type` of file, which is its ending.
void askToExport(Document &document, QWidget *parent, const Exhibit &exhibit, const QString &format,
                 const QString &type);
void copyFigure(Document &document, const Figure &figure);
/// With tabs between cells, for a spreadsheet.
void copyTable(Document &document, const Table &table);

/// "Add to report", or "Remove from report" once it is there. Nothing without a recipe.
void addReportAction(QMenu &menu, Document &document, const FigureRecipe &recipe);

/// For a card's heading, hidden at first.
QLabel *makeOutOfDateLabel();

} // namespace hunch
