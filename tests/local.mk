if HAVE_CHECK
check_PROGRAMS = tests/unit/unit-tests
TESTS = $(check_PROGRAMS)
endif

tests_unit_unit_tests_SOURCES = \
	tests/unit/main.c tests/unit/suites.h \
	tests/unit/scratch.c tests/unit/scratch.h \
	tests/unit/api.c \
	tests/unit/decimal.c \
	tests/unit/nwb.c \
	tests/unit/philox.c \
	tests/unit/spike_sorter.c \
	tests/unit/staged_file.c \
	tests/unit/text.c
tests_unit_unit_tests_CPPFLAGS = $(AM_CPPFLAGS) $(CHECK_CFLAGS)
tests_unit_unit_tests_LDADD = libclsnn.la libcore.la $(CHECK_LIBS)
