#include "tests/window_support/pdf_text.h"

#include "ui/document/qt_text.h"

#include <QProcess>

#include <stdexcept>

namespace hunch::test {

std::string textOfPdf(const Path &file)
{
    QProcess reader;
    reader.start("pdftotext", {"-enc", "UTF-8", pathToQt(file), "-"});
    if (!reader.waitForFinished() || reader.exitCode() != 0)
        throw std::runtime_error("pdftotext (of poppler-utils) could not read " + file.string());
    return reader.readAllStandardOutput().toStdString();
}

} // namespace hunch::test
