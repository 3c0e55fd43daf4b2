#include "ui/export/export_actions.h"

#include "core/figure/table_text.h"
#include "ui/controls/dialogs.h"
#include "ui/controls/widgets.h"
#include "ui/document/document.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace hunch {

PrintStyle &chosenPrintStyle()
{
    static PrintStyle style;
    return style;
}

void exportInBackground(Document &document, const Path &place, std::function<Result<>(const Task &)> write)
{
    document.writeInBackground("Exporting", place, std::move(write), "Exported to " + pathToQt(place));
}

void askToExport(Document &document, QWidget *parent, const Exhibit &exhibit, const QString &format,
                 const QString &type)
{
    const auto save = [&document, exhibit](const Path &file) {
        exportInBackground(document, file, [=, style = chosenPrintStyle()](const Task &task) {
            const auto *figure = std::get_if<Figure>(&exhibit);
            return figure ? writeFigureFile(file, *figure, style, task)
                          : writeTableFile(file, std::get<Table>(exhibit));
        });
    };
    askFileToSave(parent, std::holds_alternative<Figure>(exhibit) ? "Export figure" : "Export table",
                  QString("%1 (*.%2)").arg(format, type), fileStemOf(titleOf(exhibit)) + '.' + type, save);
}

void copyFigure(Document &document, const Figure &figure)
{
    document.jobs().start(
        {"copy figure", "Copying"}, &document,
        [figure, style = chosenPrintStyle()](const Job &job) -> Result<QImage> {
            HUNCH_TRY(const Drawing drawing, Drawing::of(figure, style, job.task));
            return drawing.image();
        },
        [&document](const Result<QImage> &image) {
            if (!image)
                return document.complain(image.error());
            QGuiApplication::clipboard()->setImage(*image);
            document.say("The figure is on the clipboard.");
        });
}

void copyTable(Document &document, const Table &table)
{
    QGuiApplication::clipboard()->setText(toQt(csvText(spreadsheetOf(table), '\t')));
    document.say("The numbers are on the clipboard.");
}

void addReportAction(QMenu &menu, Document &document, const FigureRecipe &recipe)
{
    if (recipe.id.empty())
        return;
    const bool present = std::ranges::count(document.project().report.figures, recipe) > 0;
    const QString text = present ? "Remove from report" : "Add to report";
    menu.addSeparator();
    menu.addAction(text, [&document, recipe, present, text] {
        document.edit(text.toLower(), [&](Project project) {
            std::erase(project.report.figures, recipe);
            if (!present)
                project.report.figures.push_back(recipe);
            return project;
        });
        document.say(present ? "Removed from the report." : "Added to the report.");
    });
}

QLabel *makeOutOfDateLabel()
{
    QLabel *label = described(makeLabel("Out of date", TextStyle::MutedLine), "Out of date",
                              "The data, knowledge or settings have changed since this was computed");
    label->hide();
    return label;
}

} // namespace hunch
