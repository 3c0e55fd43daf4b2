#include "ui/theme/theme.h"

#include <QApplication>
#include <QDir>
#include <QFile>
#include <QFontDatabase>
#include <QPalette>
#include <QStyleFactory>

#include <array>

namespace hunch {
namespace {

bool darkInUse = false;

QPalette paletteOf(const Theme &colours)
{
    QPalette palette(colours.card, colours.page);
    palette.setColor(QPalette::Base, colours.card);
    palette.setColor(QPalette::AlternateBase, colours.page);
    palette.setColor(QPalette::ToolTipBase, colours.card);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.muted);
    }
    palette.setColor(QPalette::PlaceholderText, colours.muted);
    palette.setColor(QPalette::Highlight, colours.accent);
    palette.setColor(QPalette::HighlightedText, colours.onAccent);
    palette.setColor(QPalette::Link, colours.accent);
    palette.setColor(QPalette::Mid, colours.border);
    return palette;
}

QString styleSheetOf(const Theme &colours)
{
    QFile file(":/hunch/style.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::initializer_list<std::pair<const char *, QColor>> roles = {
        {"@page", colours.page},
        {"@card", colours.card},
        {"@border", colours.border},
        {"@hairline", colours.hairline},
        {"@track", colours.track},
        {"@text", colours.text},
        {"@muted", colours.muted},
        {"@accent", colours.accent},
        {"@onAccent", colours.onAccent},
        {"@selection", colours.selection},
        {"@goodFill", colours.goodFill},
        {"@goodBorder", colours.goodBorder},
        {"@warningFill", colours.warningFill},
        {"@warningBorder", colours.warningBorder}};
    for (const auto &[role, colour] : roles)
        sheet.replace(role, colour.name());
    return sheet;
}

} // namespace

QColor Theme::hue(Hue hue) const
{
    // Okabe and Ito's. Yellow is darkened to show on white, and the deep ones lightened to show on dark.
    static constexpr std::array<QRgb, 9> onLight = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00,
                                                    0x56b4e9, 0xb0a51a, 0x1c2128, 0x7a838f};
    static constexpr std::array<QRgb, 9> onDark = {0x3d9fe0, 0xf07d28, 0x21bd92, 0xdb8fba, 0xf0b429,
                                                   0x94d2f5, 0xf0e442, 0xe6e9ee, 0x949dab};
    return QColor::fromRgb((dark ? onDark : onLight)[std::size_t(hue)]);
}

const Theme &lightTheme()
{
    static const Theme light{.dark = false,
                             .page = 0xf4f5f7,
                             .card = 0xffffff,
                             .border = 0xd5d9df,
                             .hairline = 0xeceef1,
                             .track = 0xe1e4e9,
                             .text = 0x1c2128,
                             .muted = 0x5c6573,
                             .accent = 0x0072b2,
                             .onAccent = 0xffffff,
                             .selection = 0xe2eff8,
                             .goodFill = 0xe6f5ef,
                             .goodBorder = 0xb4decf,
                             .warning = 0xb44f00,
                             .warningFill = 0xfdf0e6,
                             .warningBorder = 0xf0cdb0,
                             .danger = 0xb3261e};
    return light;
}

const Theme &darkTheme()
{
    static const Theme dark{.dark = true,
                            .page = 0x15181d,
                            .card = 0x1e2229,
                            .border = 0x39404b,
                            .hairline = 0x2b3039,
                            .track = 0x39404b,
                            .text = 0xe6e9ee,
                            .muted = 0x9ba4b2,
                            .accent = 0x56b0ec,
                            .onAccent = 0x0c1620,
                            .selection = 0x1f3547,
                            .goodFill = 0x17302a,
                            .goodBorder = 0x275446,
                            .warning = 0xf59a52,
                            .warningFill = 0x38281b,
                            .warningBorder = 0x65422a,
                            .danger = 0xf28b82};
    return dark;
}

const Theme &theme()
{
    return darkInUse ? darkTheme() : lightTheme();
}

void applyTheme(bool dark)
{
    darkInUse = dark;
    const bool isFirst = qApp->styleSheet().isEmpty();
    if (isFirst) {
        for (const QFileInfo &font : QDir(":/hunch/fonts").entryInfoList())
            QFontDatabase::addApplicationFont(font.filePath());
        QApplication::setStyle(QStyleFactory::create("Fusion"));
    }
    QApplication::setPalette(paletteOf(theme()));
    qApp->setStyleSheet(styleSheetOf(theme()));
    // Last, since a new style brings back the system's fonts for menus and lists.
    if (isFirst)
        QApplication::setFont(uiFont());
}

QFont uiFont(int pixels, QFont::Weight weight)
{
    QFont font("Inter");
    font.setStyleHint(QFont::SansSerif);
    font.setPixelSize(pixels);
    font.setWeight(weight);
    return font;
}

} // namespace hunch
