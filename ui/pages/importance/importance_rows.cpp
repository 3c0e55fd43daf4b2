#include "ui/pages/importance/importance_rows.h"

#include "core/base/text.h"
#include "core/knowledge/importances/effect_words.h"
#include "core/knowledge/importances/effects.h"
#include "core/project/knowledge_edits.h"
#include "ui/controls/dialogs.h"
#include "ui/pages/importance/effect_dialog.h"
#include "ui/theme/theme.h"

#include <QWidget>

namespace hunch {

bool canHaveDirection(const Feature &feature)
{
    constexpr std::size_t mostAnswers = 6;
    return hasOneAxis(feature) || feature.ordered || (!feature.place && feature.values.size() <= mostAnswers);
}

double roundedImportance(double value)
{
    return std::round(100 * std::clamp(value, 0.0, 1.0)) / 100;
}

ImportanceRows::ImportanceRows(Document &document, QObject *parent)
    : QAbstractTableModel(parent), m_document(document), m_data(document.study().data)
{
}

void ImportanceRows::refresh()
{
    const Study &study = m_document.study();
    const Importances &stated = *study.project.knowledge.edited<Importances>();
    std::vector<std::string> names = study.schema().featureNames();
    std::vector<Importance> importances = importancesByFeature(stated, study.schema());
    for (const std::string &name : unboundImportances(stated, study.schema())) {
        names.push_back(name);
        importances.push_back(stated.at(name));
    }
    const bool sameRows = m_data == study.data && names == m_names;
    if (!sameRows)
        beginResetModel();
    if (m_data != study.data)
        m_suggestions.clear();
    m_data = study.data;
    m_names = std::move(names);
    m_importances = std::move(importances);
    if (sameRows)
        announceValues();
    else
        endResetModel();
}

void ImportanceRows::announceValues()
{
    if (rowCount() > 0)
        emit dataChanged(index(0, Slider), index(rowCount() - 1, Note));
}

void ImportanceRows::setSuggestions(std::vector<double> suggestions)
{
    m_suggestions = std::move(suggestions);
    announceValues();
}

const Feature *ImportanceRows::feature(int row) const
{
    return row < schema().featureCount() ? &schema().features[row] : nullptr;
}

std::optional<double> ImportanceRows::suggestion(int row) const
{
    return row < std::ssize(m_suggestions) && !std::isnan(m_suggestions[row])
               ? std::optional(m_suggestions[row])
               : std::nullopt;
}

std::optional<int> ImportanceRows::rowOf(const std::string &name) const
{
    return findName(m_names, name);
}

QString ImportanceRows::directionInWords(int row) const
{
    const Feature *shown = feature(row);
    const Importance &stated = m_importances[row];
    if (shown && !stated.effects.empty() && !stated.directionBeforeCases) {
        const auto bound = bindEffects(stated, row, schema());
        return toQt(bound ? effectsInWords(stated, row, schema(),
                                           m_document.project().knowledge.edited<Importances>()->share)
                          : bound.error().message);
    }
    if (!shown || (stated.direction == Direction::Unknown && !canHaveDirection(*shown)))
        return tr("It has too many values for a direction.");
    if (const Result<> usable = checkDirection(stated, *shown); !usable)
        return toQt(usable.error().message);
    const QString cause = toQt(directedSubject(stated, *shown));
    return (stated.direction == Direction::Unknown  ? tr("%1 may raise or lower %2: you have not said.")
            : stated.direction == Direction::Raises ? tr("%1 raises %2.")
                                                    : tr("%1 lowers %2."))
        .arg(cause, toQt(directedOutcome(schema())));
}

void ImportanceRows::change(const QString &name, std::span<const int> rows,
                            const std::function<void(Importance &, int)> &edit, const QString &gesture)
{
    Importances changed;
    for (const int row : rows)
        edit(changed[m_names[row]] = m_importances[row], row);
    m_document.edit(
        name, [&](Project project) { return withImportancesChanged(std::move(project), changed); }, gesture);
}

void ImportanceRows::setValues(std::span<const int> rows, double value, const QString &gesture)
{
    change(
        tr("set importance"), rows,
        [value](Importance &importance, int) {
            importance.setValue({roundedImportance(value), ImportanceSource::User});
        },
        gesture);
}

void ImportanceRows::setTypedValues(std::span<const int> rows, const QString &text)
{
    const auto value = parseTypedNumber(text.toStdString());
    if (value && !text.contains('%') && *value >= 0 && *value <= 1)
        setValues(rows, *value);
    else
        m_document.say(tr("An importance is a number from 0 to 1, so “%1” changed nothing.").arg(text));
}

void ImportanceRows::forget(std::span<const int> rows)
{
    change(tr("reset importance"), rows, [this](Importance &importance, int row) {
        importance.setValue({});
        if (!importance.effects.empty())
            importance.setEffects(importance.effects);
        if (!feature(row))
            importance = {};
    });
}

void ImportanceRows::setDirections(std::span<const int> rows, Direction direction)
{
    // An effect has its direction in it.
    if (rows.size() == 1 && !m_importances[rows[0]].effects.empty())
        return askForEffects(rows[0]);
    std::vector<int> open;
    change(tr("set direction"), rows, [&](Importance &importance, int row) {
        const Feature *shown = feature(row);
        if (!shown || !importance.effects.empty())
            return;
        if (direction == Direction::Unknown || !shown->isCategory()) {
            importance.directionOf.clear();
        } else if (const Result<int> value = directedValue(importance, *shown); !value) {
            if (canHaveDirection(*shown))
                open.push_back(row);
            return;
        } else if (!shown->ordered) {
            importance.directionOf = shown->values[*value];
        }
        importance.setDirection(direction);
    });
    if (open.size() == 1)
        askForValue(open[0], direction);
    else if (!open.empty())
        m_document.say(
            tr("%1 categories have no plain order. Set their directions one at a time.").arg(open.size()));
}

void ImportanceRows::askForEffects(int row)
{
    if (feature(row))
        hunch::askForEffects(qobject_cast<QWidget *>(QObject::parent()), m_document, row);
}

void ImportanceRows::askForValue(int row, Direction direction)
{
    std::vector<Answer> answers;
    for (const std::string &value : feature(row)->values)
        answers.push_back({toQt(value), [this, name = m_names[row], value, direction] {
                               if (const std::optional<int> now = rowOf(name))
                                   change(tr("set direction"), std::array{*now},
                                          [&](Importance &importance, int) {
                                              importance.setDirection(direction);
                                              importance.directionOf = value;
                                          });
                           }});
    askQuestion(qobject_cast<QWidget *>(QObject::parent()),
                (direction == Direction::Raises ? tr("Which value of %1 raises %2?")
                                                : tr("Which value of %1 lowers %2?"))
                    .arg(text(row, Name), toQt(directedOutcome(schema()))),
                tr("Its values have no plain order."), answers);
}

QString ImportanceRows::text(int row, Column column) const
{
    const Importance &shown = m_importances[row];
    switch (column) {
    case Name:
        return toQt(feature(row) ? titleOf(*feature(row)) : m_names[row]);
    case Value:
        return toQt(formatDecimals(shown.value, 2));
    case Word:
        return toQt(importanceWord(shown.value));
    case Effect:
        if (!shown.effects.empty() && !shown.directionBeforeCases)
            return toQt(effectsInBrief(shown));
        if (!feature(row) || shown.direction == Direction::Unknown)
            return feature(row) && canHaveDirection(*feature(row)) ? tr("not said") : QString();
        return (shown.direction == Direction::Raises ? tr("↑ %1raises") : tr("↓ %1lowers"))
            .arg(feature(row)->isCategory() ? toQt(directedWords(shown, *feature(row))) + ' ' : QString());
    case Source:
        return feature(row) ? toQt(shown.sourceText()) : tr("no input");
    case Note:
        return shown.note.empty() ? QString() : tr("note");
    default:
        return {};
    }
}

QString ImportanceRows::tip(int row, Column column) const
{
    const Importance &shown = m_importances[row];
    if (!feature(row))
        return tr("No input is called %1 now. Its importance is kept in case it returns; Delete forgets it.")
            .arg(text(row, Name));
    if (column == Name)
        return toQt(nameAndTitleOf(*feature(row)));
    if (column == Effect)
        return directionInWords(row) + tr(" Click, or press +, - or ?, to change it.");
    if (column == Source && shown.isFromCases())
        return tr("Taken from the cases. Previews and comparisons use what you had stated instead, so that "
                  "they stay honest.");
    if (column == Slider && suggestion(row))
        return tr("The cases suggest %1.").arg(toQt(formatDecimals(*suggestion(row), 2)));
    if (column == Value)
        return tr("Type a value from 0 to 1.");
    return column == Note ? toQt(shown.note) : text(row, column);
}

QVariant ImportanceRows::data(const QModelIndex &index, int role) const
{
    const int row = index.row();
    const auto column = Column(index.column());
    const Importance &shown = m_importances[row];
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return text(row, column);
    case Qt::AccessibleTextRole:
        return text(row, column == Slider ? Value : column);
    case Qt::ToolTipRole:
        return tip(row, column).isEmpty() ? QVariant() : asTyped(tip(row, column));
    case Qt::ForegroundRole:
        if (!feature(row))
            return theme().warning;
        return column >= Source || (column == Effect && shown.direction == Direction::Unknown) ? theme().muted
                                                                                               : QVariant();
    case sortRole:
        if (column >= Slider && column <= Word)
            return shown.value;
        // Positions sort along their sequence, not as words.
        return column == Name && feature(row) && feature(row)->place
                   ? QString("p%1").arg(row, 7, 10, QChar('0'))
                   : text(row, column);
    default:
        return {};
    }
}

QVariant ImportanceRows::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole)
        return QStringList{tr("Feature"), tr("Importance"), {}, {}, tr("Direction"), tr("Source"), {}}.at(
            section);
    if (orientation == Qt::Horizontal && role == Qt::ToolTipRole)
        return tr("Click to sort; a third click gives the order of the data again.");
    return {};
}

Qt::ItemFlags ImportanceRows::flags(const QModelIndex &index) const
{
    return QAbstractTableModel::flags(index) |
           (index.column() == Value ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

} // namespace hunch
