#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace lightcone {

// Bytes that a simulation may use by default: three quarters of the least that the machine, the
// process's control groups and its resource limits allow.
std::uint64_t default_memory_budget();

// Such as "1.5 GiB".
std::string describe_bytes(double bytes);

// Throws an InputError that names `what` where it needs more bytes than the budget has.
void require_memory(std::string_view what, double bytes, std::uint64_t budget);

// Throws the LimitError of a pattern that has outgrown its budget.
[[noreturn]] void throw_out_of_memory(std::uint64_t budget);

// Zeroed, page-aligned memory. Where it is large it costs nothing until it is touched, and is on huge
// pages. Throws std::bad_alloc.
class Pages {
 public:
  Pages() = default;
  explicit Pages(std::size_t bytes);

  template <class T>
  T* as() const {
    return static_cast<T*>(start_.get());
  }
  std::size_t size() const { return start_ ? start_.get_deleter().bytes : 0; }

  // Keeps the contents and adds zeros, without copying much. The address may change.
  void grow(std::size_t bytes);

  // Keeps this many bytes, and frees or zeroes the rest.
  void shrink(std::size_t bytes);

 private:
  void remap(std::size_t bytes);

  struct Unmap {
    std::size_t bytes;
    void operator()(void* start) const;
  };
  std::unique_ptr<void, Unmap> start_{nullptr, Unmap{0}};
};

}  // namespace lightcone
