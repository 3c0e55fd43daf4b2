#pragma once

#include "core/bayesnet/editing/counts.h"

class QWidget;

namespace hunch {

class NetworkSession;

// Each opens a dialog and returns; the edit is made when the user accepts.

/// "Most likely 60%, surely between 45% and 75%".
void askForRange(NetworkSession &session, QWidget *parent, const RowChoice &choice, int state);
void askForConfidence(NetworkSession &session, QWidget *parent, const RowChoice &choice);
/// Of all the rows whose file stated none.
void askForMissingConfidence(NetworkSession &session, QWidget *parent);
/// Without a choice, for the whole network.
void askToScaleConfidence(NetworkSession &session, QWidget *parent, const std::optional<RowChoice> &choice);
/// `added` runs once the nodes are there.
void askForColumns(NetworkSession &session, QWidget *parent, NodePosition centre,
                   const std::function<void()> &added);

} // namespace hunch
