#pragma once

#include "core/knowledge/rules/rule_set.h"
#include "ui/controls/completing_edit.h"

#include <map>

namespace hunch {

class RuleHighlighter;

/// The rules' text with line numbers, colours, completion and marks on its problems. Undo is the project's.
class RuleEditor : public CompletingEdit
{
    Q_OBJECT

public:
    explicit RuleEditor(QWidget *parent = nullptr);
    /// For the lines of an equation too.
    RuleEditor(Dialect dialect, Completer completer, QWidget *parent = nullptr);

    void setSchema(std::shared_ptr<const Schema> schema) { m_schema = std::move(schema); }
    /// Changes only the part that differs, and puts the cursor there. It is no edit by the user.
    void showRules(const std::string &rules);
    /// The problems of `rules`, which is the text shown.
    void markProblems(const std::string &rules, const std::vector<RuleProblem> &problems);
    /// From 1.
    void goToLine(int line);

signals:
    void edited();

protected:
    bool event(QEvent *event) override;
    bool viewportEvent(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    class Gutter;

    void paintGutter(QWidget &gutter) const;
    void placeGutter();

    std::shared_ptr<const Schema> m_schema;
    RuleHighlighter *m_highlighter;
    QWidget *m_gutter;
    /// The theme that the text was coloured for.
    bool m_dark;
    QString m_text;
    /// The worst of each line.
    std::map<int, RuleProblem> m_problems;
    bool m_changingItself = false;
};

} // namespace hunch
