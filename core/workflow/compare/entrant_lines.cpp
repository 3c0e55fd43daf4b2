#include "core/workflow/compare/entrant_lines.h"

#include "core/cases/outcomes/survival/survival_outcome.h"

namespace hunch {

std::vector<int> drawnEntrants(const Comparison &comparison)
{
    std::vector<int> drawn;
    for (int entrant = 0; entrant < std::ssize(comparison.entrants); ++entrant) {
        if (comparison.hasResults(entrant) && comparison.entrants[entrant].kind != EntrantKind::Majority)
            drawn.push_back(entrant);
    }
    return drawn;
}

Series entrantLine(const EntrantLabel &label, const std::string &note)
{
    return {.name = note.empty() ? label.title : label.title + " (" + note + ")",
            .hue = label.hue,
            .dashed = label.dashed,
            .stem = label.title};
}

Axis shareAxis(std::string label)
{
    return {.label = std::move(label), .percent = true, .minimum = 0, .maximum = 1};
}

Series guideLine(double from, double to, double slope)
{
    return {.hue = Hue::Grey, .dashed = true, .x = {from, to}, .y = {slope * from, slope * to}};
}

std::string titleWithPositiveClass(std::string_view title, const Comparison &comparison)
{
    const Schema &schema = comparison.scored.schema();
    return titleWithPositiveClass(title, schema.kind, schema.classLabels[schema.positive]);
}

std::string titleWithPositiveClass(std::string_view title, const Outcome &kind,
                                   const std::string &positiveClass)
{
    if (const auto *survival = kind.as<SurvivalOutcome>())
        return fmt::format("{} at {}", title, survival->spanInWords(survival->horizon));
    return fmt::format("{}, positive class: {}", title, positiveClass);
}

void thinLine(Series &line)
{
    constexpr double leastStep = 0.003;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < line.x.size(); ++i) {
        const bool isEnd = i == 0 || i + 1 == line.x.size();
        if (isEnd || std::hypot(line.x[i] - line.x[kept - 1], line.y[i] - line.y[kept - 1]) >= leastStep) {
            line.x[kept] = line.x[i];
            line.y[kept++] = line.y[i];
        }
    }
    line.x.resize(kept);
    line.y.resize(kept);
}

} // namespace hunch
