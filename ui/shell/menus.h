#pragma once

namespace hunch {

class MainWindow;

void addMenus(MainWindow &window);

} // namespace hunch
