/* Takes part in an MPI job, if a launcher such as mpirun or srun has started the command. */
#pragma once

#include <clsnn.h>

/* False if it is one of several ranks, and this build has no MPI. */
bool job_join(void);

/* The first rank speaks for all. A process on its own is the first. */
bool job_is_first(void);

/* Gives every rank the first one's `verdict`. */
bool job_follow(bool verdict);

/* Has the simulation span the job. */
clsnn_status job_share(clsnn_options *options, clsnn_error **error);

/* Waits for the other ranks. It is also called at exit. */
void job_leave(void);
