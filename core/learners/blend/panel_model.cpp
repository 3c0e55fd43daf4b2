#include "core/learners/blend/panel_model.h"

#include "core/base/json_keys.h"
#include "core/base/parallel.h"

namespace hunch {

HUNCH_JSON_WORDS(MemberForm,
                 std::array{"evidence", "network", "logistic", "naive-bayes", "trees", "perceptron"})

std::vector<LogOdds> PanelModel::memberLogOdds(const Cases &extended) const
{
    const LogOdds started =
        start ? start->logOdds(extended) : LogOdds::Zero(extended.size(), extended.classCount());
    std::vector<LogOdds> all(members.size());
    parallelFor(int(members.size()), [&](int m) {
        all[m] = members[m].model->logOdds(extended);
        if (members[m].corrects)
            all[m] += started;
    });
    return all;
}

Predictions PanelModel::predict(const Cases &cases) const
{
    return mixture.predict(memberLogOdds(inputs.apply(cases).cases));
}

Predictions PanelModel::predictWithIntervals(const Cases &cases) const
{
    return mixture.predictWithIntervals(memberLogOdds(inputs.apply(cases).cases));
}

Json PanelModel::save() const
{
    Json json{{"shares", shares}, {"mixture", mixture.toJson()}, {"inputs", inputs.toJson()}};
    if (start)
        json["start"] = start->save();
    for (const FittedMember &member : members)
        json["members"].push_back({{"title", member.title},
                                   {"form", member.form},
                                   {"corrects", member.corrects},
                                   {"model", member.model->save()}});
    return json;
}

FitDetails PanelModel::details(const Schema & /*schema*/) const
{
    FitDetails details;
    const std::vector<double> weights = mixture.weights();
    for (std::size_t m = 0; m < members.size(); ++m)
        details.members.push_back({members[m].title, weights[m]});
    std::ranges::stable_sort(details.members, std::greater(), &FitDetails::Share::share);
    for (const auto &[source, share] : shares)
        details.figures["share." + source] = share;
    return details;
}

Result<PredictorPointer> loadPanel(const Json &json, const Schema &schema)
{
    auto panel = std::make_shared<PanelModel>();
    HUNCH_TRY(panel->inputs, BlendInputs::fromJson(json.at("inputs"), schema));
    const Cases none(std::make_shared<Schema>(schema), std::vector<Cases::Values>(schema.featureCount()), {});
    const Cases extended = panel->inputs.apply(none).cases;
    if (json.contains("start")) {
        HUNCH_TRY(panel->start, loadMember(MemberForm::Evidence, json.at("start"), extended.schema()));
    }
    for (const Json &saved : json.at("members")) {
        FittedMember member{saved.at("title"), saved.at("form"), saved.at("corrects")};
        HUNCH_TRY(member.model, loadMember(member.form, saved.at("model"), extended.schema()));
        panel->members.push_back(std::move(member));
    }
    HUNCH_TRY(panel->mixture,
              MemberMixture::fromJson(json.at("mixture"), int(panel->members.size()), schema.classCount()));
    panel->shares = json.at("shares").get<std::map<std::string, double>>();
    return panel;
}

} // namespace hunch
