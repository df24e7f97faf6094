AC_INIT([clsnn], [0.1.0])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
#if __GNUC__ < 16 && __clang_major__ < 22
#error too old
#endif
]])], [], [AC_MSG_ERROR([$CC is too old: set CC to GCC 16 or later])])
AM_PROG_AR
LT_INIT([disable-static])
LT_LIB_M

PKG_CHECK_MODULES([DEPS], [glib-2.0 >= 2.68 libxml-2.0 hdf5 jansson OpenCL])
PKG_CHECK_MODULES([CLI], [glib-2.0 >= 2.68 jansson])
PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_ARG_WITH([mpi],
  [AS_HELP_STRING([--with-mpi@<:@=MODULE@:>@],
    [need MPI, or the one with this pkg-config module (default: Open MPI or MPICH, if found)])],
  [], [with_mpi=check])
AS_CASE([$with_mpi], [no], [mpi_modules=], [yes|check], [mpi_modules="mpi-c ompi-c mpich"],
  [mpi_modules=$with_mpi])
have_mpi=no
for module in $mpi_modules; do
  PKG_CHECK_EXISTS([$module], [have_mpi=yes; break])
done
AS_CASE([$have_mpi:$with_mpi],
  [yes:*], [PKG_CHECK_MODULES([MPI], [$module])
            AC_DEFINE([HAVE_MPI], [1], [Whether runs can span MPI ranks.])],
  [no:no|no:check], [],
  [AC_MSG_ERROR([pkg-config finds none of: $mpi_modules])])
AM_CONDITIONAL([HAVE_MPI], [test "$have_mpi" = yes])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_ARG_ENABLE([standalone],
  [AS_HELP_STRING([--enable-standalone], [link the library into clsnn-run])])
AM_CONDITIONAL([STANDALONE], [test "$enable_standalone" = yes])

AC_CONFIG_FILES([Makefile clsnn.pc:bindings/c/clsnn.pc.in])
AC_OUTPUT
