#include "ui/pages/network/node_finder.h"

#include "ui/controls/widgets.h"
#include "ui/document/qt_text.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QShortcut>
#include <QStringListModel>

namespace hunch {

NodeFinder::NodeFinder(QWidget *page) : m_names(new QStringListModel(this))
{
    described(this, tr("Find a node"), tr("Type part of a node's name (Ctrl+F)"));
    setPlaceholderText(tr("Find a node"));
    setFixedWidth(150);
    auto *choices = new QCompleter(m_names, this);
    choices->setCaseSensitivity(Qt::CaseInsensitive);
    choices->setFilterMode(Qt::MatchContains);
    setCompleter(choices);
    // Queued, since the list gives the focus back to this field as it closes.
    connect(choices, qOverload<const QString &>(&QCompleter::activated), this, &NodeFinder::findNode,
            Qt::QueuedConnection);
    connect(
        this, &QLineEdit::returnPressed, this, [this] { findNode(text().trimmed()); }, Qt::QueuedConnection);
    connect(new QShortcut(QKeySequence::Find, page), &QShortcut::activated, this, [this] {
        setFocus();
        selectAll();
    });
}

void NodeFinder::setNames(const std::vector<std::string> &names)
{
    if (const QStringList texts = toQtList(names); texts != m_names->stringList())
        m_names->setStringList(texts);
}

void NodeFinder::findNode(const QString &part)
{
    completer()->popup()->hide();
    const QStringList names = m_names->stringList();
    auto match = std::ranges::find_if(
        names, [&](const QString &name) { return name.compare(part, Qt::CaseInsensitive) == 0; });
    if (match == names.end())
        match = std::ranges::find_if(
            names, [&](const QString &name) { return name.contains(part, Qt::CaseInsensitive); });
    if (match == names.end())
        emit missed(tr("No node has \"%1\" in its name").arg(part));
    else
        emit found(int(match - names.begin()));
}

} // namespace hunch
