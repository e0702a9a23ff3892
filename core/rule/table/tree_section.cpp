// A @TREE is a Diagram already: a line for each node, with its depth above the result and then
// where each state leads.

#include <fmt/core.h>

#include "core/formats/text.hpp"
#include "core/rule/table/sections.hpp"

namespace lightcone {
namespace {

constexpr std::size_t max_edges = std::size_t{1} << 26;

class TreeReader {
 public:
  explicit TreeReader(RuleTable& table) : table_(table), diagram_(table.diagram) {}

  void read(std::string_view line) {
    if (is_digit(line.front())) return read_node(line);
    if (!nodes_.empty()) throw InputError(fmt::format("expected a node, not {}", excerpt(line)));
    if (const auto states = setting_of(line, "num_states")) {
      diagram_.states = parse_state_count(*states);
    } else if (const auto neighbours = setting_of(line, "num_neighbors")) {
      set_neighbours(*neighbours);
    } else if (const auto count = setting_of(line, "num_nodes")) {
      count_ = parse_number<std::size_t>(*count).value_or(0);
      if (count_ == 0) throw InputError(fmt::format("num_nodes must be a count, not {}", excerpt(*count)));
    } else {
      throw InputError(
          fmt::format("expected num_states, num_neighbors, num_nodes or a node, not {}", excerpt(line)));
    }
  }

  void finish() const {
    if (nodes_.empty() || nodes_.size() != count_) {
      throw PlacedError(fmt::format("the tree has {} nodes, but num_nodes is {}", nodes_.size(), count_));
    }
    if (nodes_.back().level != 0 || nodes_.back().index != 0) {
      throw PlacedError(
          fmt::format("the tree's last node must be its only one of depth {}", diagram_.levels.size()));
    }
  }

 private:
  struct Node {
    std::size_t level;
    std::uint32_t index;
  };

  void set_neighbours(std::string_view count) {
    if (count != "4" && count != "8")
      throw InputError(fmt::format("num_neighbors must be 4 or 8, not {}", excerpt(count)));
    constexpr std::array order{0, 2, 6, 8, 1, 3, 5, 7, centre_cell};
    table_.neighbourhood = count == "4" ? Neighbourhood::von_neumann : Neighbourhood::moore;
    diagram_.levels.clear();
    for (const int cell : std::span(order).subspan(count == "4" ? 4 : 0)) diagram_.levels.push_back({cell});
  }

  std::size_t take_number(std::string_view& line) const {
    const std::string_view word = take_while(line, [](char c) { return !is_blank(c); });
    take_while(line, is_blank);
    if (const auto number = parse_number<std::size_t>(word)) return *number;
    throw word.empty() ? wrong_length() : InputError(fmt::format("expected a number, not {}", excerpt(word)));
  }

  InputError wrong_length() const {
    return InputError(fmt::format("a node is its depth and {} more numbers", diagram_.states));
  }

  void read_node(std::string_view line) {
    if (diagram_.states == 0 || diagram_.levels.empty() || count_ == 0) {
      throw InputError("num_states, num_neighbors and num_nodes must come before the nodes");
    }
    if (count_ > max_edges / diagram_.states) throw InputError("num_nodes times num_states is above 2^26");
    if (nodes_.size() == count_)
      throw InputError(fmt::format("there are more nodes than num_nodes, {}", count_));
    const std::size_t depth = take_number(line);
    if (depth < 1 || depth > diagram_.levels.size()) {
      throw InputError(
          fmt::format("a node's depth must be from 1 to {}, not {}", diagram_.levels.size(), depth));
    }
    const Node node{diagram_.levels.size() - depth,
                    static_cast<std::uint32_t>(diagram_.nodes_in(diagram_.levels.size() - depth))};
    for (int state = 0; state < diagram_.states; ++state) {
      const std::size_t number = take_number(line);
      diagram_.levels[node.level].next.push_back(depth == 1 ? outcome_of(number, state)
                                                            : child_of(node, number));
    }
    if (!line.empty()) throw wrong_length();
    nodes_.push_back(node);
  }

  std::uint32_t outcome_of(std::size_t state, int centre) const {
    if (state >= static_cast<std::size_t>(diagram_.states)) {
      throw InputError(fmt::format("there is no state {}: num_states is {}", state, diagram_.states));
    }
    return static_cast<int>(state) == centre ? Diagram::unchanged : static_cast<std::uint32_t>(state);
  }

  std::uint32_t child_of(const Node& parent, std::size_t number) const {
    if (number >= nodes_.size()) throw InputError(fmt::format("node {} is not defined yet", number));
    if (nodes_[number].level != parent.level + 1) {
      throw InputError(fmt::format("node {} is not one less deep than this one", number));
    }
    return nodes_[number].index;
  }

  RuleTable& table_;
  Diagram& diagram_;
  std::size_t count_ = 0;
  std::vector<Node> nodes_;
};

}  // namespace

void read_tree_section(TextInput& input, RuleTable& table) {
  TreeReader reader(table);
  for_each_line_of_section(input, [&](std::string_view line) { reader.read(line); });
  reader.finish();
}

}  // namespace lightcone
