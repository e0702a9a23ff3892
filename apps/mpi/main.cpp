#include <array>

#include "apps/mpi/ranks.hpp"
#include "apps/runner/commands.hpp"
#include "apps/runner/job_commands.hpp"

int main(int argc, char** argv) {
  using namespace lightcone::app;
  World world(argc, argv);
  static Rank rank(world);  // a Subcommand takes plain functions
  constexpr JobRunner on_all_ranks = [](Job& job, const JobOptions& options) {
    return rank.run(job, options);
  };
  const std::array commands{
      Subcommand{batch_command.name, batch_command.summary, [] { return make_batch_command(on_all_ranks); }},
      Subcommand{census_command.name, census_command.summary,
                 [] { return make_census_command(on_all_ranks); }},
  };
  return rank.take_part([&] {
    return run_program(argc, argv, "Lightcone's jobs on a cluster. Try: mpirun -n 4 lightcone-mpi census",
                       commands);
  });
}
