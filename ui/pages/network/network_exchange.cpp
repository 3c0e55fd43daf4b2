#include "ui/pages/network/network_exchange.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/bayesnet/editing/placing.h"
#include "core/bayesnet/network_files.h"
#include "core/bayesnet/sampling.h"
#include "ui/controls/dialogs.h"
#include "ui/export/export_actions.h"
#include "ui/export/export_dialog.h"
#include "ui/pages/author_picker.h"
#include "ui/pages/further_files.h"
#include "ui/pages/network/network_session.h"

#include <QMenu>

namespace hunch {

namespace {

/// Cases times nodes, which keeps the file under about a gigabyte.
constexpr long mostSampledValues = 100'000'000;

struct ImportedNetwork {
    Network network;
    Notices notices;
    /// The file has decisions or utilities too.
    bool isPart = false;
};

QString patternsOf(const NetworkFileType &type)
{
    return "*." + toQt(joinList(type.endings, " *."));
}

void exportNetworkAs(NetworkSession &session, QWidget *parent, const NetworkFileType &type,
                     const ExchangeListener &told)
{
    const auto write = [&session, told, format = type.format](const Path &file) {
        session.document().jobs().start(
            {"export " + pathToQt(file), QObject::tr("Exporting")}, &session,
            [file, format, asked = session.askedStudy()](const Job &job) -> Result<Notices> {
                HUNCH_TRY(const Study study, asked(job.task));
                Notices notices;
                HUNCH_TRY(const std::string text,
                          networkText(*study.project.knowledge.edited<Network>(), format, notices));
                HUNCH_CHECK(writeFile(file, text));
                return notices;
            },
            [&session, told, file](const Result<Notices> &notices) {
                if (notices)
                    told(QObject::tr("Exported to %1.").arg(pathToQt(file)), *notices);
                else
                    session.document().complain(notices.error());
            });
    };
    askFileToSave(parent, QObject::tr("Export the network"), toQt(type.title) + " (" + patternsOf(type) + ")",
                  "network." + toQt(type.endings.front()), write);
}

void exportSampledCases(NetworkSession &session, QWidget *parent)
{
    const auto askWhere = [&session, parent](const QString &text) {
        const long most = mostSampledValues / std::max(session.network().nodeCount(), 10);
        const long count = parseWholeNumber(text.toStdString(), 1, most).value_or(0);
        if (count == 0)
            return session.document().complain(
                {fmt::format("Give the number of cases in digits, from 1 to {}.", most)});
        askFileToSave(parent, QObject::tr("Save sampled cases"), "CSV (*.csv);;Excel (*.xlsx)",
                      "sampled-cases.csv", [&session, count](const Path &file) {
                          exportInBackground(session.document(), file,
                                             [=, network = session.viewedNetwork(),
                                              seed = session.document().project().seed](const Task &) {
                                                 return writeTable(
                                                     file, sampledCasesTable(*network, int(count), seed));
                                             });
                      });
    };
    askText(parent, QObject::tr("Sample cases"),
            QObject::tr("How many cases should be drawn? The findings play no part."), "1000", askWhere);
}

void exportPicture(NetworkSession &session, QWidget *parent)
{
    session.document().jobs().start(
        {"network/picture", QObject::tr("Drawing the network")}, &session,
        [asked = session.askedStudy(), question = session.question()](const Job &job) -> Result<Figure> {
            HUNCH_TRY(const Study study, asked(job.task));
            return networkFigure(study, question, job.task);
        },
        [&session, parent](const Result<Figure> &figure) {
            if (figure)
                openExportDialog(session.document(), parent->window(), *figure);
            else
                session.document().complain(figure.error());
        });
}

void takeImported(NetworkSession &session, const ExchangeListener &told, const Path &file,
                  const ImportedNetwork &imported)
{
    const QString whose = importSource(session.document(), QObject::tr("import network"),
                                       KnowledgeSource(imported.network), file);
    session.follow();
    session.clearFindings();
    emit session.laidOut();
    told(QObject::tr("Read %1 from %2.")
                 .arg(toQt(counted(imported.network.nodeCount(), "node")), pathToQt(file.filename())) +
             whose,
         imported.notices);
}

void importNetworkFile(NetworkSession &session, QWidget *parent, const ExchangeListener &told,
                       const Path &file, const std::string &encoding)
{
    session.document().jobs().start(
        {"network/import", QObject::tr("Reading the network")}, &session,
        [file, encoding](const Job &job) -> Result<ImportedNetwork> {
            ImportedNetwork imported;
            Result<Network> network = readNetwork(file, imported.notices, encoding);
            imported.isPart = !network;
            if (imported.isPart) {
                imported.notices.clear();
                network = readNetwork(file, imported.notices, encoding, true);
            }
            HUNCH_TRY(imported.network, std::move(network).and_then(placed));
            HUNCH_CHECK(job.task.proceed());
            return imported;
        },
        [&session, parent, told, file, encoding](const Result<ImportedNetwork> &imported) {
            if (!imported)
                return askEncodingOrComplain(parent, session.document(), file, encoding, imported.error(),
                                             [&session, parent, told, file](const std::string &other) {
                                                 importNetworkFile(session, parent, told, file, other);
                                             });
            if (!imported->isPart)
                return takeImported(session, told, file, *imported);
            askQuestion(parent,
                        QObject::tr("Hunch has no decision or utility nodes. Import the chance nodes?"),
                        toQt(joinList(imported->notices, " ")),
                        {{QObject::tr("Import the chance nodes"),
                          [=, &session] { takeImported(session, told, file, *imported); }}});
        });
}

} // namespace

void importNetwork(NetworkSession &session, QWidget *parent, const ExchangeListener &told)
{
    QStringList patterns;
    for (const NetworkFileType &type : networkFileTypes()) {
        if (type.readable)
            patterns << patternsOf(type);
    }
    const auto read = [&session, parent, told](const Path &file) {
        importNetworkFile(session, parent, told, file, {});
    };
    askFileToOpen(parent, QObject::tr("Import a network"),
                  QObject::tr("Networks (%1);;All files (*)").arg(patterns.join(' ')), read);
}

void fillExportMenu(QMenu &menu, NetworkSession &session, QWidget *parent, const ExchangeListener &told)
{
    for (const NetworkFileType &type : networkFileTypes()) {
        menu.addAction(toQt(type.title) + "…", parent,
                       [=, &session] { exportNetworkAs(session, parent, type, told); });
    }
    menu.addSeparator();
    menu.addAction(QObject::tr("Sampled cases as CSV…"), parent,
                   [=, &session] { exportSampledCases(session, parent); });
    menu.addAction(QObject::tr("Picture…"), parent, [=, &session] { exportPicture(session, parent); });
    addReportAction(menu, session.document(),
                    questionRecipe("network", session.network(), session.question()));
}

} // namespace hunch
