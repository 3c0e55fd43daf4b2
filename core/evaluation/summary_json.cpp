#include "core/evaluation/summary_json.h"

#include "core/base/json.h"
#include "core/base/text.h"

namespace hunch {
namespace {

const std::vector<std::string> entrantKindNames{"learner", "majority", "composition", "score"};

Json roundedList(const std::vector<double> &numbers)
{
    Json list = Json::array();
    for (const double number : numbers) {
        const std::optional<double> rounded = parseNumber(fmt::format("{:.6g}", number));
        list.push_back(rounded ? Json(*rounded) : Json());
    }
    return list;
}

Result<std::vector<double>> listOfLength(const Json &list, std::size_t length)
{
    if (!list.is_array() || list.size() != length)
        return fail("A list of saved results has the wrong length.");
    std::vector<double> numbers;
    for (const Json &number : list)
        numbers.push_back(number.is_null() ? undefined : number.get<double>());
    return numbers;
}

template <typename Kind>
Result<Kind> savedKind(const Json &name, const std::vector<std::string> &names)
{
    if (const auto index = findName(names, name.get<std::string>()))
        return Kind(*index);
    return fail("Saved results name an unknown kind, {}.", name.dump());
}

Json entrantLabelJson(const EntrantLabel &label, const std::string &problem)
{
    Json json{{"id", label.id}, {"title", label.title}, {"hue", int(label.hue)}, {"dashed", label.dashed}};
    if (!problem.empty())
        json["problem"] = problem;
    return json;
}

EntrantLabel savedEntrantLabel(const Json &json)
{
    return {json.at("id").get<std::string>(), json.at("title").get<std::string>(),
            Hue(std::clamp(json.at("hue").get<int>(), 0, int(Hue::Grey))), json.at("dashed").get<bool>()};
}

Result<ScoreRow> savedScoreRow(const Json &json, std::size_t rowCount, const Outcome &kind)
{
    ScoreRow row{.label = savedEntrantLabel(json),
                 .problem = json.value("problem", ""),
                 .secondsPerFold = json.at("secondsPerFold").get<double>()};
    HUNCH_TRY(row.kind, savedKind<EntrantKind>(json.at("kind"), entrantKindNames));
    HUNCH_TRY(row.roc, listOfLength(json.at("roc"), json.at("roc").empty() ? 0 : rocGrid().size()));
    for (const Measure measure : kind->measures) {
        const std::string key(measure->key);
        Score &score = row.scores[measure];
        HUNCH_TRY(const std::vector<double> estimate, listOfLength(json.at(key), 3));
        score.estimate = {estimate[0], estimate[1], estimate[2]};
        HUNCH_TRY(score.pValues, listOfLength(json.at("pValues").at(key), rowCount));
    }
    return row;
}

} // namespace

const std::vector<std::string> &protocolNames()
{
    static const std::vector<std::string> names{"folds", "leave-one-out", "test-file", "sealed"};
    return names;
}

Json toJson(const Scoreboard &board)
{
    Json json{{"protocol", protocolNames()[int(board.protocol.kind)]},
              {"folds", board.protocol.folds},
              {"repeats", board.protocol.repeats},
              {"drawnCases", board.protocol.drawnCases},
              {"cases", board.caseCount},
              {"trainingCases", board.trainingCases},
              {"grouped", board.grouped},
              {"foldsDone", board.foldsDone},
              {"foldsPlanned", board.foldsPlanned},
              {"classes", board.classCount},
              {"positive", board.positiveClass}};
    board.kind.addTo(json);
    for (const ScoreRow &row : board.rows) {
        Json saved = entrantLabelJson(row.label, row.problem);
        saved["kind"] = entrantKindNames[int(row.kind)];
        saved["secondsPerFold"] = roundedList({row.secondsPerFold}).front();
        for (const Measure measure : board.kind->measures) {
            const Estimate &estimate = row.of(measure).estimate;
            saved[std::string(measure->key)] = roundedList({estimate.value, estimate.low, estimate.high});
        }
        for (const Measure measure : board.kind->measures)
            saved["pValues"][std::string(measure->key)] = roundedList(row.of(measure).pValues);
        saved["roc"] = roundedList(row.roc);
        json["rows"].push_back(std::move(saved));
    }
    return json;
}

Result<Scoreboard> scoreboardFromJson(const Json &json)
{
    return readingJson([&]() -> Result<Scoreboard> {
        const auto count = [&](const char *key) { return json.at(key).get<int>(); };
        HUNCH_TRY(const auto kind, savedKind<ProtocolKind>(json.at("protocol"), protocolNames()));
        Scoreboard board{{kind, count("folds"), count("repeats"), count("drawnCases")},
                         count("cases"),
                         count("trainingCases"),
                         json.at("grouped").get<bool>(),
                         count("foldsDone"),
                         count("foldsPlanned"),
                         count("classes"),
                         json.at("positive").get<std::string>()};
        HUNCH_TRY(board.kind, Outcome::savedIn(json));
        for (const Json &row : json.at("rows")) {
            HUNCH_TRY(board.rows.emplace_back(), savedScoreRow(row, json.at("rows").size(), board.kind));
        }
        if (board.rows.empty())
            return fail("A saved comparison has no rows.");
        return board;
    });
}

Json toJson(const LearningCurves &curves)
{
    Json json{{"sizes", curves.sizes},
              {"repeats", curves.repeats},
              {"cases", curves.caseCount},
              {"splitsDone", curves.splitsDone},
              {"curves", Json::array()}};
    curves.kind.addTo(json);
    const bool onlyErrors = curves.measure->isHitRate;
    if (!onlyErrors) {
        json["measure"] = curves.measure->name;
        json["balancedCases"] = roundedList({curves.balancedCases}).front();
    }
    for (const EntrantCurve &entrant : curves.entrants) {
        Json saved = entrantLabelJson(entrant.label, entrant.problem);
        for (const std::vector<double> &errors : entrant.errors)
            saved["errors"].push_back(roundedList(errors));
        for (std::size_t size = 0; !onlyErrors && size < entrant.shortfalls.size(); ++size)
            saved["shortfalls"].push_back(roundedList(entrant.shortfalls[size]));
        json["curves"].push_back(std::move(saved));
    }
    return json;
}

Result<LearningCurves> curvesFromJson(const Json &json)
{
    return readingJson([&]() -> Result<LearningCurves> {
        LearningCurves curves{json.at("sizes").get<std::vector<int>>(),
                              json.at("repeats").get<int>(),
                              json.at("cases").get<int>(),
                              {},
                              json.at("splitsDone").get<int>()};
        if (curves.repeats < 1 || curves.sizes.empty() || json.at("curves").empty())
            return fail("A saved learning curve has no points.");
        HUNCH_TRY(curves.kind, Outcome::savedIn(json));
        const bool onlyErrors = !json.contains("measure");
        if (!onlyErrors) {
            HUNCH_TRY(const auto known, savedKind<std::size_t>(json.at("measure"), measureNames()));
            curves.measure = curves.kind->measureNamed(measureNames()[known]);
            curves.balancedCases = json.at("balancedCases").get<double>();
        }
        for (const Json &saved : json.at("curves")) {
            EntrantCurve &entrant =
                curves.entrants.emplace_back(savedEntrantLabel(saved), saved.value("problem", ""));
            for (std::size_t size = 0; size < curves.sizes.size(); ++size) {
                HUNCH_TRY(entrant.errors.emplace_back(),
                          listOfLength(saved.at("errors").at(size), curves.repeats));
                HUNCH_TRY(
                    entrant.shortfalls.emplace_back(),
                    listOfLength(saved.at(onlyErrors ? "errors" : "shortfalls").at(size), curves.repeats));
            }
        }
        return curves;
    });
}

} // namespace hunch
