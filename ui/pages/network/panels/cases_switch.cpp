#include "ui/pages/network/panels/cases_switch.h"

#include "ui/pages/network/network_session.h"

namespace hunch {

CasesSwitch::CasesSwitch(NetworkSession &session)
{
    const auto makeChoice = [&](const QString &text, const QString &tip, bool withCases) {
        QPushButton *button =
            makeButton(text, tip, [&session, withCases] { session.askWithCases(withCases); });
        button->setCheckable(true);
        return button;
    };
    QPushButton *stated = makeChoice(tr("As stated"), tr("The network as you entered it"), false);
    QPushButton *updated =
        makeChoice(tr("With the cases"),
                   tr("The open cases added to its counts: for findings, tables and Export"), true);
    QPushButton *adopt = makeButton(
        tr("Adopt"), tr("Make these counts your own, marked as taken from the cases"),
        [&session] { session.adoptCases(); }, ButtonStyle::Link);
    setLayout(makeRow({stated, updated, adopt}));
    layout()->setSpacing(4);
    connect(&session, &NetworkSession::changed, this, [=, this, &session] {
        setVisible(session.document().study().hasCases() && session.node() >= 0);
        stated->setChecked(!session.question().withCases);
        updated->setChecked(session.question().withCases);
        adopt->setVisible(session.question().withCases);
    });
}

} // namespace hunch
