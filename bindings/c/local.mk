lib_LTLIBRARIES = libclsnn.la
include_HEADERS = bindings/c/clsnn.h
libclsnn_la_SOURCES = \
	bindings/c/basics.c \
	bindings/c/builder.c \
	bindings/c/checkpoint.c \
	bindings/c/connections.c \
	bindings/c/genn/arrays.c \
	bindings/c/genn/events.c \
	bindings/c/genn/genn.h \
	bindings/c/genn/load.c \
	bindings/c/genn/run.c \
	bindings/c/genn/unbake.c \
	bindings/c/genn/wiring.c \
	bindings/c/inject.c \
	bindings/c/internal.h \
	bindings/c/load.c \
	bindings/c/options.c \
	bindings/c/placement.c \
	bindings/c/results.c \
	bindings/c/run.c \
	bindings/c/session.c \
	bindings/c/sweep.c \
	bindings/c/values.c
libclsnn_la_LIBADD = libcore.la
libclsnn_la_LDFLAGS = -version-info 2:0:2 -no-undefined

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = clsnn.pc
