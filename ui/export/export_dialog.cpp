#include "ui/export/export_dialog.h"

#include "ui/controls/widgets.h"
#include "ui/document/document.h"
#include "ui/export/export_actions.h"
#include "ui/theme/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>

namespace hunch {
namespace {

constexpr QSize exportPreviewSize{540, 400};

class ExportDialog : public FormDialog
{
public:
    ExportDialog(Document &document, QWidget *parent, Figure figure)
        : FormDialog(parent, "Export figure"), m_document(document), m_figure(std::move(figure))
    {
        connect(&document, &QObject::destroyed, this, &QDialog::reject);
        m_preview->setAccessibleName("Preview");
        m_preview->setAlignment(Qt::AlignCenter);
        m_preview->setFixedSize(exportPreviewSize + QSize(24, 24));
        m_preview->setStyleSheet("QLabel { border-radius: 8px; background: " + theme().track.name() + "; }");

        QVBoxLayout *side = makeColumn();
        side->addLayout(makeForm());
        side->addWidget(m_summary);
        side->addStretch();
        side->addLayout(makeButtons());
        auto *columns = new QHBoxLayout(this);
        columns->setContentsMargins(spacing::page, spacing::page, spacing::page, spacing::page);
        columns->setSpacing(spacing::page);
        columns->addWidget(m_preview);
        columns->addLayout(side);
        for (QAbstractSpinBox *box : findChildren<QAbstractSpinBox *>())
            box->setKeyboardTracking(false);
        listen();
        refresh();
    }

private:
    QFormLayout *makeForm()
    {
        auto *form = new QFormLayout;
        form->setVerticalSpacing(8);
        const auto add = [&](const QString &name, QWidget *control, const QString &tip) {
            form->addRow(name, described(control, name, tip));
        };
        m_format->addItem("PDF: vectors, for journals", "pdf");
        m_format->addItem("SVG: vectors, for editing", "svg");
        m_format->addItem("PNG: pixels, for documents", "png");
        m_format->addItem("TIFF: pixels, for journals", "tiff");
        for (const PrintPreset &preset : printPresets())
            m_preset->addItem(toQt(preset.title));
        m_preset->addItem("Your own size");
        m_unit->addItems({"mm", "inches"});
        m_resolution->setRange(printResolutionRange.first, printResolutionRange.second);
        m_resolution->setSuffix(" dpi");
        m_font->setRange(printFontRange.first, printFontRange.second);
        m_font->setDecimals(1);
        m_font->setSuffix(" pt");
        m_title->setText(toQt(m_figure.title));
        m_title->setCursorPosition(0);
        add("Format", m_format, "PDF and SVG stay sharp at any size, and their text is real text");
        add("Size", m_preset, "The usual widths of a journal's columns");
        add("Unit", m_unit, "The unit of the width and height");
        add("Width", m_width, "The width on paper");
        add("Height", m_height, "The height on paper");
        add("Resolution", m_resolution,
            "Dots per inch of a PNG, a TIFF or a copy. Journals ask for 300 to 600");
        add("Font size", m_font, "The size of the labels on paper. Journals ask for 7 or 8 points");
        add("Title", m_title, "Shown above the figure");
        form->addRow(
            "", described(m_withTitle, "Show the title", "Journals usually want the title in the caption"));
        form->addRow(
            "", described(m_greyscale, "Greyscale", "Tells lines and points apart by dashes and shapes"));
        return form;
    }

    QHBoxLayout *makeButtons()
    {
        QPushButton *save = makeButton(
            "Save…", "Choose where to save the figure",
            [this] {
                accept();
                const QString type = m_format->currentData().toString();
                askToExport(m_document, parentWidget(), m_figure, type.toUpper(), type);
            },
            ButtonStyle::Primary);
        QHBoxLayout *row = makeRow({makeButton("Copy", "Copy the picture to the clipboard",
                                               [this] { copyFigure(m_document, m_figure); })});
        row->addStretch();
        row->addWidget(makeButton("Close", "Close without saving", [this] { reject(); }));
        row->addWidget(save);
        return row;
    }

    template <typename Control, typename Signal, typename Change>
    void whenChanged(Control *control, Signal signal, Change change)
    {
        connect(control, signal, this, [this, change] {
            if (!m_refreshing) {
                change();
                refresh();
            }
        });
    }

    void listen()
    {
        whenChanged(m_preset, &QComboBox::currentIndexChanged, [this] {
            if (const auto index = std::size_t(m_preset->currentIndex()); index < printPresets().size()) {
                m_style.millimetres = printPresets()[index].millimetres;
                m_style.fontPoints = printPresets()[index].fontPoints;
            }
        });
        whenChanged(m_format, &QComboBox::currentIndexChanged, [] {});
        whenChanged(m_unit, &QComboBox::currentIndexChanged, [] {});
        whenChanged(m_width, &QDoubleSpinBox::valueChanged,
                    [this] { m_style.millimetres.setWidth(m_width->value() * unit()); });
        whenChanged(m_height, &QDoubleSpinBox::valueChanged,
                    [this] { m_style.millimetres.setHeight(m_height->value() * unit()); });
        whenChanged(m_resolution, &QSpinBox::valueChanged,
                    [this] { m_style.dotsPerInch = m_resolution->value(); });
        whenChanged(m_font, &QDoubleSpinBox::valueChanged, [this] { m_style.fontPoints = m_font->value(); });
        whenChanged(m_title, &QLineEdit::textChanged,
                    [this] { m_figure.title = m_title->text().toStdString(); });
        whenChanged(m_withTitle, &QCheckBox::toggled,
                    [this] { m_style.withTitle = m_withTitle->isChecked(); });
        whenChanged(m_greyscale, &QCheckBox::toggled,
                    [this] { m_style.greyscale = m_greyscale->isChecked(); });
    }

    /// In millimetres.
    double unit() const { return m_unit->currentIndex() == 0 ? 1 : millimetresPerInch; }

    void refresh()
    {
        m_refreshing = true;
        const auto preset = std::ranges::find(printPresets(), m_style.millimetres, &PrintPreset::millimetres);
        m_preset->setCurrentIndex(int(preset - printPresets().begin()));
        for (QDoubleSpinBox *box : {m_width, m_height}) {
            box->setDecimals(unit() == 1 ? 0 : 2);
            box->setSingleStep(unit() == 1 ? 5 : 0.25);
            box->setSuffix(unit() == 1 ? " mm" : " in");
            box->setRange(printSizeRange.first / unit(), printSizeRange.second / unit());
        }
        m_width->setValue(m_style.millimetres.width() / unit());
        m_height->setValue(m_style.millimetres.height() / unit());
        m_resolution->setValue(m_style.dotsPerInch);
        m_font->setValue(m_style.fontPoints);
        m_withTitle->setChecked(m_style.withTitle);
        m_title->setEnabled(m_style.withTitle);
        m_greyscale->setChecked(m_style.greyscale);
        describeSize(m_style.millimetres);
        m_refreshing = false;
        drawPreview();
    }

    /// A diagram may need more than was asked for.
    void describeSize(QSizeF millimetres)
    {
        const QSize pixels = (millimetres * m_style.dotsPerInch / millimetresPerInch).toSize();
        QString text = m_format->currentData() == "png" || m_format->currentData() == "tiff"
                           ? QString("%1 × %2 pixels.").arg(pixels.width()).arg(pixels.height())
                           : "Sharp at any size, with real text.";
        if (const QSize whole = millimetres.toSize(); whole != m_style.millimetres.toSize())
            text += QString(" At this font size it needs %1 × %2 mm.").arg(whole.width()).arg(whole.height());
        m_summary->setText(text);
    }

    void drawPreview()
    {
        using Preview = std::pair<QImage, QSizeF>;
        const double ratio = devicePixelRatio();
        m_document.jobs().start(
            {"export preview"}, this,
            [figure = m_figure, style = m_style, ratio](const Job &job) -> Result<Preview> {
                HUNCH_TRY(const Drawing drawing, Drawing::of(figure, style, job.task));
                const QSizeF size = drawing.millimetres();
                const double width = size.scaled(exportPreviewSize, Qt::KeepAspectRatio).width();
                return Preview(drawing.image(ratio * width * millimetresPerInch / size.width()), size);
            },
            [this, ratio](Result<Preview> preview) {
                if (!preview)
                    return m_summary->setText(toQt(preview.error().message));
                preview->first.setDevicePixelRatio(ratio);
                m_preview->setPixmap(QPixmap::fromImage(preview->first));
                describeSize(preview->second);
            });
    }

    Document &m_document;
    Figure m_figure;
    PrintStyle &m_style = chosenPrintStyle();
    bool m_refreshing = false;
    QLabel *m_preview = new QLabel;
    QLabel *m_summary = makeLabel({}, TextStyle::Muted);
    QComboBox *m_format = new QComboBox;
    QComboBox *m_preset = new QComboBox;
    QComboBox *m_unit = new QComboBox;
    QDoubleSpinBox *m_width = new QDoubleSpinBox;
    QDoubleSpinBox *m_height = new QDoubleSpinBox;
    QSpinBox *m_resolution = new QSpinBox;
    QDoubleSpinBox *m_font = new QDoubleSpinBox;
    QLineEdit *m_title = new QLineEdit;
    QCheckBox *m_withTitle = new QCheckBox("Show the title");
    QCheckBox *m_greyscale = new QCheckBox("Greyscale");
};

} // namespace

void openExportDialog(Document &document, QWidget *parent, const Figure &figure)
{
    (new ExportDialog(document, parent, figure))->open();
}

} // namespace hunch
