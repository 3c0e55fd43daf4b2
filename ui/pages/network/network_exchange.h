#pragma once

#include "core/base/result.h"

#include <QString>

#include <functional>

class QMenu;
class QWidget;

namespace hunch {

class NetworkSession;

/// Hears what a file could not hold or what was assumed in reading it, after a sentence on what was done.
using ExchangeListener = std::function<void(const QString &done, const Notices &notices)>;

/// Asks for a file, and replaces the network with it in one undoable step.
void importNetwork(NetworkSession &session, QWidget *parent, const ExchangeListener &told);

/// An item for each format, for the picture and for sampled cases.
void fillExportMenu(QMenu &menu, NetworkSession &session, QWidget *parent, const ExchangeListener &told);

} // namespace hunch
