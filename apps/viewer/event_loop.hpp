#pragma once

#include "apps/viewer/viewer.hpp"
#include "render/window.hpp"

namespace lightcone {

Desktop desktop_of(Window& window);

// Returns when the user has quit. It sleeps until there is an event, and draws only after damage.
void run_event_loop(Viewer& viewer, Window& window);

}  // namespace lightcone
