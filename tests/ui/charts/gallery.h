#pragma once

#include "core/figure/figure.h"

namespace hunch::test {

inline const std::string markupName = "<b>größe</b> & age<30";
inline const std::string chineseName = "年龄";

/// Three named lines with bands, on a logarithmic axis.
Figure curvesExample();
Figure cloudExample(int points);
/// One figure of each kind.
std::vector<Figure> gallery();

} // namespace hunch::test
