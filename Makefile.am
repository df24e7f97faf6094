ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -I$(srcdir) -I$(srcdir)/bindings/c -D_GNU_SOURCE -DCL_TARGET_OPENCL_VERSION=120 \
	$(DEPS_CFLAGS) $(MPI_CFLAGS)
# Contraction is off so that values computed on the host do not depend on the compiler.
AM_CFLAGS = -std=c23 -Wall -Wextra $(WERROR) -fvisibility=hidden -ffp-contract=off

EXTRA_DIST = CHANGELOG.md LICENSE README.md build-aux/embed docs examples
CLEANFILES =

# Everything but the public interface. The unit tests link it to reach hidden symbols.
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES =
nodist_libcore_la_SOURCES =
libcore_la_LIBADD = $(DEPS_LIBS) $(MPI_LIBS) $(LIBM)

EMBED = $(AM_V_GEN)$(SHELL) $(srcdir)/build-aux/embed

include lib/local.mk
include neuroml/local.mk
include kernels/local.mk
include codegen/local.mk
include io/local.mk
include bindings/c/local.mk
include bindings/python/local.mk
include cli/local.mk
include tests/local.mk
