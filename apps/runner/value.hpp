#pragma once

#include <array>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/box.hpp"

namespace lightcone::app {

// A template, so that Value can hold a list of them before it is itself complete.
template <class Content>
struct Named {
  std::string name;
  Content value;
};

struct Value;
using Member = Named<Value>;

// One entry of a report. The default is null.
struct Value {
  using List = std::vector<Value>;
  using Object = std::vector<Member>;

  // As digits, which unlike a copy of a small BigInt need no allocation.
  struct Integer {
    std::string digits;
  };
  using BoxFields = std::array<Integer, 4>;  // x, y, width and height

  Value() = default;
  Value(const BigInt& number);
  Value(std::integral auto number) : content(Integer{std::to_string(number)}) {}
  Value(double number) : content(number) {}
  Value(std::string text) : content(std::move(text)) {}
  Value(std::string_view text) : content(std::string(text)) {}
  Value(const char* text) : content(std::string(text)) {}
  Value(List list) : content(std::move(list)) {}
  Value(Object object) : content(std::move(object)) {}
  Value(const Box& box);

  template <class T>
  Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}

  template <class Range>
  static Value list_of(const Range& items) {
    return List(items.begin(), items.end());
  }

  bool is_null() const { return content.index() == 0; }

  // Each adds the value to `out`. Integers keep all their digits, and text stays text.
  void append_json(std::string& out) const;
  void append_csv(std::string& out) const;   // a box takes four fields; a list or an object is JSON
  void append_text(std::string& out) const;  // on one line, for a person

  std::variant<std::monostate, Integer, double, std::string, BoxFields, List, Object> content;
};

}  // namespace lightcone::app
