#include "apps/viewer/state_machine.hpp"

#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace lightcone::test {
namespace {

// The farmer must row a fox, a chicken and some grain over, one at a time, with nothing eaten.
struct Crossing {
  enum class State { near_bank, far_bank, won, lost };
  enum class Cargo { nothing, fox, chicken, grain };
  using Machine = StateMachine<State, Cargo, Crossing>;

  bool over(Cargo cargo) const { return across[static_cast<int>(cargo)]; }
  template <Cargo cargo>
  bool at_hand() const {
    return over(cargo) == over(Cargo::nothing);
  }
  bool left_together(Cargo a, Cargo b) const { return over(a) == over(b) && over(a) != over(Cargo::nothing); }
  template <Cargo cargo>
  void row() {
    across[0] = across[static_cast<int>(cargo)] = !across[0];
  }
  template <Cargo cargo>
  bool fatal() const {
    Crossing after = *this;
    after.row<cargo>();
    return at_hand<cargo>() && (after.left_together(Cargo::fox, Cargo::chicken) ||
                                after.left_together(Cargo::chicken, Cargo::grain));
  }
  bool only_chicken_left() const {
    return over(Cargo::fox) && over(Cargo::grain) && at_hand<Cargo::chicken>();
  }

  template <Cargo cargo>
  static void add_rows(std::vector<Machine::Row>& rows) {
    for (const auto& [from, to] :
         {std::pair{State::near_bank, State::far_bank}, {State::far_bank, State::near_bank}}) {
      rows.push_back({from, cargo, &Crossing::fatal<cargo>, {}, State::lost});
      rows.push_back({from, cargo, &Crossing::at_hand<cargo>, {&Crossing::row<cargo>}, to});
    }
  }

  static std::vector<Machine::Row> table() {
    std::vector<Machine::Row> rows{
        {State::near_bank, Cargo::chicken, &Crossing::only_chicken_left, {}, State::won}};
    add_rows<Cargo::nothing>(rows);
    add_rows<Cargo::fox>(rows);
    add_rows<Cargo::chicken>(rows);
    add_rows<Cargo::grain>(rows);
    return rows;
  }

  std::array<bool, 4> across{};  // the farmer's is first
};

TEST(StateMachine, TheCrossingIsWonInSevenMovesAndNoFewer) {
  const std::vector<Crossing::Machine::Row> table = Crossing::table();
  for (int length = 1; length <= 7; ++length) {
    int wins = 0;
    for (int moves = 0; moves < 1 << (2 * length); ++moves) {
      Crossing crossing;
      Crossing::Machine machine(table, Crossing::State::near_bank, crossing);
      for (int i = 0; i < length; ++i) machine.send(static_cast<Crossing::Cargo>(moves >> (2 * i) & 3));
      wins += machine.state() == Crossing::State::won ? 1 : 0;
    }
    EXPECT_EQ(wins, length == 7 ? 2 : 0) << length;
  }
}

struct Vendor {
  enum class State { collecting, paid };
  enum class Event { nickel, dime, quarter, counted, choose, refund };
  using Machine = StateMachine<State, Event, Vendor>;

  template <int cents>
  void take() {
    credit += cents;
    machine.send(Event::counted);
  }
  bool enough() const { return credit >= 35; }
  void vend() {
    if (jammed) throw std::runtime_error("jammed");
    credit -= 35;
    tray += "can ";
  }
  void give_change() { tray += std::to_string(std::exchange(credit, 0)) + "c "; }

  void send(std::initializer_list<Event> events) {
    for (const Event event : events) machine.send(event);
  }

  std::vector<Machine::Row> table{
      {State::collecting, Event::nickel, nullptr, {&Vendor::take<5>}, State::collecting},
      {State::collecting, Event::dime, nullptr, {&Vendor::take<10>}, State::collecting},
      {State::collecting, Event::quarter, nullptr, {&Vendor::take<25>}, State::collecting},
      {State::collecting, Event::counted, &Vendor::enough, {}, State::paid},
      {State::collecting, Event::refund, nullptr, {&Vendor::give_change}, State::collecting},
      {State::paid, Event::choose, nullptr, {&Vendor::vend, &Vendor::give_change}, State::collecting},
      {State::paid, Event::refund, nullptr, {&Vendor::give_change}, State::collecting},
  };
  Machine machine{table, State::collecting, *this};
  int credit = 0;
  bool jammed = false;
  std::string tray;
};

TEST(StateMachine, TheVendingMachineWants35Cents) {
  using enum Vendor::Event;
  Vendor vendor;
  vendor.send({quarter, nickel, choose});
  EXPECT_EQ(vendor.tray, "");
  vendor.send({nickel, choose, quarter, quarter, choose, dime, refund});
  EXPECT_EQ(vendor.tray, "can 0c can 15c 10c ");
}

TEST(StateMachine, AnActionThatThrowsLeavesTheState) {
  using enum Vendor::Event;
  Vendor vendor;
  vendor.jammed = true;
  EXPECT_THROW(vendor.send({quarter, dime, choose}), std::runtime_error);
  EXPECT_EQ(vendor.machine.state(), Vendor::State::paid);
  vendor.send({refund});
  EXPECT_EQ(vendor.tray, "35c ");
}

struct Slider {
  enum class State { resting, dragging, springing, unlocked };
  enum class Event { press, move, release, tick };
  using Machine = StateMachine<State, Event, Slider>;

  bool on_knob() const { return std::abs(pointer - knob) <= 5; }
  bool at_end() const { return knob == 100; }
  bool nearly_home() const { return knob <= 30; }
  void follow() { knob = std::clamp(pointer, 0, 100); }
  void spring() { knob = std::max(knob - 30, 0); }

  State send(Event event, int at = 0) {
    pointer = at;
    machine.send(event);
    return machine.state();
  }

  std::vector<Machine::Row> table{
      {State::resting, Event::press, &Slider::on_knob, {}, State::dragging},
      {State::dragging, Event::move, nullptr, {&Slider::follow}, State::dragging},
      {State::dragging, Event::release, &Slider::at_end, {}, State::unlocked},
      {State::dragging, Event::release, nullptr, {}, State::springing},
      {State::springing, Event::tick, &Slider::nearly_home, {&Slider::spring}, State::resting},
      {State::springing, Event::tick, nullptr, {&Slider::spring}, State::springing},
  };
  Machine machine{table, State::resting, *this};
  int pointer = 0;
  int knob = 0;
};

TEST(StateMachine, TheSliderSpringsBackUnlessItReachesTheEnd) {
  using enum Slider::Event;
  using enum Slider::State;
  Slider slider;
  EXPECT_EQ(slider.send(press, 50), resting);
  EXPECT_EQ(slider.send(press, 2), dragging);
  slider.send(move, 55);
  EXPECT_EQ(slider.send(release), springing);
  EXPECT_EQ(slider.send(tick), springing);
  EXPECT_EQ(slider.knob, 25);
  EXPECT_EQ(slider.send(tick), resting);
  EXPECT_EQ(slider.knob, 0);
  slider.send(press, 0);
  slider.send(move, 140);
  EXPECT_EQ(slider.send(release), unlocked);
}

}  // namespace
}  // namespace lightcone::test
