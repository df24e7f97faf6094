#include "cli/job.h"

#include "config.h"

#include <glib.h>
#include <stdlib.h>

#ifdef HAVE_MPI
#include <mpi.h>
#endif

/* What Open MPI, MPICH and Slurm tell a rank. nullptr without a launcher. */
static const char *launcher_rank(void) {
  /* A parent that started Open MPI by itself, as importing PyNN does, hands down a rank too. */
  if (g_strcmp0(g_getenv("OMPI_MCA_ess"), "singleton") == 0)
    return nullptr;
  const char *rank = g_getenv("PMIX_RANK");
  rank = rank ? rank : g_getenv("OMPI_COMM_WORLD_RANK");
  return rank ? rank : g_getenv("PMI_RANK");
}

#ifdef HAVE_MPI
static int own_rank;
static bool has_joined;

/* MPI takes a third of a second to start, which a process on its own is spared. */
bool job_join(void) {
  int granted = 0;
  if (!launcher_rank())
    return true;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted);
  MPI_Comm_rank(MPI_COMM_WORLD, &own_rank);
  has_joined = true;
  atexit(job_leave);
  return true;
}

bool job_is_first(void) {
  return own_rank == 0;
}

bool job_follow(bool verdict) {
  if (has_joined)
    MPI_Bcast(&verdict, 1, MPI_C_BOOL, 0, MPI_COMM_WORLD);
  return verdict;
}

clsnn_status job_share(clsnn_options *options, clsnn_error **error) {
  if (!has_joined)
    return CLSNN_OK;
  g_autofree char *handle = g_strdup_printf("%d", (int)MPI_Comm_c2f(MPI_COMM_WORLD));
  return clsnn_options_set(options, "communicator", handle, error);
}

void job_leave(void) {
  if (has_joined)
    MPI_Finalize();
  has_joined = false;
}
#else
static bool is_above(const char *text, int least) {
  return text && g_ascii_strtoll(text, nullptr, 10) > least;
}

/* Each rank would run the whole model, and write the same files. */
bool job_join(void) {
  return job_is_first() && !is_above(g_getenv("OMPI_COMM_WORLD_SIZE"), 1) &&
         !is_above(g_getenv("PMI_SIZE"), 1);
}

bool job_is_first(void) {
  return !is_above(launcher_rank(), 0);
}

bool job_follow(bool verdict) {
  return verdict;
}

clsnn_status job_share([[maybe_unused]] clsnn_options *options,
                       [[maybe_unused]] clsnn_error **error) {
  return CLSNN_OK;
}

void job_leave(void) {
}
#endif
