// edit/ACTION/SCENE/SIDE is the time from one of the viewer's actions to the frame that shows it: the
// population, the box and the cells for a picture of 1280x720, fitted to the pattern. Most scenes take as
// many leaves as a soup of SIDE x SIDE cells, or so, and their last size is ten times the one before.

#include <fmt/core.h>

#include "apps/viewer/clipboard.hpp"
#include "apps/viewer/universe.hpp"
#include "bench/timing.hpp"
#include "core/formats/pattern_file.hpp"
#include "render/camera.hpp"

namespace lightcone::bench {
namespace {

struct Scene {
  const char* name;
  Pattern (*make)(std::int64_t side);
};

Pattern soup_under(const std::string& rule, std::int64_t width, std::int64_t height) {
  return make_soup({width, height}, Rule::parse(rule));
}

Pattern diagonal(std::int64_t side) {
  std::vector<Point> points;
  for (std::int64_t i = 0; i < side * side / leaf_side; ++i) points.push_back({i, i});
  return {dots(points, 1)};
}

// One leaf, repeated to a width of 2^(6 + side / 32) cells.
Pattern wallpaper(std::int64_t side) {
  NodePtr node = soup_under("Life", leaf_side, leaf_side).cells.root();
  for (std::int64_t level = 0; level < side / 32; ++level) node = Node::branch({node, node, node, node});
  return {Cells(node, {})};
}

constexpr Scene scenes[] = {
    {"soup", [](std::int64_t side) { return soup_under("Life", side, side); }},
    {"history", [](std::int64_t side) { return soup_under("LifeHistory", side, side); }},
    {"generations", [](std::int64_t side) { return soup_under("345/2/25", side, side); }},
    {"thin",
     [](std::int64_t side) {
       return soup_under(fmt::format("Life:T{},16", side * side / 16), side * side / 16, 16);
     }},
    {"huge_torus",
     [](std::int64_t side) { return soup_under(fmt::format("Life:T{0},{0}", side * side), 8, 8); }},
    {"diagonal", diagonal},
    {"wallpaper", wallpaper},
};

// A universe, and what the actions on it need to know beforehand.
struct Stage {
  explicit Stage(const Pattern& pattern) : start(pattern), universe(pattern, {}) { camera.fit(all, 4); }

  BigInt population_of_frame() {
    benchmark::DoNotOptimize(universe.bounding_box());
    benchmark::DoNotOptimize(universe.read(camera.region()));
    return universe.population();
  }

  Pattern start;
  Universe universe;
  Camera camera{1280, 720};
  Box all = start.cells.bounding_box().value_or(Box{});
  Box left{all.x, all.y, all.width / 2, all.height};  // the selection
  BigInt population = start.cells.population();
  BigInt selected = cropped(start.cells, left).population();
};

// `act` returns the population that the frame must show.
struct Action {
  const char* name;
  void (*prepare)(Stage&);
  BigInt (*act)(Stage&);
};

void nothing(Stage& /*stage*/) {}

BigInt clear(Stage& stage) {
  stage.universe.edit([&](const Pattern& pattern) { return cleared(pattern.cells, stage.left); });
  return stage.population - stage.selected;
}

void lift(Stage& stage) {
  stage.universe.pick_up(Cargo::lifted(stage.start.cells, stage.left));
  stage.population_of_frame();
}

BigInt draw(Stage& stage) {
  const Cells dot = dots(std::array{Point{}}, 1).moved(stage.all.corner());
  const bool live = state_at(stage.start.cells, stage.all.corner()) != 0;
  stage.universe.edit([&](const Pattern& pattern) { return (live ? erased : overlaid)(pattern.cells, dot); });
  return stage.population + (live ? -1 : 1);
}

BigInt carry(Stage& stage) {
  if (auto& cargo = stage.universe.cargo()) cargo->move_to(stage.left.corner() + Point{1, 0});
  return stage.population;
}

BigInt flip_selection(Stage& stage) {
  if (auto& cargo = stage.universe.cargo()) cargo->turn(Turn::flip_left_right);
  stage.universe.commit();
  return stage.population;
}

// Of no more cells than the clipboard holds.
BigInt cut_and_paste(Stage& stage) {
  const Box part{stage.all.x, stage.all.y, std::min<BigInt>(stage.all.width, 3000),
                 std::min<BigInt>(stage.all.height, 3000)};
  const Cells piece = cropped(stage.start.cells, part);
  const std::string text = text_to_copy(piece, stage.start.rule);
  stage.universe.edit([&](const Pattern& pattern) { return cleared(pattern.cells, part); });
  const Cells pasted = cells_to_paste(parse_pattern(text, "the clipboard"), stage.start.rule);
  Cargo cargo(stage.universe.pattern().cells, pasted, pasted.bounding_box().value_or(Box{}));
  cargo.move_to(piece.bounding_box().value_or(Box{}).corner());
  stage.universe.pick_up(cargo);
  stage.universe.commit();
  return stage.population;
}

BigInt undo(Stage& stage) {
  stage.universe.undo();
  return stage.population;
}

BigInt rewind(Stage& stage) {
  stage.universe.seek(0);
  return stage.population;
}

BigInt change_rule(Stage& stage) {
  stage.universe.set_rule(Rule::parse("B36/S23" + stage.start.rule.topology.suffix()));
  return stage.population;
}

constexpr Action actions[] = {
    {"draw", nothing, draw},
    {"clear", nothing, clear},
    {"carry", lift, carry},
    {"flip", lift, flip_selection},
    {"cut_and_paste", nothing, cut_and_paste},
    {"undo", [](Stage& stage) { clear(stage); }, undo},
    {"rewind", [](Stage& stage) { stage.universe.seek(2); }, rewind},
    {"change_rule", nothing, change_rule},
};

void time_action(benchmark::State& state, const Action& action, const Pattern& start) {
  Stage stage(start);
  for ([[maybe_unused]] auto iteration : state) {
    action.prepare(stage);
    const Clock::time_point began = Clock::now();
    const BigInt expected = action.act(stage);
    const BigInt shown = stage.population_of_frame();
    state.SetIterationTime(std::chrono::duration<double>(Clock::now() - began).count());
    if (shown != expected) return state.SkipWithError("wrong population");
    stage.universe.undo();
  }
}

const bool registered = [] {
  for (const Action& action : actions) {
    for (const Scene& scene : scenes) {
      for (const std::int64_t side : {64, 2048, 6500}) {
        const std::string name = fmt::format("edit/{}/{}/{}", action.name, scene.name, side);
        benchmark::RegisterBenchmark(name.c_str(),
                                     [&action, &scene, side](benchmark::State& state) {
                                       time_action(state, action, scene.make(side));
                                     })
            ->UseManualTime()
            ->Iterations(10)
            ->Unit(benchmark::kMillisecond);
      }
    }
  }
  return true;
}();

}  // namespace
}  // namespace lightcone::bench
