#pragma once

#include "ui/document/document.h"

#include <QAbstractTableModel>

#include <span>

namespace hunch {

/// The project's importances, a row a feature, then those that no feature binds. Every view of the page
/// reads and edits through it.
class ImportanceRows : public QAbstractTableModel
{
public:
    enum Column { Name, Slider, Value, Word, Effect, Source, Note, ColumnCount };
    static constexpr int sortRole = Qt::UserRole;

    ImportanceRows(Document &document, QObject *parent);

    /// Follows the document.
    void refresh();
    /// By feature, on the sliders' scale. Empty while they are not known.
    void setSuggestions(std::vector<double> suggestions);

    const Schema &schema() const { return m_data->all.schema(); }
    /// Null for a row that no feature binds.
    const Feature *feature(int row) const;
    const std::string &name(int row) const { return m_names[row]; }
    const Importance &importance(int row) const { return m_importances[row]; }
    std::optional<double> suggestion(int row) const;
    std::optional<int> rowOf(const std::string &name) const;
    /// "A higher CA125 raises the chance of “malignant”."
    QString directionInWords(int row) const;

    /// One undoable step. Those with one `gesture` are merged until endGesture().
    void change(const QString &name, std::span<const int> rows,
                const std::function<void(Importance &, int row)> &edit, const QString &gesture = {});
    void setValues(std::span<const int> rows, double value, const QString &gesture = {});
    /// Complains of anything but a number from 0 to 1.
    void setTypedValues(std::span<const int> rows, const QString &text);
    /// Back to the default. Directions, effects and notes stay, unless no feature binds them.
    void forget(std::span<const int> rows);
    /// Asks which value is meant, where that is not plain.
    void setDirections(std::span<const int> rows, Direction direction);
    void askForEffects(int row);
    void endGesture() { m_document.endMerge(); }

    int rowCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : int(m_names.size());
    }
    int columnCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : ColumnCount;
    }
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;

private:
    QString text(int row, Column column) const;
    QString tip(int row, Column column) const;
    void announceValues();
    void askForValue(int row, Direction direction);

    Document &m_document;
    std::shared_ptr<const StudyData> m_data;
    std::vector<std::string> m_names;
    std::vector<Importance> m_importances;
    std::vector<double> m_suggestions;
};

/// Whether the page offers it: not for a sequence's letters, or for more values than a question can hold.
bool canHaveDirection(const Feature &feature);

/// To the hundredth, within 0 … 1.
double roundedImportance(double value);

} // namespace hunch
