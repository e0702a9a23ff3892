// A @TABLE: three settings, then variables and transitions.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/formats/text.hpp"
#include "core/rule/table/diagram_builder.hpp"
#include "core/rule/table/sections.hpp"
#include "core/rule/table/symmetry.hpp"

namespace lightcone {
namespace {

// With each value of the variables that are repeated, and each rotation and reflection.
constexpr std::size_t max_transitions = 1'000'000;
constexpr std::size_t max_variables = 100'000;

using SetId = DiagramBuilder::SetId;

// A variable, or a state as a variable with one value.
struct Term {
  std::vector<std::uint8_t> values;  // in the order given
  StateSet set;
  SetId id = 0;
};

// Splits at the separators, and drops empty words.
template <class IsSeparator>
void split(std::string_view line, IsSeparator separates, std::vector<std::string_view>& words) {
  words.clear();
  while (take_while(line, separates), !line.empty())
    words.push_back(take_while(line, std::not_fn(separates)));
}

// One search of the text for each letter, which for a few letters is the quicker way round.
bool has_either(std::string_view text, char one, char other) {
  return is_one_of(one, text) || is_one_of(other, text);
}

Neighbourhood parse_neighbourhood(std::string_view text) {
  std::string name = lower_case(text);
  std::erase_if(name, std::not_fn(is_letter));
  if (name == "moore") return Neighbourhood::moore;
  if (name == "vonneumann") return Neighbourhood::von_neumann;
  if (name == "hexagonal") return Neighbourhood::hexagonal;
  if (name == "onedimensional") return Neighbourhood::one_dimensional;
  throw InputError(fmt::format(
      "the neighborhood must be Moore, vonNeumann, hexagonal or oneDimensional, not {}", excerpt(text)));
}

class TableReader {
 public:
  TableReader(TextInput& input, RuleTable& table) : input_(input), table_(table) {}

  void read(std::string_view line) {
    std::string_view rest = line;
    const bool is_variable = take_word(rest, "var") && !rest.empty() && is_blank(rest.front());
    if (!is_variable && has_either(line, ':', '=')) return read_setting(line);
    start_body();
    is_variable ? read_variable(rest) : read_transition(line);
  }

  void finish() { table_.diagram = start_body().finish(); }

 private:
  void read_setting(std::string_view line) {
    const auto set = [&](auto& setting, const auto& value) {
      if (builder_ && setting != value)
        throw InputError("a setting cannot change after the first variable or transition");
      setting = value;
    };
    auto shape = setting_of(line, "neighborhood");
    if (shape || (shape = setting_of(line, "neighbourhood"))) {
      set(neighbourhood_, parse_neighbourhood(*shape));
    } else if (const auto states = setting_of(line, "n_states")) {
      set(states_, parse_state_count(*states));
    } else if (const auto symmetries = setting_of(line, "symmetries")) {
      set(table_.symmetries, lower_case(*symmetries));
      symmetries_line_ = input_.line_number();
    } else {
      throw InputError(
          fmt::format("expected n_states, neighborhood, symmetries or var, not {}", excerpt(line)));
    }
  }

  DiagramBuilder& start_body() {
    if (builder_) return *builder_;
    if (states_ == 0 || !neighbourhood_ || symmetries_line_ == 0) {
      throw InputError(fmt::format("the table must start with its settings, and lacks {}",
                                   states_ == 0      ? "n_states"
                                   : !neighbourhood_ ? "neighborhood"
                                                     : "symmetries"));
    }
    table_.neighbourhood = *neighbourhood_;
    try {
      symmetry_ = Symmetry::parse(table_.symmetries, table_.neighbourhood);
    } catch (const InputError& error) {
      throw PlacedError(error.what(), symmetries_line_);
    }
    table_.unchanged_by = symmetry_.orientations;
    const std::vector<int> cells = input_cells(table_.neighbourhood);
    inputs_ = cells.size();
    DiagramBuilder& builder = builder_.emplace(states_, cells, symmetry_.any_order);
    for (int state = 0; state < states_; ++state) {
      const StateSet set = StateSet().set(state);
      literals_.push_back({{static_cast<std::uint8_t>(state)}, set, builder.id_of(set)});
    }
    return builder;
  }

  const Term& term_of(std::string_view word) const {
    if (word.size() == 1 && is_digit(word[0]) && word[0] - '0' < states_ && !names_are_digits_)
      return literals_[word[0] - '0'];
    if (const auto variable = variables_.find(word); variable != variables_.end()) return variable->second;
    if (!has_only(word, "0123456789")) {
      throw InputError(
          fmt::format("{} is neither a state nor a variable that is defined above", excerpt(word)));
    }
    const int state = parse_number<int>(word).value_or(states_);
    if (state >= states_)
      throw InputError(fmt::format("there is no state {}: n_states is {}", excerpt(word), states_));
    return literals_[state];
  }

  void read_variable(std::string_view text) {
    split(
        text, [](char c) { return is_separator(c) || c == '=' || c == '{' || c == '}'; }, words_);
    if (words_.size() < 2 || !has_any(text, "={"))
      throw InputError("expected a variable such as 'var a={0,1,2}'");
    if (variables_.size() == max_variables) throw InputError("the table has more than 100,000 variables");
    Term variable;
    for (const std::string_view word : std::span(words_).subspan(1)) {
      for (const std::uint8_t state : term_of(word).values) {
        if (!variable.set[state]) variable.values.push_back(state);
        variable.set.set(state);
      }
    }
    names_are_digits_ = names_are_digits_ || is_digit(words_[0].front());
    variable.id = start_body().id_of(variable.set);
    variables_.insert_or_assign(std::string(words_[0]), std::move(variable));
  }

  void read_transition(std::string_view line) {
    if (has_either(line, '{', '}'))
      throw InputError("a set of states needs a variable: 'var a={0,1,2}' on a line of its own");
    split(
        line, [](char c) { return is_separator(c); }, words_);
    if (words_.size() == 1 && states_ <= 10 && has_only(line, "0123456789")) {
      words_.clear();
      for (std::size_t at = 0; at < line.size(); ++at) words_.push_back(line.substr(at, 1));
    }
    if (words_.size() != inputs_ + 1) {
      throw InputError(
          fmt::format("a transition has {} entries (the cell, {} neighbours and the result), not {}",
                      inputs_ + 1, inputs_ - 1, words_.size()));
    }
    std::array<const Term*, square_cells + 1> terms{};
    std::ranges::transform(words_, terms.begin(), [&](std::string_view word) { return &term_of(word); });

    // A variable that comes twice has one value. Golly counts through them in the order of their names.
    std::map<std::string_view, const Term*> bound;
    for (std::size_t place = 0; place <= inputs_; ++place) {
      if (terms[place]->values.size() == 1) continue;
      if (std::ranges::count(terms, terms[place]) > 1) {
        bound.emplace(words_[place], terms[place]);
      } else if (place == inputs_) {
        throw InputError(fmt::format("the result {} must be a state, or a variable that is among the inputs",
                                     excerpt(words_[place])));
      }
    }
    expand(terms, bound);
    table_.transitions.push_back({input_.line_number(), std::string(line), terms[0]->set, terms[inputs_]->set,
                                  terms[0] == terms[inputs_]});
  }

  void expand(const std::array<const Term*, square_cells + 1>& terms,
              const std::map<std::string_view, const Term*>& bound) {
    std::size_t choices = 1;
    for (const auto& [name, variable] : bound) choices *= variable->values.size();  // at most 256^5
    expanded_ += choices * symmetry_.images.size();
    if (expanded_ > max_transitions) {
      throw InputError(
          "the table has more than 1,000,000 transitions once its repeated variables and symmetries are "
          "written out");
    }
    DiagramBuilder& builder = start_body();
    for (std::size_t choice = 0; choice < choices; ++choice) {
      std::array<const Term*, square_cells + 1> chosen = terms;
      std::size_t digits = choice;
      for (const auto& [name, variable] : bound) {
        std::ranges::replace(chosen, variable,
                             &literals_[variable->values[digits % variable->values.size()]]);
        digits /= variable->values.size();
      }
      for (const std::vector<int>& image : symmetry_.images) {
        std::array<SetId, square_cells> sets{};
        std::ranges::transform(image, sets.begin(), [&](int place) { return chosen[place]->id; });
        builder.add(std::span(sets).first(inputs_), chosen[inputs_]->values.front());
      }
    }
  }

  TextInput& input_;
  RuleTable& table_;
  int states_ = 0;
  std::optional<Neighbourhood> neighbourhood_;
  std::int64_t symmetries_line_ = 0;
  Symmetry symmetry_;
  std::size_t inputs_ = 0;
  std::optional<DiagramBuilder> builder_;  // from the first variable or transition
  std::vector<Term> literals_;
  std::map<std::string, Term, std::less<>> variables_;
  bool names_are_digits_ = false;        // a variable may hide a state
  std::vector<std::string_view> words_;  // of the present line
  std::size_t expanded_ = 0;
};

}  // namespace

void read_table_section(TextInput& input, RuleTable& table) {
  TableReader reader(input, table);
  for_each_line_of_section(input, [&](std::string_view line) { reader.read(line); });
  reader.finish();
}

}  // namespace lightcone
