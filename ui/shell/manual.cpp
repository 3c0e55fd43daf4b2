#include "ui/shell/manual.h"

#include "core/base/files.h"
#include "ui/controls/widgets.h"
#include "ui/document/qt_text.h"
#include "ui/shell/installed_files.h"
#include "ui/theme/theme.h"

#include <QListWidget>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace hunch {
namespace {

/// Shows screenshots no wider than the text.
class ManualReader : public QTextBrowser
{
public:
    QVariant loadResource(int type, const QUrl &name) override
    {
        constexpr int pictureWidth = 700;
        QVariant resource = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource)
            return resource;
        QImage picture =
            QImage::fromData(resource.toByteArray())
                .scaledToWidth(int(pictureWidth * devicePixelRatioF()), Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatioF());
        return picture;
    }
};

/// Markdown as Qt sets it is cramped.
void spaceOutManualPage(QTextDocument &page)
{
    QTextCursor cursor(&page);
    cursor.beginEditBlock();
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        cursor.setPosition(block.position());
        QTextBlockFormat format = block.blockFormat();
        const bool isParagraph = !block.textList() && !cursor.currentTable() &&
                                 !format.hasProperty(QTextFormat::BlockCodeLanguage);
        format.setTopMargin(format.headingLevel() > 0 ? 18 : format.topMargin());
        format.setBottomMargin(format.headingLevel() > 0 ? 6 : isParagraph ? 10 : format.bottomMargin());
        cursor.setBlockFormat(format);
    }
    for (QTextFrame *frame : page.rootFrame()->childFrames()) {
        if (auto *table = qobject_cast<QTextTable *>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderBrush(theme().border);
            format.setCellPadding(5);
            table->setFormat(format);
        }
    }
    cursor.endEditBlock();
}

} // namespace

void showManual(QWidget *parent)
{
    auto *dialog = new FormDialog(parent, QObject::tr("Manual"));
    auto *contents =
        described(new QListWidget, QObject::tr("Contents"), QObject::tr("The pages of the manual"));
    contents->setFixedWidth(230);
    contents->setSpacing(3);
    auto *reader = new ManualReader;
    reader->setAccessibleName(QObject::tr("Manual page"));
    reader->setOpenExternalLinks(true);
    reader->setFont(uiFont(14));
    reader->document()->setDocumentMargin(spacing::page);

    // The manual's own table of contents gives the pages and their order.
    const QString index = toQt(readText(manualFolder() / "README.md").value_or(""));
    for (const auto &link : QRegularExpression(R"(\[([^\]]+)\]\(([\w-]+\.md)\))").globalMatch(index))
        (new QListWidgetItem(link.captured(1), contents))->setData(Qt::UserRole, link.captured(2));
    QObject::connect(contents, &QListWidget::currentItemChanged, reader,
                     [reader](const QListWidgetItem *item) {
                         reader->setSource(QUrl::fromLocalFile(pathToQt(manualFolder()) + "/" +
                                                               item->data(Qt::UserRole).toString()));
                     });
    QObject::connect(reader, &QTextBrowser::sourceChanged, reader,
                     [reader] { spaceOutManualPage(*reader->document()); });
    contents->setCurrentRow(0);

    dialog->setLayout(makeRow({contents, reader}));
    dialog->layout()->setContentsMargins(spacing::gap, spacing::gap, spacing::gap, spacing::gap);
    dialog->resize(QSize(1040, 680).boundedTo(parent->size()));
    dialog->show();
}

} // namespace hunch
