#include "ui/shell/start_page.h"

#include "core/project/project_file.h"
#include "ui/controls/widgets.h"
#include "ui/document/qt_text.h"
#include "ui/shell/installed_files.h"
#include "ui/shell/recent_projects.h"
#include "ui/theme/theme.h"

#include <QDir>
#include <QLocale>

namespace hunch {
namespace {

QString firstSentence(const QString &text)
{
    return text.section('\n', 0, 0).section(". ", 0, 0, QString::SectionIncludeTrailingSep).trimmed();
}

QWidget *makeBeginCard(const StartActions &actions)
{
    auto *card = new Card(QObject::tr("Start from your own cases"));
    card->body()->addWidget(
        makeLabel(QObject::tr("Drop a file anywhere on this window: a spreadsheet, CSV, SPSS, Stata, SAS or "
                              "FASTA file with a row or a "
                              "sequence for each case. Hunch reads it where it is, and never changes it."),
                  TextStyle::Muted));
    QHBoxLayout *row =
        makeRow({makeButton(QObject::tr("New from data…"), QObject::tr("Choose a file of cases"),
                            actions.newFromData, ButtonStyle::Primary),
                 makeButton(QObject::tr("Paste a table"),
                            QObject::tr("Use the table that you copied from a spreadsheet"),
                            actions.newFromClipboard),
                 makeButton(QObject::tr("Draw a network first"),
                            QObject::tr("Start with no cases, and add them later"), actions.newFromNothing),
                 makeButton(QObject::tr("Open a project…"), QObject::tr("Open a .hunch file"),
                            actions.chooseProject)});
    row->setSpacing(spacing::tight);
    row->addStretch();
    card->body()->addSpacing(4);
    card->body()->addLayout(row);
    return card;
}

QWidget *makeRecoveryOffer(const Recoverable &work, const StartActions &actions)
{
    auto *offer = new Banner;
    offer->say(Tone::Warning, QObject::tr("Hunch closed before your work was saved."),
               QObject::tr("There is a copy of %1 from %2.")
                   .arg(work.origin.empty() ? QObject::tr("a new project") : pathToQt(work.origin.filename()),
                        QLocale().toString(work.when, QLocale::ShortFormat)));
    offer->actionRow()->addWidget(makeButton(QObject::tr("Recover"),
                                             QObject::tr("Open the copy, to look at or to save"),
                                             [work, actions] { actions.recover(work); }));
    offer->actionRow()->addWidget(
        makeButton(QObject::tr("Discard"), QObject::tr("Delete the copy for good"), [work, offer] {
            discardRecoverable(work);
            offer->clear();
        }));
    return offer;
}

QWidget *makeRecentCard(const std::vector<Path> &files, const StartActions &actions)
{
    auto *card = new Card(QObject::tr("Recent projects"));
    card->body()->setSpacing(2);
    for (const Path &file : files) {
        QLabel *folder = makeLabel(pathToQt(file.parent_path()), TextStyle::MutedLine);
        folder->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        QHBoxLayout *row = makeRow({makeButton(
            pathToQt(file.stem()), pathToQt(file), [file, actions] { actions.open(file); },
            ButtonStyle::Link)});
        row->addWidget(folder, 1);
        card->body()->addLayout(row);
    }
    return card;
}

QWidget *makeSampleTile(const Path &file, const Project &project, const StartActions &actions)
{
    QPushButton *tile = makeButton({}, toQt(project.about), [file, actions] { actions.open(file); });
    tile->setProperty("look", "tile");
    tile->setAccessibleName(QObject::tr("Sample %1").arg(pathToQt(file.stem())));
    tile->setFixedHeight(96);
    QLabel *title = makeLabel(toQt(project.title), TextStyle::Heading);
    title->setWordWrap(true);
    QLabel *about = makeLabel(firstSentence(toQt(project.about)), TextStyle::Muted);
    about->setAlignment(Qt::AlignTop);
    auto *column = new QVBoxLayout(tile);
    column->setContentsMargins(14, 10, 14, 4);
    column->setSpacing(4);
    column->addWidget(title);
    column->addWidget(about, 1);
    return tile;
}

QLayout *makeSampleGrid(const StartActions &actions)
{
    constexpr int across = 3;
    auto *grid = new QGridLayout;
    grid->setSpacing(spacing::gap);
    for (const QFileInfo &sample : QDir(pathToQt(samplesFolder())).entryInfoList({"*.hunch"}, QDir::Files)) {
        const Path file = toPath(sample.filePath());
        if (const auto read = readProject(file))
            grid->addWidget(makeSampleTile(file, read->project, actions), grid->count() / across,
                            grid->count() % across);
    }
    for (int column = 0; column < across; ++column)
        grid->setColumnStretch(column, 1);
    return grid;
}

} // namespace

StartPage::StartPage(const StartActions &actions, QWidget *parent) : QScrollArea(parent)
{
    QLabel *name = makeLabel("Hunch", TextStyle::Question);
    name->setFont(uiFont(30, QFont::Bold));
    QLabel *promise =
        makeLabel(tr("Learn from few cases and what you already know. Bring your cases, say what you "
                     "know, and leave with a validated model and its report."),
                  TextStyle::Muted);
    promise->setFont(uiFont(15));

    auto *middle = new QWidget;
    middle->setMaximumWidth(1080);
    QVBoxLayout *column = makeColumn({name, promise});
    middle->setLayout(column);
    for (const Recoverable &work : recoverableWork())
        column->addWidget(makeRecoveryOffer(work, actions));
    column->addWidget(makeBeginCard(actions));
    if (const std::vector<Path> recent = recentProjects(); !recent.empty())
        column->addWidget(makeRecentCard(recent, actions));
    column->addSpacing(spacing::tight);
    column->addWidget(makeLabel(tr("Or try a sample"), TextStyle::Heading));
    column->addLayout(makeSampleGrid(actions));
    column->addStretch();

    auto *canvas = new QWidget;
    canvas->setProperty("look", "clear");
    auto *row = new QHBoxLayout(canvas);
    row->setContentsMargins(spacing::page, 24, spacing::page, spacing::page);
    row->addStretch(1);
    row->addWidget(middle, 100);
    row->addStretch(1);
    setWidget(canvas);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
}

} // namespace hunch
