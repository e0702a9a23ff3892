#pragma once

// The .mcl files of Mirek Wojtowicz's MCell: "#KEYWORD value" lines, with runs of cells after #L.

#include "core/formats/draft.hpp"

namespace lightcone {

// A #GAME and its #RULE in Golly's notation. Throws an InputError for those that have none.
std::string translate_mcell_rule(std::string_view game, std::string_view rule);

Cells read_mcell(Draft& draft);

}  // namespace lightcone
