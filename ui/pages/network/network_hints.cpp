#include "ui/pages/network/network_hints.h"

#include "ui/document/qt_text.h"
#include "ui/theme/theme.h"

namespace hunch {

QString NetworkHint::text() const
{
    return toQt(disagreement.claim + " " + disagreement.evidence);
}

std::vector<NetworkHint> hintsInNetwork(const HintWatcher &watcher, const Project &project)
{
    std::vector<NetworkHint> hints;
    if (!watcher.disagreements())
        return hints;
    const Network &network = *project.knowledge.edited<Network>();
    for (const Disagreement &found : openHints(*watcher.disagreements(), project, "network")) {
        const std::optional<int> node = network.findNode(found.item);
        const std::optional<int> parent = network.findNode(found.parent);
        if (node && parent)
            hints.push_back({.disagreement = found, .node = *node, .arc = Arc{*parent, *node}});
        else if (node && found.row >= 0 && found.row < network.nodes[*node].rowCount())
            hints.push_back({.disagreement = found, .node = *node, .row = found.row});
    }
    return hints;
}

NetworkHintBox::NetworkHintBox(HintWatcher &watcher, QWidget *parent)
    : QFrame(parent),
      m_watcher(watcher),
      m_text(makeLabel()),
      m_accept(makeButton(
          tr("Accept"), {}, [this] { m_watcher.accept(Disagreement(m_shown)); }, ButtonStyle::Link))
{
    setProperty("look", "warning");
    m_text->setFont(uiFont(12));
    QVBoxLayout *answers =
        makeColumn({m_accept, makeButton(
                                  tr("Keep mine"), tr("Keep what you stated, and hide this hint"),
                                  [this] { m_watcher.dismiss(Disagreement(m_shown)); }, ButtonStyle::Link)});
    answers->setSpacing(0);
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(9, 4, 4, 4);
    row->addWidget(m_text, 1);
    row->addLayout(answers);
    hide();
}

void NetworkHintBox::showHint(const NetworkHint *hint)
{
    setVisible(hint != nullptr);
    if (!hint)
        return;
    m_shown = hint->disagreement;
    m_text->setText(hint->text());
    m_accept->setEnabled(m_watcher.isCurrent());
    m_accept->setToolTip(asTyped(toQt(m_shown.remedy) + tr(". It is marked as taken from the cases.")));
}

} // namespace hunch
