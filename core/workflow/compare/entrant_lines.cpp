#include "core/workflow/compare/entrant_lines.h"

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

std::string titleWithPositiveClass(std::string_view title, const Comparison &comparison)
{
    const Schema &schema = comparison.scored.schema();
    return fmt::format("{}, positive class: {}", title, schema.classLabels[schema.positive]);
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
