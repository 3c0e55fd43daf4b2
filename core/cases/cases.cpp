#include "core/cases/cases.h"

#include "core/base/lists.h"

namespace hunch {
namespace {

template <typename T>
std::vector<T> gatherRows(const std::vector<T> &items, std::span<const int> rows)
{
    std::vector<T> chosen(items.empty() ? 0 : rows.size());
    for (std::size_t i = 0; i < chosen.size(); ++i)
        chosen[i] = items[rows[i]];
    return chosen;
}

} // namespace

Cases::Cases() : Cases(std::make_shared<Schema>(), {}, {}) {}

Cases::Cases(std::shared_ptr<const Schema> schema, std::vector<Values> columns, Rows rows)
    : m_schema(std::move(schema))
{
    Columns shared;
    for (Values &values : columns)
        shared.push_back(std::make_shared<Values>(std::move(values)));
    m_given = m_columns = std::make_shared<Columns>(std::move(shared));
    if (rows.sourceRows.empty())
        rows.sourceRows = indicesBelow(rows.outcomes.size());
    m_rows = std::make_shared<Rows>(std::move(rows));
}

std::vector<int> Cases::classCounts() const
{
    return countsOfCodes(outcomes(), classCount());
}

Cases Cases::subset(std::span<const int> rows) const
{
    Columns columns(featureCount());
    Columns given(featureCount());
    for (int f = 0; f < featureCount(); ++f) {
        columns[f] = std::make_shared<Values>(gatherRows(*(*m_columns)[f], rows));
        const bool filled = (*m_given)[f] != (*m_columns)[f];
        given[f] = filled ? std::make_shared<Values>(gatherRows(*(*m_given)[f], rows)) : columns[f];
    }
    Cases chosen = *this;
    chosen.m_columns = std::make_shared<Columns>(std::move(columns));
    chosen.m_given = std::make_shared<Columns>(std::move(given));
    chosen.m_rows =
        std::make_shared<Rows>(Rows{gatherRows(outcomes(), rows), gatherRows(groups(), rows),
                                    gatherRows(sourceRows(), rows), gatherRows(m_rows->values, rows)});
    return chosen;
}

Cases Cases::withRows(Rows rows) const
{
    Cases changed = *this;
    changed.m_rows = std::make_shared<Rows>(std::move(rows));
    return changed;
}

Cases Cases::withGroups(std::vector<int> groups) const
{
    return withRows({outcomes(), std::move(groups), sourceRows(), m_rows->values});
}

Cases Cases::withSchema(Schema schema) const
{
    Cases changed = *this;
    changed.m_schema = std::make_shared<Schema>(std::move(schema));
    return changed;
}

Cases Cases::withBlanksFilled(std::vector<std::pair<int, Values>> replacements) const
{
    Columns columns = *m_columns;
    for (auto &[feature, values] : replacements)
        columns[feature] = std::make_shared<Values>(std::move(values));
    Cases filled = *this;
    filled.m_columns = std::make_shared<Columns>(std::move(columns));
    return filled;
}

Cases Cases::withColumns(std::vector<std::pair<int, Values>> replacements) const
{
    Cases changed = withBlanksFilled(std::move(replacements));
    Columns given = *m_given;
    for (int f = 0; f < featureCount(); ++f) {
        if ((*changed.m_columns)[f] != (*m_columns)[f])
            given[f] = (*changed.m_columns)[f];
    }
    changed.m_given = std::make_shared<Columns>(std::move(given));
    return changed;
}

Cases Cases::withBlanksForgotten() const
{
    Cases filled = *this;
    filled.m_given = m_columns;
    return filled;
}

Cases Cases::asGiven() const
{
    Cases given = *this;
    given.m_columns = m_given;
    return given;
}

Cases Cases::withFeatures(const std::vector<Feature> &features, std::vector<Values> columns) const
{
    Schema schema = *m_schema;
    schema.features.insert(schema.features.end(), features.begin(), features.end());
    Columns filled = *m_columns;
    Columns given = *m_given;
    for (Values &values : columns)
        given.push_back(filled.emplace_back(std::make_shared<Values>(std::move(values))));
    Cases wider = withSchema(std::move(schema));
    wider.m_columns = std::make_shared<Columns>(std::move(filled));
    wider.m_given = std::make_shared<Columns>(std::move(given));
    return wider;
}

Fingerprint Cases::fingerprint() const
{
    Fingerprint print;
    for (int f = 0; f < featureCount(); ++f) {
        const Feature &feature = m_schema->features[f];
        print.add(feature.name).add(feature.kind).add(feature.values).add(*(*m_columns)[f]);
        if (feature.ordered)
            print.add(feature.ordered);
    }
    print.add(m_schema->outcome).add(m_schema->classes).add(m_schema->classLabels).add(m_schema->positive);
    print.add(m_schema->hidesSmallGroups);
    if (const std::string kind = m_schema->kind.text(); !kind.empty())
        print.add(kind).add(m_rows->values);
    return print.add(outcomes()).add(groups()).add(sourceRows());
}

} // namespace hunch
