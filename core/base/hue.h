#pragma once

namespace hunch {

/// The Okabe-Ito colours, by name. The theme gives each a shade for light, dark and greyscale.
enum class Hue { Blue, Vermilion, Green, Purple, Orange, Sky, Yellow, Ink, Grey };

/// For classes, states and clusters.
constexpr Hue hueAt(int index)
{
    return Hue(index % int(Hue::Grey));
}

} // namespace hunch
