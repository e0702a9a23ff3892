#include "apps/mpi/world.hpp"

#include <mpi.h>
#include <sched.h>

#include <algorithm>
#include <vector>

#include "apps/common/console.hpp"
#include "apps/common/exit_status.hpp"

namespace lightcone::app {

World::World(int& argc, char**& argv) {
  int threading = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &threading);
  if (threading < MPI_THREAD_SERIALIZED) {
    print_message("this MPI library cannot be called from several threads in turn");
    abort(exit_status::failed);
  }
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);

  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &machine);
  MPI_Comm_rank(machine, &local_rank_);
  MPI_Comm_size(machine, &local_size_);
  cpu_set_t own{};
  sched_getaffinity(0, sizeof(own), &own);
  std::vector<cpu_set_t> all(local_size_);
  MPI_Allgather(&own, sizeof(own), MPI_BYTE, all.data(), sizeof(own), MPI_BYTE, machine);
  MPI_Comm_free(&machine);
  ranks_on_own_cores_ = std::max<int>(1, std::ranges::count_if(all, [&](cpu_set_t cores) {
                                        CPU_AND(&cores, &cores, &own);
                                        return CPU_COUNT(&cores) != 0;
                                      }));
}

World::~World() { MPI_Finalize(); }

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): MPI_Test completes the request
void World::send(int rank, int tag, const std::string& bytes) {
  std::unique_lock lock(mutex_);
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Isend(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, rank, tag, MPI_COMM_WORLD, &request);
  for (Backoff backoff;; lock.lock()) {
    int sent = 0;
    MPI_Test(&request, &sent, MPI_STATUS_IGNORE);
    if (sent != 0) return;
    lock.unlock();
    backoff.sleep();
  }
}
// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

std::optional<Message> World::try_receive(int rank, int tag) {
  const std::lock_guard lock(mutex_);
  int arrived = 0;
  MPI_Status status{};
  // Open MPI looks first and takes in new messages afterwards, so one probe is a sleep late.
  for (int probe = 0; probe < 2 && arrived == 0; ++probe) {
    MPI_Iprobe(rank == any_rank ? MPI_ANY_SOURCE : rank, tag, MPI_COMM_WORLD, &arrived, &status);
  }
  if (arrived == 0) return std::nullopt;
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  Message message{status.MPI_SOURCE, std::string(size, '\0')};
  MPI_Recv(message.bytes.data(), size, MPI_BYTE, message.source, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return message;
}

std::string World::receive(int rank, int tag) {
  for (Backoff backoff;; backoff.sleep()) {
    if (std::optional<Message> message = try_receive(rank, tag)) return std::move(message->bytes);
  }
}

void World::abort(int status) {
  const std::lock_guard lock(mutex_);
  MPI_Abort(MPI_COMM_WORLD, status);
}

}  // namespace lightcone::app
