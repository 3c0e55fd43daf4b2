#pragma once

#include "core/base/hue.h"

#include <QColor>
#include <QFont>

namespace hunch {

/// Colours by role. Widgets that paint themselves read them in paintEvent(), so a change of theme needs
/// nothing more.
struct Theme {
    bool dark = false;
    QColor page;
    QColor card;
    QColor border;
    /// Grid lines and rules between rows.
    QColor hairline;
    /// The empty part of a slider or bar.
    QColor track;
    QColor text;
    QColor muted;
    QColor accent;
    QColor onAccent;
    /// Behind what is selected.
    QColor selection;
    QColor goodFill;
    QColor goodBorder;
    QColor warning;
    QColor warningFill;
    QColor warningBorder;
    QColor danger;

    QColor hue(Hue hue) const;
};

const Theme &lightTheme();
const Theme &darkTheme();
/// The one in use.
const Theme &theme();
/// Styles the whole application; every widget gets a QEvent::PaletteChange.
void applyTheme(bool dark);

/// The application's typeface at a size in pixels.
QFont uiFont(int pixels = 13, QFont::Weight weight = QFont::Normal);

namespace spacing {
inline constexpr int tight = 6;
inline constexpr int gap = 12;
inline constexpr int page = 20;
} // namespace spacing

} // namespace hunch
