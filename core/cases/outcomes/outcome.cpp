#include "core/cases/outcomes/outcome.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/cases/outcomes/classes/class_outcome.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"

namespace hunch {
namespace {

const std::vector<Outcome> &outcomeKinds()
{
    static const std::vector<Outcome> kinds{
        Outcome(std::make_shared<ClassOutcome>()),
        Outcome(std::make_shared<NumberOutcome>()),
        Outcome(std::make_shared<SurvivalOutcome>()),
    };
    return kinds;
}

} // namespace

Outcome::Outcome() : Outcome(outcomeKinds().front()) {}

Result<Outcome> Outcome::named(const std::string &id)
{
    const auto kind = std::ranges::find(outcomeKinds(), id, [](const Outcome &each) { return each->id; });
    if (kind == outcomeKinds().end())
        return fail("Hunch knows no kind of outcome called \"{}\".", id);
    return *kind;
}

Result<Outcome> Outcome::savedIn(const Json &object)
{
    HUNCH_TRY(const Outcome kind, named(object.value("outcomeKind", Outcome()->id)));
    return kind->load(object);
}

void Outcome::addTo(Json &object) const
{
    if (m_kind->id != Outcome()->id)
        object["outcomeKind"] = m_kind->id;
    m_kind->save(object);
}

std::string Outcome::text() const
{
    Json saved;
    addTo(saved);
    return saved.is_null() ? "" : saved.dump(-1, ' ', false, Json::error_handler_t::replace);
}

bool Outcome::offers(const std::string &view) const
{
    const auto lists = [&](const Outcome &kind) { return std::ranges::count(kind->views, view) > 0; };
    return lists(*this) || std::ranges::none_of(outcomeKinds(), lists);
}

std::vector<std::string> measureNames()
{
    std::vector<std::string> names;
    for (const Outcome &kind : outcomeKinds()) {
        for (const Measure measure : kind->measures) {
            if (measure->ranks)
                names.emplace_back(measure->name);
        }
    }
    return names;
}

std::string OutcomeKind::answerInWords(const Schema &schema) const
{
    return "Risk of " + schema.classLabels[schema.positive];
}

std::string OutcomeKind::casesInWords(const Cases &cases) const
{
    std::vector<std::string> parts;
    for (const int count : cases.classCounts())
        parts.push_back(fmt::format("{}: {}", cases.schema().classLabels[parts.size()], count));
    return joinList(parts);
}

OutcomeKind::AnswerColumns OutcomeKind::singleAnswerColumns(const std::string &name,
                                                            const Predictions &predictions)
{
    const auto columnOf = [](const std::vector<double> &values) {
        return [&values](int row) { return values.empty() ? undefined : values[row]; };
    };
    return {{name, columnOf(predictions.values)},
            {"low", columnOf(predictions.low)},
            {"high", columnOf(predictions.high)}};
}

Measure OutcomeKind::measureNamed(std::string_view name) const
{
    const auto found =
        std::ranges::find_if(measures, [&](Measure each) { return each->name == name || each->key == name; });
    return found == measures.end() ? usual : *found;
}

} // namespace hunch
