#pragma once

#include "core/formats/draft.hpp"

namespace lightcone {

// Reads the cells from the cursor on.
using Reader = Cells (*)(Draft&);

// Takes all that stands above the cells (comments, a title, a forum's tag) and picks the reader by
// what follows. Throws an InputError where that is no pattern.
Reader recognise(Draft& draft);

}  // namespace lightcone
