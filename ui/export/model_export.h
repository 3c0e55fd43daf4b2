#pragma once

#include <QString>

#include <memory>

class QWidget;

namespace hunch {

class Document;
struct Model;

QString modelFileFilter();

/// Asks for a file and saves the model in a job. If the model consists of cases, it says so first.
void askToSaveModel(QWidget *parent, Document &document, const std::shared_ptr<const Model> &model);

} // namespace hunch
