#include "core/numerics/graph_layout.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "tests/support/results.h"

#include <cmath>

namespace hunch::test {

TEST(GraphLayout, ArcsPointDownAndNoBoxesOverlap)
{
    // In parallel, since several jobs may arrange at once.
    parallelFor(8, [](int trial) {
        Random random(Seed{}.child("layout", trial));
        std::vector<LayoutBox> boxes(trial == 0 ? 300 : 2 + random.below(20));
        std::vector<LayoutArc> arcs;
        for (int i = 0; i < int(boxes.size()); ++i) {
            boxes[i] = {random.uniform(40, 200), random.uniform(30, 120)};
            if (i > 0)
                arcs.push_back({random.below(i), i});
        }
        const std::vector<LayoutPoint> centres = valueOf(arrangeInLayers(boxes, arcs));
        for (const LayoutArc &arc : arcs)
            EXPECT_LT(centres[arc.from].y, centres[arc.to].y);
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            EXPECT_GE(centres[i].x - boxes[i].width / 2, -1e-9);
            EXPECT_GE(centres[i].y - boxes[i].height / 2, -1e-9);
            for (std::size_t j = 0; j < i; ++j) {
                EXPECT_TRUE(std::abs(centres[i].x - centres[j].x) > (boxes[i].width + boxes[j].width) / 2 ||
                            std::abs(centres[i].y - centres[j].y) > (boxes[i].height + boxes[j].height) / 2);
            }
        }
    });
}

TEST(GraphLayout, NothingNeedsNoPlace)
{
    EXPECT_TRUE(valueOf(arrangeInLayers({}, {})).empty());
}

} // namespace hunch::test
