bin_PROGRAMS = clsnn-run
clsnn_run_SOURCES = \
	cli/arguments.c cli/arguments.h \
	cli/job.c cli/job.h \
	cli/main.c \
	cli/progress.c cli/progress.h \
	cli/report.c cli/report.h \
	cli/self_test.c cli/self_test.h
clsnn_run_CPPFLAGS = $(AM_CPPFLAGS) $(CLI_CFLAGS)
if STANDALONE
clsnn_run_LDADD = $(libclsnn_la_OBJECTS) libcore.la $(CLI_LIBS)
else
clsnn_run_LDADD = libclsnn.la $(CLI_LIBS) $(MPI_LIBS) $(LIBM)
endif
