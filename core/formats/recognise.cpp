#include "core/formats/recognise.hpp"

#include "core/formats/rle.hpp"
#include "core/formats/text.hpp"

namespace lightcone {

Reader recognise(Draft& draft) {
  for (TextInput& input = draft.input(); !input.at_end(); input.skip_line()) {
    const std::string_view line = trimmed(input.line());
    if (is_note(line)) {
      draft.take_note(line);
    } else if (!line.empty()) {
      return read_rle;
    }
  }
  throw PlacedError("the file is empty");
}

}  // namespace lightcone
