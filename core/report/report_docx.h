#pragma once

#include "core/base/result.h"
#include "core/figure/report.h"

namespace hunch {

struct ReportPicture {
    std::string png;
    double widthMillimetres = 0;
    double heightMillimetres = 0;
};

/// A Word file on A4, with named styles and real tables. It takes a picture for each figure, in order.
Result<std::string> reportDocx(const Report &report, const std::vector<ReportPicture> &pictures);

} // namespace hunch
