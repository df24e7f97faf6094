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

# The options come from --help, where each is a flag, two or more spaces, and its meaning.
man1_MANS = clsnn-run.1
EXTRA_DIST += cli/clsnn-run.1.in
CLEANFILES += clsnn-run.1
clsnn-run.1: cli/clsnn-run.1.in clsnn-run$(EXEEXT)
	$(AM_V_GEN)./clsnn-run --help | sed -n 's/-/\\-/g; s/^  \(\\-.*[^ ]\)   */.TP\n.B \1\n/p' | \
	  sed -e '/@OPTIONS@/{r /dev/stdin' -e 'd}' $(srcdir)/cli/clsnn-run.1.in >$@
