#pragma once

#include "core/workflow/predict/prediction.h"
#include "ui/controls/widgets.h"

class QLineEdit;
class QScrollArea;

namespace hunch {

/// A field for each column that a model reads. What was typed stays when the model changes.
class CaseForm : public Card
{
public:
    explicit CaseForm(std::function<void()> edited, QWidget *parent = nullptr);

    /// The most important columns come first.
    void setModel(const Model &model, const Importances &importances);
    TypedCase typedCase() const;
    void clear();

private:
    struct Field {
        std::string column;
        std::vector<std::string> values;
        QString hint;
        double importance = 0;
        /// Where it is not the column's name.
        std::string title;
    };

    void rebuild();
    QWidget *makeEditor(const Field &field);

    std::function<void()> m_edited;
    std::vector<Field> m_fields;
    std::map<std::string, std::string> m_typed;
    QLineEdit *m_filter;
    QScrollArea *m_scroll;
};

} // namespace hunch
