#include "tests/formats/fuzz/check_text.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  lightcone::test::check_text({bytes, size});
  return 0;
}
