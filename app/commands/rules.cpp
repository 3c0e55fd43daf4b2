#include "app/author_options.h"
#include "app/figure_option.h"
#include "app/project_options.h"
#include "core/base/json.h"
#include "core/cases/outcomes/survival/horizon_classes.h"
#include "core/figure/table_text.h"
#include "core/workflow/knowledge/rule_exhibits.h"
#include "core/workflow/knowledge/rule_review.h"

namespace hunch {
namespace {

Json ruleReviewToJson(const RuleReview &review, const std::optional<RuleShift> &shift, const Cases &cases)
{
    Json json{{"cases", cases.size()},
              {"rules", Json::array()},
              {"problems", Json::array()},
              {"betterShift", shift ? shift->positions : 0}};
    for (std::size_t i = 0; i < review.counts.size(); ++i) {
        const Rule &rule = review.rules.rules[i];
        const RuleCount &count = review.counts[i];
        json["rules"].push_back({{"line", rule.span.line},
                                 {"head", review.rules.heads[rule.head].name},
                                 {"fires", count.fires},
                                 {"rightly", count.rightly ? Json(*count.rightly) : Json()}});
    }
    for (const RuleProblem &problem : review.rules.problems)
        json["problems"].push_back(
            {{"line", problem.span.line}, {"error", problem.isError}, {"message", problem.message}});
    return json;
}

Result<> runRules(const Invocation &call)
{
    HUNCH_CHECK(checkFigureOptions(call));
    HUNCH_TRY(OpenedProject opened, openProjectArgument(call));
    HUNCH_CHECK(chooseAuthor(call, opened.study.project.knowledge, "rules"));
    const Study &study = opened.study;
    if (study.project.knowledge.edited<RulesText>()->empty())
        return fail("{} has no rules. Give --rules to \"hunch new\", or write them on the Rules page.",
                    call.text("PROJECT"));
    HUNCH_TRY(const RuleReview review, reviewRules(study));
    const auto shift =
        findBetterShift(*study.project.knowledge.edited<RulesText>(), study.openCases(), call.task());
    HUNCH_CHECK(call.task().proceed());
    HUNCH_CHECK(writeFigureIfAsked(
        call, styled(review.importances, styleOf(study.project.report, {"rule-importances"}))));
    if (call.wantsJson()) {
        call.printJson(ruleReviewToJson(review, shift, casesKnownAtHorizon(study.openCases())));
        return {};
    }
    // Opening the project has told of the errors.
    for (const RuleProblem &problem : review.rules.problems) {
        if (!problem.isError)
            call.notify({fmt::format("Line {}: {}", problem.span.line, problem.message)});
    }
    call.print(plainText(review.table) + (shift ? shiftInWords(*shift) + "\n" : ""));
    return {};
}

} // namespace

Command rulesCommand()
{
    return {"rules", "Check a project's rules and count the cases that each fires on",
            withFigureOptions(withProjectOptions({authorOption()})), runRules};
}

} // namespace hunch
