#include "apps/viewer/editor.hpp"

#include <fmt/core.h>

#include <cmath>

#include "lightcone/error.hpp"

namespace lightcone {
namespace {

Box single(const BigPoint& cell) { return {cell.x, cell.y, 1, 1}; }

}  // namespace

std::span<const Editor::Machine::Row> Editor::table() {
  using enum State;
  using E = Editor;
  // clang-format off
  static constexpr Machine::Row rows[] = {
      {idle,      Event::press,   &E::can_draw,     {&E::begin, &E::hold, &E::extend_stroke},  drawing},
      {idle,      Event::press,   &E::pen_tool,     {&E::suggest_zoom},                        panning},
      {idle,      Event::press,   &E::can_move,     {&E::begin, &E::hold, &E::lift_selection}, moving},
      {idle,      Event::press,   &E::select_tool,  {&E::begin, &E::extend_selection},         selecting},
      {idle,      Event::press,   nullptr,          {},                                        panning},
      {idle,      Event::grab,    nullptr,          {},                                        panning},
      {idle,      Event::paste,   nullptr,          {&E::begin, &E::hold, &E::centre_paste},   pasting},
      {idle,      Event::cancel,  nullptr,          {&E::deselect},                            idle},
      {drawing,   Event::move,    &E::on_new_cell,  {&E::extend_stroke},                       drawing},
      {drawing,   Event::release, nullptr,          {&E::commit},                              idle},
      {drawing,   Event::finish,  nullptr,          {&E::commit},                              idle},
      {drawing,   Event::cancel,  nullptr,          {&E::discard},                             idle},
      {selecting, Event::move,    &E::on_new_cell,  {&E::extend_selection},                    selecting},
      {selecting, Event::release, &E::only_clicked, {&E::deselect},                            idle},
      {selecting, Event::release, nullptr,          {},                                        idle},
      {selecting, Event::finish,  nullptr,          {},                                        idle},
      {selecting, Event::cancel,  nullptr,          {&E::restore_selection},                   idle},
      {moving,    Event::move,    &E::on_new_cell,  {&E::carry},                               moving},
      {moving,    Event::release, nullptr,          {&E::commit},                              idle},
      {moving,    Event::finish,  nullptr,          {&E::commit},                              idle},
      {moving,    Event::cancel,  nullptr,          {&E::discard, &E::restore_selection},      idle},
      {panning,   Event::move,    nullptr,          {&E::pan},                                 panning},
      {panning,   Event::release, nullptr,          {},                                        idle},
      {panning,   Event::cancel,  nullptr,          {},                                        idle},
      {pasting,   Event::move,    &E::on_new_cell,  {&E::carry},                               pasting},
      {pasting,   Event::press,   nullptr,          {&E::carry, &E::commit},                   idle},
      {pasting,   Event::grab,    nullptr,          {},                                        panning_to_paste},
      {pasting,   Event::finish,  nullptr,          {&E::commit},                              idle},
      {pasting,   Event::cancel,  nullptr,          {&E::discard, &E::restore_selection},      idle},
      {panning_to_paste, Event::move,    nullptr,   {&E::pan},                                 panning_to_paste},
      {panning_to_paste, Event::release, nullptr,   {},                                        pasting},
      {panning_to_paste, Event::finish,  nullptr,   {&E::commit},                              idle},
      {panning_to_paste, Event::cancel,  nullptr,   {&E::discard, &E::restore_selection},      idle},
  };
  // clang-format on
  return rows;
}

Editor::Editor(Player& player, Playback& playback, View& view, std::function<void(const std::string&)> hint)
    : player_(player),
      playback_(playback),
      view_(view),
      hint_(std::move(hint)),
      pointer_(view.camera().middle()),
      machine_(table(), State::idle, *this) {}

void Editor::send(Event event, Pixel pointer) {
  last_pointer_ = std::exchange(pointer_, pointer);
  machine_.send(event);
}

bool Editor::over_selection() const { return selection_ && selection_->contains(single(cell())); }

void Editor::apply(Universe::Change change) {
  player_.post([change = std::move(change)](Universe& universe) { universe.edit(change); });
}

void Editor::paste(const Cells& cells, const Box& box) {
  require_room(box);
  finish();
  if (state() == State::panning) cancel();
  cargo_box_ = box;
  machine_.send(Event::paste);
  player_.post([cells, box](Universe& universe) {
    universe.pick_up({universe.pattern().cells, cells, box});
  });
  carry();
}

void Editor::turn(Turn turn) {
  if (state() == State::moving || state() == State::pasting) {
    require_room(turned(cargo_box_, turn));
    cargo_box_ = turned(cargo_box_, turn);
    player_.post([turn](Universe& universe) {
      if (std::optional<Cargo>& cargo = universe.cargo()) cargo->turn(turn);
    });
    return carry();
  }
  finish();
  if (!selection_) {
    return apply([turn](const Pattern& pattern) {
      const std::optional<Box> box = pattern.cells.bounding_box();
      return box ? turned(pattern.cells, *box, turn) : pattern.cells;
    });
  }
  const Box source = *selection_;
  require_room(turned(source, turn));
  const Box target = kept_on_grid(turned(source, turn));
  selection_ = target;
  apply([source, turn, corner = target.corner()](const Pattern& pattern) {
    Cargo cargo = Cargo::lifted(pattern.cells, source);
    cargo.turn(turn);
    cargo.move_to(corner);
    return cargo.put_down();
  });
}

void Editor::begin() {
  first_cell_ = last_cell_ = cell();
  left_first_cell_ = false;
  selection_before_ = selection_;
  stroke_ = {};
}

void Editor::commit() {
  player_.post([](Universe& universe) { universe.commit(); });
  playback_.send(Playback::Event::let_go);
}

void Editor::discard() {
  player_.post([](Universe& universe) { universe.discard(); });
  playback_.send(Playback::Event::let_go);
}

void Editor::extend_stroke() {
  // Only zooming out in mid-stroke can make a longer leap than this.
  const Rect reach = Rect{}.grown(1 << 15);
  const Rect from = single(last_cell_).seen_from(first_cell_);
  const Rect to = single(cell()).seen_from(first_cell_);
  if (to.empty() || !reach.contains(to)) return;
  last_cell_ = cell();
  const Point span = to.corner() - from.corner();
  const std::int64_t steps = std::max({std::abs(span.x), std::abs(span.y), std::int64_t{1}});
  const Rect grid = topology().unbounded() ? reach : Box::of(topology().bounds()).seen_from(first_cell_);
  std::vector<Point> line;
  for (std::int64_t step = 0; step <= steps; ++step) {
    const auto part = [&](std::int64_t whole) { return floor_div(2 * whole * step + steps, 2 * steps); };
    const Point point = from.corner() + Point{part(span.x), part(span.y)};
    if (grid.contains({point.x, point.y, 1, 1})) line.push_back(point);
  }
  stroke_ = overlaid(stroke_, dots(line, pen).moved(first_cell_));
  // A stroke that starts on a cell in the pen's own state rubs out.
  const auto stroke = [start = first_cell_, cells = stroke_, ink = pen,
                       erasing = tool == Tool::erase](const Pattern& pattern) {
    if (erasing || state_at(pattern.cells, start) == ink) return erased(pattern.cells, cells);
    return ink < pattern.rule.states() ? overlaid(pattern.cells, cells)
                                       : pattern.cells;  // the rule may be newer
  };
  player_.post([stroke](Universe& universe) { universe.preview(stroke); }, Player::Topic::preview);
}

void Editor::extend_selection() {
  last_cell_ = cell();
  left_first_cell_ |= last_cell_ != first_cell_;
  selection_ = kept_on_grid(single(first_cell_)).united(kept_on_grid(single(last_cell_)));
}

void Editor::lift_selection() {
  cargo_box_ = selection_.value_or(Box{});
  player_.post([box = cargo_box_](Universe& universe) {
    universe.pick_up(Cargo::lifted(universe.pattern().cells, box));
  });
}

void Editor::centre_paste() {
  cargo_box_.x = first_cell_.x - cargo_box_.width / 2;
  cargo_box_.y = first_cell_.y - cargo_box_.height / 2;
}

void Editor::carry() {
  last_cell_ = cell();
  const BigPoint corner = cargo_box_.corner() + (last_cell_ - first_cell_);
  const Box target = kept_on_grid({corner.x, corner.y, cargo_box_.width, cargo_box_.height});
  selection_ = target;
  const auto move = [to = target.corner()](Universe& universe) {
    if (std::optional<Cargo>& cargo = universe.cargo()) cargo->move_to(to);
  };
  player_.post(move, Player::Topic::preview);
}

void Editor::pan() { view_.drag({pointer_.x - last_pointer_.x, pointer_.y - last_pointer_.y}); }

Box Editor::kept_on_grid(Box box) const {
  const Rect grid = topology().bounds();
  if (topology().width != 0)
    box.x = std::max<BigInt>(grid.x, std::min<BigInt>(box.x, grid.right() - box.width));
  if (topology().height != 0)
    box.y = std::max<BigInt>(grid.y, std::min<BigInt>(box.y, grid.bottom() - box.height));
  return box;
}

void Editor::require_room(const Box& box) const {
  const Topology& grid = topology();
  if ((grid.width == 0 || box.width <= grid.width) && (grid.height == 0 || box.height <= grid.height)) return;
  throw InputError(fmt::format("{} by {} cells do not fit on the grid {}", box.width.get_str(),
                               box.height.get_str(), grid.suffix()));
}

}  // namespace lightcone
