#include "core/base/text.h"
#include "core/knowledge/importances/effects.h"
#include "core/knowledge/importances/importance_list.h"
#include "core/project/knowledge_edits.h"
#include "core/workflow/knowledge/importance_preview.h"
#include "ui/controls/dialogs.h"
#include "ui/controls/positive_question.h"
#include "ui/pages/author_picker.h"
#include "ui/pages/further_files.h"
#include "ui/pages/importance/effect_dialog.h"
#include "ui/pages/importance/feature_card.h"
#include "ui/pages/importance/live_preview.h"
#include "ui/pages/importance/sequence_strip.h"
#include "ui/pages/importance/slider_table.h"
#include "ui/pages/page.h"

#include <QLineEdit>
#include <QMenu>

namespace hunch {

namespace {

struct ImportedImportances {
    Importances importances;
    Notices notices;
};

class ImportancePage : public Page
{
public:
    explicit ImportancePage(Document &document)
        : Page(document, tr("How much does each feature matter?"),
               tr("Only the differences between features count.")),
          m_rows(new ImportanceRows(document, this)),
          m_filter(described(new QLineEdit, tr("Filter features"),
                             tr("Show only the features whose names hold this text"))),
          m_table(new SliderTable(*m_rows)),
          m_strip(new SequenceStrip(*m_rows)),
          m_stripCard(new Card(tr("Paint along the sequence"))),
          m_preview(new LivePreview(document)),
          m_feature(new FeatureCard(document, *m_rows))
    {
        buildToolbar();
        body()->addWidget(makePositiveQuestion(document));
        buildBody();
        connect(m_filter, &QLineEdit::textChanged, m_table, &SliderTable::setFilter);
        connect(m_table, &SliderTable::currentRowChanged, this, [this] {
            m_strip->setCurrentRow(m_table->currentRow());
            m_feature->setRow(m_table->currentRow());
        });
        connect(m_table, &SliderTable::noteWanted, m_feature, &FeatureCard::askForNote);
        connect(m_feature, &FeatureCard::rowWanted, this, &ImportancePage::choose);
        connect(m_strip, &SequenceStrip::rowChosen, this, &ImportancePage::choose);
    }

    /// The item is a feature's name.
    void reveal(const QString &item) override
    {
        if (const auto row = m_rows->rowOf(item.toStdString())) {
            choose(*row);
            m_table->setFocus();
        }
    }

private:
    void buildToolbar()
    {
        m_filter->setPlaceholderText(m_filter->accessibleName());
        m_filter->setFixedWidth(150);
        toolbar()->addWidget(new AuthorPicker(document(), "importances"));
        toolbar()->addWidget(m_filter);
        toolbar()->addWidget(
            makeMenuButton(tr("Set selected to"),
                           tr("Select rows with Shift or Ctrl, or all with Ctrl+A, and set them at once"),
                           [this](QMenu &menu) { fillSetMenu(menu); }));
        toolbar()->addWidget(makeButton(
            tr("Import from rules"), tr("Rank the features by how many rules mention them"), [this] {
                importFrom(ImportanceSource::Rules, [](const Study &study, Notices &, const Task &) {
                    return importancesOfRules(study);
                });
            }));
        toolbar()->addWidget(makeButton(
            tr("Import from network"),
            tr("Rank the features by how much the network says that they tell about the outcome"), [this] {
                importFrom(ImportanceSource::Network, [](const Study &study, Notices &, const Task &task) {
                    return importancesOfNetwork(study, task);
                });
            }));
        toolbar()->addWidget(
            makeButton(tr("Import list…"), tr("Add a table of importances or effects; yours stay"), [this] {
                askFileToOpen(this, tr("Import importances"), dataFileFilter(),
                              [this](const Path &file) { importList(file); });
            }));
        toolbar()->addWidget(
            makeButton(tr("Export list…"), tr("Save every importance, effect and note as a table"), [this] {
                askFileToSave(this, tr("Export importances"), tr("CSV (*.csv);;Excel (*.xlsx)"),
                              "importances.csv", [this](const Path &file) { exportList(file); });
            }));
    }

    void buildBody()
    {
        m_stripCard->header()->addWidget(makeLabel(tr("Drag across the bars"), TextStyle::Muted));
        m_stripCard->body()->addWidget(m_strip);
        auto *sliders = new Card;
        sliders->body()->addWidget(m_table);
        m_suggest = makeButton(
            tr("Show what the cases suggest"),
            tr("Mark how much each feature alone tells about the outcome. Copying that flatters every score, "
               "so the report says that you looked."),
            [this] { findSuggestions(); }, ButtonStyle::Link);
        m_suggest->setCheckable(true);
        m_share = makeButton(
            {}, tr("Say how common you expect the outcome to be"), [this] { askForShare(this, document()); },
            ButtonStyle::Link);
        QHBoxLayout *links = makeRow({m_share});
        links->addStretch();
        links->addWidget(m_suggest);
        sliders->body()->addLayout(links);
        QVBoxLayout *left = makeColumn({m_stripCard});
        left->addWidget(sliders, 1);
        QVBoxLayout *right = makeColumn();
        right->addWidget(m_preview, 1);
        right->addWidget(m_feature);
        // The columns keep their widths whatever the texts say, so that a slider stays under the mouse.
        for (QWidget *widget : std::initializer_list<QWidget *>{m_preview, m_feature})
            widget->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        QHBoxLayout *row = makeRow();
        row->addLayout(left, 7);
        row->addLayout(right, 5);
        body()->addLayout(row, 1);
    }

    void fillSetMenu(QMenu &menu)
    {
        const std::vector<int> rows = m_table->chosenRows();
        if (rows.empty()) {
            menu.addAction(tr("Select some features first"))->setEnabled(false);
            return;
        }
        for (const ImportanceLevel &level : importanceLevels)
            menu.addAction(toQt(level.word), this,
                           [this, rows, level] { m_rows->setValues(rows, level.value); });
        menu.addAction(tr("The default"), this, [this, rows] { m_rows->forget(rows); });
        if (m_table->isColumnHidden(ImportanceRows::Effect))
            return;
        menu.addSeparator();
        for (const auto &[text, direction] : {std::pair(tr("Higher raises"), Direction::Raises),
                                              {tr("Higher lowers"), Direction::Lowers},
                                              {tr("No direction"), Direction::Unknown}})
            menu.addAction(text, this,
                           [this, rows, stated = direction] { m_rows->setDirections(rows, stated); });
    }

    void refresh() override
    {
        if (!showIfCases())
            return;
        m_rows->refresh();
        m_stripCard->setVisible(m_strip->hasPositions());
        const std::optional<double> share = document().project().knowledge.edited<Importances>()->share;
        m_share->setText(share ? tr("Expected share: %1").arg(toQt(formatNumber(100 * *share)) + '%')
                               : tr("Expected share…"));
        m_share->setVisible(share || checkShare(0.5, m_rows->schema()));
        m_preview->refresh();
        m_feature->present();
        if (std::exchange(m_suggestedFrom, document().study().data) != document().study().data)
            findSuggestions();
    }

    void findSuggestions()
    {
        m_suggest->setText(m_suggest->isChecked() ? tr("Hide what the cases suggest")
                                                  : tr("Show what the cases suggest"));
        if (!m_suggest->isChecked()) {
            document().jobs().abandon("importance/suggestions");
            return m_rows->setSuggestions({});
        }
        document().results()->changeRecord([](Record &record) { record.suggestionsSeen = true; });
        document().jobs().start(
            {"importance/suggestions"}, this,
            [study = document().study()](const Job &) -> Result<std::vector<double>> {
                return importancesThatCasesSuggest(study);
            },
            [this](const Result<std::vector<double>> &found) {
                m_rows->setSuggestions(found.value_or(std::vector<double>()));
            });
    }

    void choose(int row)
    {
        const QString title = m_rows->index(row, ImportanceRows::Name).data().toString();
        if (!title.contains(m_filter->text().trimmed(), Qt::CaseInsensitive))
            m_filter->clear();
        m_table->choose(row);
    }

    using ImportanceReader = std::function<Result<Importances>(const Study &, Notices &, const Task &)>;

    void importFrom(ImportanceSource source, const ImportanceReader &read, const Path &list = {})
    {
        document().jobs().start(
            {"importance/import", tr("Importing importances")}, this,
            [study = document().study(), read](const Job &job) -> Result<ImportedImportances> {
                ImportedImportances imported;
                HUNCH_TRY(imported.importances, read(study, imported.notices, job.task));
                return imported;
            },
            [this, source, list](const Result<ImportedImportances> &imported) {
                if (!imported)
                    return document().complain(imported.error());
                QString whose;
                if (source == ImportanceSource::List)
                    whose = importSource(document(), tr("import importances"),
                                         KnowledgeSource(imported->importances), list);
                else
                    document().edit(tr("import importances"), [&](Project project) {
                        return withImportancesImported(std::move(project), imported->importances, source);
                    });
                document().say(tr("Set %1.%2 %3")
                                   .arg(toQt(counted(std::ssize(imported->importances), "importance")), whose,
                                        toQt(joinList(imported->notices, " "))));
            });
    }

    void importList(const Path &file)
    {
        askHowToRead(this, {tr("Use this list"), {{{file}}, {.asWritten = {everyColumn}}}},
                     [this, file](const ReadOptions &options, const auto &) {
                         importFrom(
                             ImportanceSource::List,
                             [file, options](const Study &study, Notices &notices, const Task &) {
                                 return readImportanceList(file, study.schema(), notices, options);
                             },
                             file);
                     });
    }

    void exportList(const Path &file)
    {
        const auto write = [study = document().study(), file](const Task &) {
            return writeTable(
                file, importancesAsTable(*study.project.knowledge.edited<Importances>(), study.schema()));
        };
        document().writeInBackground(tr("Exporting importances"), file, write,
                                     tr("Exported the importances to %1").arg(pathToQt(file.filename())));
    }

    ImportanceRows *m_rows;
    QLineEdit *m_filter;
    SliderTable *m_table;
    SequenceStrip *m_strip;
    Card *m_stripCard;
    LivePreview *m_preview;
    FeatureCard *m_feature;
    QPushButton *m_suggest = nullptr;
    QPushButton *m_share = nullptr;
    std::shared_ptr<const StudyData> m_suggestedFrom;
};

} // namespace

PageEntry importancePage()
{
    return {"importance",
            Page::tr("Importance"),
            Page::tr("What you know"),
            Page::tr("Say how much each feature matters, and see what that is worth"),
            [](Document &document) { return new ImportancePage(document); },
            [](const Study &study) {
                const auto set = std::ranges::count_if(
                    *study.project.knowledge.edited<Importances>(), [](const auto &entry) {
                        return entry.second.source != ImportanceSource::Default ||
                               entry.second.direction != Direction::Unknown;
                    });
                return set > 0 ? Page::tr("%1 set").arg(set) : QString();
            }};
}

} // namespace hunch
