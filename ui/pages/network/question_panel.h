#pragma once

#include "ui/pages/network/session_panel.h"

class QComboBox;

namespace hunch {

class FigureCard;

/// A figure about the outcome, given the findings. It is worked out only while it is in sight.
class QuestionPanel : public SessionPanel<QWidget>
{
public:
    enum class Kind { NextFinding, Sensitivity };

    QuestionPanel(NetworkSession &session, Kind kind);

private:
    void refresh() override;
    void showChoices();
    void ask();

    Kind m_kind;
    QComboBox *m_outcome;
    QComboBox *m_state;
    FigureCard *m_figure;
    Fingerprint m_asked;
    /// The node and row (or -1) of each bar, while the figure is current.
    std::vector<std::pair<int, int>> m_places;
};

} // namespace hunch
