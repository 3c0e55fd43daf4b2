#pragma once

#include "core/cases/outcomes/survival/kaplan_meier.h"
#include "core/figure/figure.h"
#include "core/figure/table.h"

namespace hunch {

// Pictures of outcomes that are numbers or times. None tells a single case's.

/// The Kaplan–Meier curve, or the number's histogram.
Figure outcomeFigure(const Cases &cases);
/// The numbers at risk, or the number's spread.
Table outcomeTable(const Cases &cases);

struct FollowedGroup {
    std::string name;
    Hue hue = Hue::Blue;
    std::vector<FollowUp> cases;
};

/// From time 0, and from none to all free of the event. The series' times are in the unit of the follow-up.
Figure survivalFigure(std::string title, std::vector<Series> series, const Schema &schema);
Figure kaplanMeierFigure(std::string title, const std::vector<FollowedGroup> &groups, const Schema &schema);
/// A row a group, at the ticks of that figure.
Table atRiskTable(const std::vector<FollowedGroup> &groups, const Schema &schema);

} // namespace hunch
