/* C's operators and the functions of its library, on typed values. */
#pragma once

#include "io/genn/code/coder.h"

/* The type in which C combines two values. */
CType common_type(CType a, CType b);

/* Any binary operator but the logical ones, the comma and those that assign. */
Value operate(Coder *coder, const char *sign, Value a, Value b);

/* False if there is no such function for so many arguments. */
bool call_builtin(Coder *coder, const char *name, const Value *arguments, unsigned count,
                  Value *result);

/* A library function that is written in the language itself, or nullptr. */
const char *library_function(const char *name, CType *result);
