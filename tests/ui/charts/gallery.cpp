#include "tests/ui/charts/gallery.h"

#include "core/base/random.h"

#include <cmath>

namespace hunch::test {

Figure curvesExample()
{
    Figure figure{.title = "Learning curves",
                  .x = {.label = "Training cases", .logarithmic = true, .ticks = {10, 20, 40, 80, 160}},
                  .y = {.label = "Error on unseen cases", .percent = true, .minimum = 0}};
    for (const char *name : {"Blend", "No knowledge", "IANN"}) {
        const int index = int(figure.series.size());
        Series line{.name = name, .hue = hueAt(index), .dashed = index == 2, .x = figure.x.ticks};
        for (const double cases : line.x) {
            line.y.push_back(0.1 + (0.8 + 0.6 * index) / cases);
            line.low.push_back(line.y.back() * 0.88);
            line.high.push_back(line.y.back() * 1.12);
        }
        figure.series.push_back(line);
    }
    return figure;
}

Figure cloudExample(int points)
{
    Figure figure{.title = "Weight space", .x = {.label = markupName}, .y = {.label = chineseName}};
    Random random(Seed{1});
    for (int cluster = 0; cluster < 2; ++cluster) {
        Series dots{
            .name = "Cluster " + std::to_string(cluster + 1), .mark = Mark::Points, .hue = hueAt(cluster)};
        for (int i = 0; i < points / 2; ++i) {
            dots.x.push_back(3 * cluster - 1.5 + 0.5 * random.normal());
            dots.y.push_back(cluster + 0.3 * random.normal());
        }
        figure.series.push_back(dots);
    }
    return figure;
}

static Figure rocExample()
{
    Figure figure{.title = "ROC",
                  .x = {.label = "1 − specificity", .minimum = 0, .maximum = 1},
                  .y = {.label = "Sensitivity", .minimum = 0, .maximum = 1},
                  .series = {{.hue = Hue::Grey, .dashed = true, .x = {0, 1}, .y = {0, 1}}}};
    for (const char *name : {"Blend", "Boosted trees, no knowledge", "Logistic regression"}) {
        const int index = int(figure.series.size());
        Series line{.name = name, .hue = hueAt(index - 1)};
        for (int i = 0; i <= 100; ++i) {
            line.x.push_back(i / 100.0);
            line.y.push_back(std::pow(i / 100.0, 0.08 * index));
        }
        figure.series.push_back(line);
    }
    return figure;
}

static Figure logoExample()
{
    Figure figure{
        .title = "Logo", .x = {.label = "Position"}, .y = {.label = "Bits", .minimum = 0, .maximum = 2}};
    Random random(Seed{2});
    for (int position = 1; position <= 30; ++position)
        figure.x.categories.push_back("+" + std::to_string(position));
    std::vector<double> tops(30);
    for (const char *letter : {"A", "C", "G", "T"}) {
        Series letters{.mark = Mark::Letters, .hue = hueAt(int(figure.series.size()))};
        for (int position = 0; position < 30; ++position) {
            letters.x.push_back(position);
            letters.labels.emplace_back(letter);
            letters.low.push_back(tops[position]);
            letters.high.push_back(tops[position] += 0.5 * std::pow(random.uniform(), 2));
        }
        figure.series.push_back(letters);
    }
    return figure;
}

static Figure treeExample()
{
    const std::vector<Diagram::Bar> bars{{"cancer", 0.8}, {"benign", 0.2}};
    return {.title = "Tree",
            .diagram = Diagram{{{markupName, "120 cases"},
                                {"cancer", "40 cases", bars, Hue::Vermilion},
                                {chineseName},
                                {"benign", {}, bars, Hue::Blue}},
                               {{0, 1, "> 200"}, {0, 2, "≤ 200"}, {2, 3, "yes", -2}, {0, 3}}}};
}

std::vector<Figure> gallery()
{
    const std::vector<std::string> names{"Menopause", markupName, "CA125", "Neutrophil count"};
    const std::vector<double> places{0, 1, 2, 3};
    const std::vector<double> values{0.3, 0.25, -0.1, 0.05};
    return {curvesExample(),
            rocExample(),
            cloudExample(1000),
            logoExample(),
            treeExample(),
            {"Bars",
             {},
             {.categories = names},
             {.label = "Share", .percent = true},
             {{"Stated", Mark::Bars, Hue::Blue, false, places, values},
              {"Learned", Mark::Bars, Hue::Orange, false, places, {0.1, 0.2, 0.3, 0.4}}}},
            {"Lying bars",
             {},
             {.label = "Effect"},
             {.categories = names},
             {{{}, Mark::LyingBars, Hue::Green, false, values, places}}},
            {"Intervals",
             {},
             {.label = "Effect"},
             {.categories = names},
             {{"Prior",
               Mark::Intervals,
               Hue::Blue,
               false,
               values,
               places,
               {0.2, 0.1, -0.2, 0},
               {0.35, 0.4, 0.1, 0.1}},
              {"Cases", Mark::Intervals, Hue::Purple, false, {0.1, 0.2}, {0, 1}, {0, 0.1}, {0.2, 0.3}}}},
            {"Confusion",
             {},
             {.label = "Predicted", .categories = {"cancer", "benign"}},
             {.label = "True", .categories = {"cancer", "benign"}},
             {},
             HeatMap{{120, 14, 9, 80}, {"120", "14", "9", "80"}}}};
}

} // namespace hunch::test
