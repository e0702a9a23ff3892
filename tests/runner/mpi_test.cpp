#include <fmt/core.h>

#include <csignal>

#include "tests/runner/jobs.hpp"

#ifndef LIGHTCONE_MPIEXEC
#define LIGHTCONE_MPIEXEC ""
#endif

namespace lightcone::test {
namespace {

using testing::HasSubstr;

class Cluster : public Jobs {
 protected:
  void SetUp() override {
    if (std::string_view(LIGHTCONE_MPIEXEC).empty()) GTEST_SKIP() << "this build has no MPI";
  }

  // On this machine alone, through shared memory, however few its cores and whoever the user is.
  static std::string on_ranks(int ranks, const std::string& command) {
    return fmt::format(
        "env OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1 "
        "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader "
        "OMPI_MCA_odls_base_sigkill_timeout=0 '{}' -n {} {}",
        LIGHTCONE_MPIEXEC, ranks, command);
  }

  // Each rank leaves its process's number in the file rankN.
  static std::string with_known_processes(const std::string& arguments) {
    return "sh -c 'echo $$ >rank$OMPI_COMM_WORLD_RANK; exec lightcone-mpi " + arguments + "'";
  }
};

TEST_F(Cluster, GivesTheResultsOfOneProcess) {
  const std::string batch =
      "batch --soup 64x64 --rule B3/S23:T64,64 --density 0.2,0.5 --seeds 1..3000 --until stable --every 900";
  const Rows expected = rows(batch + " --summary one.csv");
  for (const int ranks : {1, 4}) {
    const Outcome outcome =
        shell("LIGHTCONE_MPI_TRAFFIC=1 " +
              on_ranks(ranks, "lightcone-mpi " + batch + " --threads 2 --format json --summary many.csv"));
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(outcome.errors.find("took 0 messages") != std::string::npos, ranks == 1) << outcome.errors;
    EXPECT_TRUE(timeless_rows(outcome.output) == expected);
    EXPECT_EQ(folder.read("many.csv"), folder.read("one.csv"));
  }
  EXPECT_EQ(shell(on_ranks(3, "lightcone-mpi census --soups 3000")).output,
            shell("lightcone census --soups 3000").output);
}

TEST_F(Cluster, ResumesOnAnyNumberOfRanksAfterOneIsKilled) {
  const std::string batch =
      "batch --soup 256x256 --rule B3/S23:T256,256 --seeds 1..2000 --until stable -g 5000";
  const std::string resumable = batch + " -o t.json --checkpoint c --checkpoint-interval 5ms";
  int landed = 0;
  for (const auto& [ranks, victim, signal] : {std::tuple(3, 2, SIGKILL), {2, 0, SIGKILL}, {4, 1, SIGTERM}}) {
    const Outcome outcome = signal_after_save(on_ranks(ranks, with_known_processes(resumable)), signal,
                                              fmt::format("$(cat rank{})", victim));
    landed += outcome.status != 0 ? 1 : 0;
    ASSERT_EQ(shell("flock t.json true").status, 0);  // waits for rank 0 to go
  }
  EXPECT_GT(landed, 0);
  const Outcome last = shell(on_ranks(2, "lightcone-mpi " + resumable));
  ASSERT_EQ(last.status, 0) << last.errors;
  EXPECT_TRUE(timeless_rows(folder.read("t.json")) == rows(batch));
}

TEST_F(Cluster, ReportsAMistakeOnceAndWithItsStatus) {
  const Outcome outcome = shell(on_ranks(3, "lightcone-mpi batch --soup 8x8 --seeds 5..1"));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.errors, HasSubstr("backwards"));
  EXPECT_EQ(outcome.errors.find("backwards"), outcome.errors.rfind("backwards"));
  EXPECT_EQ(shell(on_ranks(3, "lightcone-mpi batch glider missing.rle")).status, 1);
  EXPECT_EQ(shell(on_ranks(2, "lightcone-mpi census --time-limit 0.1")).status, 3);
}

TEST_F(Cluster, LeavesTheRunnerFreeOfMpi) {
  const std::string libraries = shell("ldd \"$(command -v lightcone)\"").output;
  EXPECT_THAT(libraries, HasSubstr("libc."));
  EXPECT_THAT(libraries, testing::Not(HasSubstr("libmpi")));
}

}  // namespace
}  // namespace lightcone::test
