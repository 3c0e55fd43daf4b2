#pragma once

#include "ui/controls/widgets.h"

namespace hunch {

class NetworkSession;

/// Chooses between the network as stated and with the cases, and adopts the latter.
class CasesSwitch : public QWidget
{
public:
    explicit CasesSwitch(NetworkSession &session);
};

} // namespace hunch
