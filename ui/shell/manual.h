#pragma once

class QWidget;

namespace hunch {

/// Opens the pages of the manual in a window of their own.
void showManual(QWidget *parent);

} // namespace hunch
