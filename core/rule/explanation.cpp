#include "core/rule/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "core/formats/text.hpp"
#include "core/rule/notation.hpp"
#include "core/rule/rule_names.hpp"
#include "core/rule/table/rule_table.hpp"

namespace lightcone {
namespace {

// "1, 2 or 3"
std::string either_of(const std::vector<std::string>& items) {
  if (items.size() == 1) return items.front();
  return fmt::format("{} or {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

// When a dead cell is born, or a live one survives: empty for never.
std::string when_live(const LifeMap& map, unsigned centre) {
  const unsigned neighbours = neighbours_of(map.neighbourhood());
  int live = 0;
  for (unsigned cells = 0; cells < arrangements; ++cells)
    live += (cells & ~neighbours) == 0 && map.next(cells | centre) ? 1 : 0;
  const int all = 1 << std::popcount(neighbours);
  if (live == 0 || live == all) return live == 0 ? "" : "always";
  if (!map.counts() && !map.isotropic())
    return fmt::format("in {} of the {} arrangements of neighbours", live, all);
  std::vector<std::string> conditions;
  for (const char letter : conditions_text(map, centre)) {
    if (is_digit(letter)) conditions.emplace_back();
    conditions.back() += letter;
  }
  return fmt::format("with {} live neighbour{}", either_of(conditions),
                     either_of(conditions) == "1" ? "" : "s");
}

std::vector<StateChange> changes_by_map(const Rule& rule) {
  const bool history = rule.family() == Rule::Family::history;
  const Rule always =
      history ? Rule::history(LifeMap::from(rule.neighbourhood(), [](unsigned cells) { return cells != 0; }))
              : Rule();
  const Rule never = history ? Rule::history(LifeMap::from_counts({}))
                             : Rule::generations(LifeMap::from_counts({}), rule.states());
  std::vector<StateChange> changes;
  for (int state = 0; state < rule.states(); ++state) {
    SquareStates cells{1, 1, 1};  // under `always`, and under Life, these bring a birth and a survival
    cells[centre_cell] = static_cast<std::uint8_t>(state);
    const int if_dead = never.next(cells);
    const int if_live = history || state < 2 ? always.next(cells) : if_dead;
    std::string when = if_live == if_dead ? "" : when_live(rule.map(), state % 2 != 0 ? centre_bit : 0);
    if (history && state % 2 != 0 && !when.empty()) when += ", unless next to a boundary";
    if (!when.empty()) changes.push_back({state, if_live, when});
    if (when != "always") changes.push_back({state, if_dead, when.empty() ? "always" : "otherwise"});
  }
  return changes;
}

std::string lines_for(const RuleTable& table, int from, int to) {
  constexpr std::size_t most_named = 6;
  std::vector<std::string> lines;
  for (const RuleTable::Transition& transition : table.transitions) {
    const bool applies = transition.from[from] && (transition.keeps_state ? from == to : transition.to[to]);
    if (applies) lines.push_back(std::to_string(transition.line));
  }
  if (lines.size() > most_named) {
    lines[most_named - 1] = fmt::format("{} others", lines.size() - most_named + 1);
    lines.resize(most_named);
  }
  return lines.empty() ? "" : fmt::format("by line {}", either_of(lines));
}

std::vector<StateChange> changes_by_table(const RuleTable& table) {
  std::vector<StateChange> changes;
  for (int from = 0; from < table.diagram.states; ++from) {
    const StateSet successors = table.diagram.successors(from);
    for (int to = 0; to < table.diagram.states; ++to) {
      if (!successors[to] || (to == from && successors.count() > 1)) continue;
      const std::string lines = successors.count() == 1 ? "always" : lines_for(table, from, to);
      changes.push_back({from, to, lines.empty() ? "with some neighbours" : lines});
    }
    if (successors[from] && successors.count() > 1) changes.push_back({from, from, "otherwise"});
  }
  return changes;
}

// Graphviz reads escapes after a backslash and entities after an ampersand, even within quotes.
std::string dot_text(std::string_view text) {
  std::string quoted;
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += static_cast<unsigned char>(letter) < ' ' || letter == 0x7F ? ' ' : letter;
    if (letter == '&') quoted += "amp;";
  }
  return quoted;
}

}  // namespace

std::vector<StateChange> state_changes(const Rule& rule) {
  return rule.table() != nullptr ? changes_by_table(*rule.table()) : changes_by_map(rule);
}

std::string_view family_name(const Rule& rule) {
  switch (rule.family()) {
    case Rule::Family::generations: return "Generations";
    case Rule::Family::history: return "History";
    case Rule::Family::table: return "table";
    default:
      return rule.map().counts() ? "Life-like" : rule.map().isotropic() ? "isotropic non-totalistic" : "MAP";
  }
}

std::string_view common_name(const Rule& rule) {
  if (rule.table() != nullptr) return {};
  const std::string notation = notation_of(rule);
  const auto known = std::ranges::find(well_known_rules(), notation, &NamedRule::notation);
  return known != well_known_rules().end() ? known->name : std::string_view();
}

std::string state_diagram(const Rule& rule) {
  std::string dot = fmt::format("digraph rule {{\n  label=\"{}\";\n  rankdir=LR;\n", dot_text(rule.name()));
  for (int state = 0; state < rule.states(); ++state) {
    const std::string_view name = rule.state_name(state);
    dot += fmt::format("  {0} [label=\"{0}{1}{2}\"", state, name.empty() ? "" : "\\n", dot_text(name));
    if (const std::optional<StateColour> colour = rule.state_colour(state)) {
      dot += fmt::format(", color=\"#{:02x}\", penwidth=3", fmt::join(*colour, ""));
    }
    dot += "];\n";
  }
  for (const auto& [from, to, when] : state_changes(rule))
    dot += fmt::format("  {} -> {} [label=\"{}\"];\n", from, to, when);
  return dot + "}\n";
}

}  // namespace lightcone
