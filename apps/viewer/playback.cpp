#include "apps/viewer/playback.hpp"

#include "apps/viewer/numbers.hpp"

namespace lightcone {

std::span<const Playback::Machine::Row> Playback::table() {
  using enum Mode;
  using P = Playback;
  // clang-format off
  static constexpr Machine::Row rows[] = {
      {paused,       Event::toggle,       &P::travelling, {&P::stop},                   paused},
      {paused,       Event::toggle,       nullptr,        {&P::start},                  running},
      {paused,       Event::pause,        nullptr,        {&P::stop},                   paused},
      {paused,       Event::step_one,     nullptr,        {&P::advance_one},            paused},
      {paused,       Event::step,         nullptr,        {&P::advance_step},           paused},
      {paused,       Event::step_back,    nullptr,        {&P::retreat_one},            paused},
      {paused,       Event::go_to,        nullptr,        {&P::travel},                 paused},
      {paused,       Event::hold,         nullptr,        {&P::stop},                   held_paused},
      {running,      Event::toggle,       nullptr,        {&P::stop},                   paused},
      {running,      Event::pause,        nullptr,        {&P::stop},                   paused},
      {running,      Event::step_one,     nullptr,        {&P::stop},                   paused},
      {running,      Event::step,         nullptr,        {&P::stop},                   paused},
      {running,      Event::step_back,    nullptr,        {&P::stop, &P::retreat_one},  paused},
      {running,      Event::go_to,        nullptr,        {&P::stop, &P::travel},       paused},
      {running,      Event::change_speed, nullptr,        {&P::start},                  running},
      {running,      Event::hold,         nullptr,        {&P::stop},                   held_running},
      {held_paused,  Event::toggle,       nullptr,        {},                           held_running},
      {held_paused,  Event::let_go,       nullptr,        {},                           paused},
      {held_running, Event::toggle,       nullptr,        {},                           held_paused},
      {held_running, Event::pause,        nullptr,        {},                           held_paused},
      {held_running, Event::let_go,       nullptr,        {&P::start},                  running},
  };
  // clang-format on
  return rows;
}

Playback::Playback(Player& player) : player_(player), machine_(table(), Mode::paused, *this) {}

void Playback::go_to(const BigInt& generation) {
  destination_ = generation;
  send(Event::go_to);
}

void Playback::set_speed(Speed speed) {
  speed_ = speed;
  send(Event::change_speed);
}

std::span<const Scrubber::Machine::Row> Scrubber::table() {
  using enum State;
  using S = Scrubber;
  // clang-format off
  static constexpr Machine::Row rows[] = {
      {resting,  Event::press,   &S::has_past, {&S::grab, &S::follow_pointer}, dragging},
      {dragging, Event::move,    &S::moved,    {&S::follow_pointer},           dragging},
      {dragging, Event::release, nullptr,      {},                             resting},
      {dragging, Event::cancel,  nullptr,      {&S::spring_back},              resting},
  };
  // clang-format on
  return rows;
}

Scrubber::Scrubber(const Player& player, Playback& playback)
    : player_(player), playback_(playback), machine_(table(), State::resting, *this) {}

void Scrubber::send(Event event, double place) {
  place_ = place;
  machine_.send(event);
}

double Scrubber::place_of(const BigInt& generation) const {
  return has_past() ? std::clamp(ratio(generation - first(), last() - first()), 0.0, 1.0) : 0;
}

BigInt Scrubber::generation_at(double place) const {
  constexpr int bits = 30;
  const BigInt share(std::clamp(place, 0.0, 1.0) * (1 << bits));
  return first() + (((last() - first()) * share + (1 << (bits - 1))) >> bits);
}

void Scrubber::grab() {
  first_ = first();
  last_ = last();
  grabbed_at_ = generation();
}

void Scrubber::follow_pointer() {
  chosen_ = generation_at(place_);
  playback_.go_to(chosen_);
}

}  // namespace lightcone
