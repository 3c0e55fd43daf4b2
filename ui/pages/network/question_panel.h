#pragma once

#include "core/base/fingerprint.h"

#include <QWidget>

class QComboBox;

namespace hunch {

class FigureCard;
class NetworkSession;

/// A figure about the outcome, given the findings. It is worked out only while it is in sight.
class QuestionPanel : public QWidget
{
public:
    enum class Kind { NextFinding, Sensitivity };

    QuestionPanel(NetworkSession &session, Kind kind, QWidget *parent = nullptr);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void refresh();
    void showChoices();
    void ask();

    NetworkSession &m_session;
    Kind m_kind;
    QComboBox *m_outcome;
    QComboBox *m_state;
    FigureCard *m_figure;
    Fingerprint m_asked;
    /// The node and row (or -1) of each bar, while the figure is current.
    std::vector<std::pair<int, int>> m_places;
};

} // namespace hunch
