#include "core/cases/schema.h"

#include "core/base/lists.h"
#include "core/base/text.h"

namespace hunch {

std::vector<std::string> Schema::featureNames() const
{
    return transformed(features, &Feature::name);
}

std::optional<int> Schema::findFeature(std::string_view name) const
{
    for (int i = 0; i < featureCount(); ++i) {
        if (features[i].name == name)
            return i;
    }
    return findName(featureNames(), name);
}

std::shared_ptr<const ModelColumns> Schema::modelColumns() const
{
    return std::make_shared<ModelColumns>(ModelColumns{features, outcome, classes, decimalComma});
}

} // namespace hunch
