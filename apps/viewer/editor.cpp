#include "apps/viewer/editor.hpp"

#include <fmt/core.h>

#include <cmath>

#include "lightcone/error.hpp"

namespace lightcone {
namespace {

Box single(const BigPoint& cell) { return {cell.x, cell.y, 1, 1}; }

// `cells` with `piece`, which lay in `source`, turned and then put down at `corner`.
Cells put_down(const Cells& cells, Cells piece, Box source, const std::vector<Turn>& turns,
               const BigPoint& corner) {
  for (const Turn turn : turns) {
    piece = turned(piece, source, turn);
    source = turned(source, turn);
  }
  return overlaid(cells, piece.moved(corner - source.corner()));
}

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
      {idle,      Event::paste,   nullptr,          {&E::begin, &E::hold, &E::lift_paste},     pasting},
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

void Editor::paste(const Pattern& pattern) {
  const Rule& rule = player_.frame().rule;
  const Cells cells = cells_for_rule(pattern, rule);
  if (pattern.rule.family() != Rule::Family::history && cells.population() != pattern.cells.population()) {
    throw InputError(
        fmt::format("the clipboard's pattern has states that {} lacks; File > Open clipboard runs it in {}",
                    rule.name(), pattern.rule.name()));
  }
  const std::optional<Box> box = cells.bounding_box();
  if (!box) throw InputError("the clipboard's pattern has no cells");
  require_room(*box);
  finish();
  if (state() == State::panning) cancel();
  load_ = {cells, *box, {}, *box};
  machine_.send(Event::paste);
}

void Editor::turn(Turn turn) {
  if (state() == State::moving || state() == State::pasting) {
    require_room(turned(load_.box, turn));
    load_.turns.push_back(turn);
    load_.box = turned(load_.box, turn);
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
    return put_down(cleared(pattern.cells, source), cropped(pattern.cells, source), source, {turn}, corner);
  });
}

void Editor::begin() {
  first_cell_ = last_cell_ = cell();
  left_first_cell_ = false;
  selection_before_ = selection_;
  stroke_.clear();
}

void Editor::commit() {
  player_.post([](Universe& universe) { universe.commit(); });
  playback_.send(Playback::Event::let_go);
  load_ = {};
}

void Editor::discard() {
  player_.post([](Universe& universe) { universe.discard(); });
  playback_.send(Playback::Event::let_go);
  load_ = {};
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
  for (std::int64_t step = 0; step <= steps; ++step) {
    const auto part = [&](std::int64_t whole) { return floor_div(2 * whole * step + steps, 2 * steps); };
    const Point point = from.corner() + Point{part(span.x), part(span.y)};
    if (grid.contains({point.x, point.y, 1, 1})) stroke_.push_back(point);
  }
  // A stroke that starts on a cell in the pen's own state rubs out.
  const auto stroke = [origin = first_cell_, points = stroke_,
                       ink = tool == Tool::erase ? 0 : pen](const Pattern& pattern) {
    const int state = std::min(ink, pattern.rule.states() - 1);
    return painted(pattern.cells, origin, points, state_at(pattern.cells, origin) == state ? 0 : state);
  };
  player_.post([stroke](Universe& universe) { universe.preview(stroke); }, Player::Topic::preview);
}

void Editor::extend_selection() {
  last_cell_ = cell();
  left_first_cell_ |= last_cell_ != first_cell_;
  selection_ = kept_on_grid(single(first_cell_)).united(kept_on_grid(single(last_cell_)));
}

void Editor::lift_selection() {
  if (selection_) load_ = {std::nullopt, *selection_, {}, *selection_};
}

void Editor::lift_paste() {
  load_.box.x = first_cell_.x - load_.box.width / 2;
  load_.box.y = first_cell_.y - load_.box.height / 2;
  carry();
}

void Editor::carry() {
  last_cell_ = cell();
  const BigPoint corner = load_.box.corner() + (last_cell_ - first_cell_);
  const Box target = kept_on_grid({corner.x, corner.y, load_.box.width, load_.box.height});
  selection_ = target;
  const auto carried = [load = load_, to = target.corner()](const Pattern& pattern) {
    if (load.pasted) return put_down(pattern.cells, *load.pasted, load.source, load.turns, to);
    return put_down(cleared(pattern.cells, load.source), cropped(pattern.cells, load.source), load.source,
                    load.turns, to);
  };
  player_.post([carried](Universe& universe) { universe.preview(carried); }, Player::Topic::preview);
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
