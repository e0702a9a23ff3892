#include <fmt/format.h>

#include "apps/common/exit_status.hpp"
#include "apps/common/shared_options.hpp"
#include "apps/runner/commands.hpp"
#include "apps/runner/table.hpp"
#include "core/rule/explanation.hpp"
#include "core/rule/rule_names.hpp"
#include "core/rule/table/table_search.hpp"
#include "lightcone/error.hpp"

namespace lightcone::app {
namespace {

Value unless_empty(std::string_view text) { return text.empty() ? Value() : Value(text); }

std::string grid_of(const Topology& topology) {
  if (topology.unbounded()) return "unbounded plane";
  constexpr std::array kinds{"plane", "torus", "shifted torus", "Klein bottle", "cross-surface", "sphere"};
  const auto side = [](std::int64_t size) { return size != 0 ? std::to_string(size) : "unbounded"; };
  const bool is_tube = topology.kind == Topology::Kind::torus && !topology.finite();
  return fmt::format("{}, {} x {}", is_tube ? "tube" : kinds.at(static_cast<int>(topology.kind)),
                     side(topology.width), side(topology.height));
}

Value colour_of(const Rule& rule, int state) {
  const std::optional<StateColour> colour = rule.state_colour(state);
  return colour ? Value(fmt::format("#{:02x}", fmt::join(*colour, ""))) : Value();
}

class RuleCommand : public Command {
 public:
  void declare(Options& options) override {
    options.add("RULE", "", "Such as B36/S23, \"Brian's Brain\" or WireWorld; without it, list the names",
                [this](const std::string& text) { reading_.rule = text; });
    declare_rule_folders(options, reading_);
    options.add_flag("--dot", "Write the state diagram for Graphviz", dot_);
    declare_format(options, format_);
    options.set_footer("Example:\n  lightcone rule WireWorld --dot | dot -Tsvg > wireworld.svg");
  }

  int execute() override {
    if (dot_ && (!reading_.rule || format_ != TableFormat::text))
      throw UsageError("--dot takes a rule, and no --format");
    if (!reading_.rule) {
      list_names();
    } else if (const Rule rule = resolve_rule(*reading_.rule, reading_); dot_) {
      print(state_diagram(rule));
    } else {
      explain(rule);
    }
    return exit_status::done;
  }

 private:
  void list_names() const {
    TableWriter table(format_, {{"name", -22}, {"rule"}});
    for (const NamedRule& known : well_known_rules()) table.write({known.name, known.notation});
    for (const BuiltinTable& builtin : builtin_tables()) table.write({builtin.name, builtin.name});
    table.finish();
  }

  void explain(const Rule& rule) const {
    std::vector<Column> columns;
    std::vector<Value> row;
    const auto add = [&](const char* name, Value value) {
      if (format_ == TableFormat::text && value.is_null()) return;
      columns.push_back({name});
      row.push_back(std::move(value));
    };
    const RuleTable* const table = rule.table();
    add("rule", rule.name());
    add("name", unless_empty(common_name(rule)));
    add("family", family_name(rule));
    add("source", table != nullptr ? Value(table->source) : Value());
    add("states", rule.states());
    add("neighbourhood", name_of(rule.neighbourhood()));
    add("symmetries", table != nullptr ? unless_empty(table->symmetries) : Value());
    add("grid", grid_of(rule.topology));
    add("background", !rule.map().background(true)   ? "dead"
                      : rule.map().background(false) ? "live"
                                                     : "live at odd generations");
    if (format_ != TableFormat::text) {
      add("palette", palette_of(rule));
      add("transitions", transitions_of(rule));
    }
    TableWriter writer(for_single_row(format_), columns);
    writer.write(row);
    if (format_ == TableFormat::text) writer.write_text(transitions_text(rule));
    writer.finish();
  }

  static Value::List palette_of(const Rule& rule) {
    Value::List states;
    states.reserve(rule.states());
    for (int state = 0; state < rule.states(); ++state) {
      states.emplace_back(Value::Object{{"state", state},
                                        {"name", unless_empty(rule.state_name(state))},
                                        {"colour", colour_of(rule, state)}});
    }
    return states;
  }

  static Value::List transitions_of(const Rule& rule) {
    Value::List changes;
    for (const auto& [from, to, when] : state_changes(rule)) {
      changes.emplace_back(Value::Object{{"from", from}, {"to", to}, {"when", when}});
    }
    return changes;
  }

  static std::string transitions_text(const Rule& rule) {
    std::vector<std::string> labels;
    std::size_t width = 0;
    for (int state = 0; state < rule.states(); ++state) {
      width = std::max(
          width, labels.emplace_back(fmt::format("{} {}", state, printable(rule.state_name(state)))).size());
    }
    std::string text = "\n";
    for (const auto& [from, to, when] : state_changes(rule)) {
      text += fmt::format("{:{}} -> {:{}}  {}\n", labels[from], width, labels[to], width, when);
    }
    if (rule.table() == nullptr || rule.table()->transitions.empty()) return text;
    text += "\n";
    for (const RuleTable::Transition& transition : rule.table()->transitions) {
      text += fmt::format("line {}: {}\n", transition.line, printable(transition.text));
    }
    return text;
  }

  ReadOptions reading_;
  bool dot_ = false;
  TableFormat format_ = TableFormat::text;
};

}  // namespace

const Subcommand rule_command{"rule", "Explain a rule: its name, states, neighbourhood and transitions",
                              make_command<RuleCommand>};

}  // namespace lightcone::app
