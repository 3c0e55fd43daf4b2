#pragma once

#include "core/bayesnet/editing/arcs.h"
#include "ui/pages/network/session_panel.h"

class QComboBox;
class QListWidget;
class QTableWidget;

namespace hunch {

/// The arcs that the cases propose, and the constraints that they must obey.
class StructurePanel : public SessionPanel<QWidget>
{
public:
    explicit StructurePanel(NetworkSession &session);

private:
    using ArcEdit = std::function<Result<Network>(Network, Arc)>;

    QWidget *makeProposals();
    QWidget *makeConstraints();
    /// A button that makes the edit with the chosen proposal.
    QPushButton *makeAnswer(const QString &text, const QString &tip, const ArcEdit &edit);
    void refresh() override;
    void showConstraints();

    QPushButton *m_seek = nullptr;
    QTableWidget *m_proposals = nullptr;
    QList<QPushButton *> m_answers;
    QTableWidget *m_tiers = nullptr;
    QComboBox *m_from = nullptr;
    QComboBox *m_to = nullptr;
    QListWidget *m_constraints = nullptr;
};

} // namespace hunch
