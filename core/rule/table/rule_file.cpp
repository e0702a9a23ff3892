#include <fmt/core.h>

#include <set>

#include "core/formats/text.hpp"
#include "core/rule/table/sections.hpp"

namespace lightcone {
namespace {

constexpr std::size_t max_state_name = 100;

// In lower case and without its '@'; empty for any other line.
std::string section_of(std::string_view line) {
  if (!take_word(line, "@")) return {};
  return lower_case(take_while(line, is_letter));
}

// The numbers at the start of a line; what follows them is a remark.
std::vector<int> leading_numbers(std::string_view line) {
  std::vector<int> numbers;
  while (const std::optional<int> number =
             parse_number<int>(take_while(line, [](char c) { return !is_separator(c); }))) {
    numbers.push_back(*number);
    take_while(line, is_separator);
  }
  return numbers;
}

// Colours and names may come before the number of states is known.
struct Looks {
  void read_colour(std::string_view line) {
    const std::vector<int> numbers = leading_numbers(line);
    if (numbers.empty()) return;
    const bool gradient = numbers.size() == 6;
    const auto colour_at = [&](std::size_t first) {
      StateColour colour{};
      for (std::size_t i = 0; i < colour.size(); ++i) {
        if (first + i >= numbers.size() || numbers[first + i] < 0 || numbers[first + i] > 255) {
          throw InputError(
              fmt::format("expected a state, then red, green and blue from 0 to 255, not {}", excerpt(line)));
        }
        colour[i] = static_cast<std::uint8_t>(numbers[first + i]);
      }
      return colour;
    };
    if (gradient) {
      ends = {colour_at(0), colour_at(3)};
      std::fill(colours.begin() + 1, colours.end(), std::nullopt);
    } else if (const StateColour colour = colour_at(1); numbers[0] >= 0 && numbers[0] < Rule::max_states) {
      colours[numbers[0]] = colour;
    }
  }

  void read_name(std::string_view line) {
    const std::optional<std::uint8_t> state = parse_number<std::uint8_t>(take_while(line, is_digit));
    take_while(line, [](char c) { return is_separator(c) || c == ':'; });
    if (line.size() > max_state_name) throw InputError("the name of a state is longer than 100 bytes");
    if (state) names[*state] = line;
  }

  void give_to(RuleTable& table) const {
    const int states = table.diagram.states;
    table.names.assign(names.begin(), names.begin() + states);
    table.colours.assign(colours.begin(), colours.begin() + states);
    for (int state = 1; ends && state < states; ++state) {
      StateColour between{};
      for (std::size_t i = 0; i < between.size(); ++i) {
        between[i] =
            ends->first[i] + (ends->second[i] - ends->first[i]) * (state - 1) / std::max(states - 2, 1);
      }
      table.colours[state] = colours[state].value_or(between);
    }
  }

  std::array<std::string, Rule::max_states> names;
  std::array<std::optional<StateColour>, Rule::max_states> colours;
  std::optional<std::pair<StateColour, StateColour>> ends;  // of a gradient over the states but 0
};

// As in Golly, only the first of each section counts, and the first of @TABLE and @TREE.
void read_sections(TextInput& input, RuleTable& table) {
  Looks looks;
  std::set<std::string> seen;
  const auto is_first = [&](const char* section) { return seen.insert(section).second; };
  while (!input.at_end()) {
    const std::string section = section_of(input.line());
    input.skip_line();
    if ((section == "table" || section == "tree") && is_first("table")) {
      (section == "table" ? read_table_section : read_tree_section)(input, table);
    } else if ((section == "colors" || section == "colours") && is_first("colours")) {
      for_each_line_of_section(input, [&](std::string_view line) { looks.read_colour(line); });
    } else if (section == "names" && is_first("names")) {
      for_each_line_of_section(input, [&](std::string_view line) { looks.read_name(line); });
    }
  }
  if (!seen.contains("table")) throw PlacedError("the file has no @TABLE or @TREE section");
  if (const int state = table.diagram.next({}); state != 0) {
    throw PlacedError(fmt::format(
        "empty space must stay empty, but a cell of state 0 among others turns into state {}", state));
  }
  looks.give_to(table);
}

}  // namespace

void for_each_line_of_section(TextInput& input, const std::function<void(std::string_view)>& visit) {
  for (; !input.at_end(); input.skip_line()) {
    std::string_view rest = input.line();
    const std::string_view line = trimmed(take_until(rest, '#'));
    if (line.starts_with('@') || lower_case(line.substr(0, 7)) == "[/code]") return;
    if (!line.empty()) visit(line);
  }
}

std::optional<std::string_view> setting_of(std::string_view line, std::string_view key) {
  if (!take_word(line, key) || !(take_word(line, ":") || take_word(line, "="))) return std::nullopt;
  return trimmed(line);
}

int parse_state_count(std::string_view text) {
  const int states = parse_number<int>(text).value_or(0);
  if (states >= 2 && states <= Rule::max_states) return states;
  throw InputError(fmt::format("the number of states must be from 2 to 256, not {}", excerpt(text)));
}

RuleTable read_rule_table(TextInput& input, std::string name, std::string source) {
  RuleTable table{std::move(name), std::move(source)};
  try {
    read_sections(input, table);
  } catch (const InputError& error) {
    throw placed_in(table.source, input.line_number(), error);
  }
  return table;
}

RuleTable parse_rule_table(std::string_view text, std::string name, std::string source) {
  TextInput input(source_of(text));
  return read_rule_table(input, std::move(name), std::move(source));
}

}  // namespace lightcone
