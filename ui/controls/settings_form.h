#pragma once

#include "core/base/settings.h"

#include <QWidget>

class QPushButton;

namespace hunch {

class Document;

/// One setting of the project as a control. It edits through the document and follows undo by itself.
QWidget *makeSettingControl(Document &document, const std::string &group, const Parameter &parameter);

/// The same after its title, for a toolbar.
QWidget *makeLabelledSetting(Document &document, const std::string &group, const Parameter &parameter);

/// A labelled control for each parameter, with the expert ones behind "More settings".
QWidget *makeSettingsForm(Document &document, const std::string &group, const Parameters &parameters);

/// A button that drops down a panel, made afresh by `make` each time.
QPushButton *makePanelButton(const QString &text, const QString &tip, const std::function<QWidget *()> &make);

} // namespace hunch
