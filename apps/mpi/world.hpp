#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace lightcone::app {

struct Message {
  int source = 0;
  std::string bytes;
};

// MPI, for as long as this lasts. Any thread may call it. MPI's own errors end all the ranks.
class World {
 public:
  static constexpr int any_rank = -1;

  World(int& argc, char**& argv);
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  int rank() const { return rank_; }
  int size() const { return size_; }

  // Among the ranks of this machine: this one's number, how many they are, and how many of them may
  // run on this one's cores. The counts include it.
  int local_rank() const { return local_rank_; }
  int local_size() const { return local_size_; }
  int ranks_on_own_cores() const { return ranks_on_own_cores_; }

  // Returns once the bytes are on their way.
  void send(int rank, int tag, const std::string& bytes);
  std::optional<Message> try_receive(int rank, int tag);
  std::string receive(int rank, int tag);

  void abort(int status);

 private:
  std::mutex mutex_;
  int rank_ = 0;
  int size_ = 1;
  int local_rank_ = 0;
  int local_size_ = 1;
  int ranks_on_own_cores_ = 1;
};

// Sleeps that lengthen. MPI's own waits spin, on a core that a worker could use.
class Backoff {
 public:
  void sleep() {
    std::this_thread::sleep_for(time_);
    time_ = std::min(2 * time_, std::chrono::microseconds(320));
  }

 private:
  std::chrono::microseconds time_{20};
};

}  // namespace lightcone::app
