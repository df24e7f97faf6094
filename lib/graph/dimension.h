/* Physical dimensions, as powers of the SI base units. */
#pragma once

#include <stdint.h>

enum { MASS, LENGTH, TIME, CURRENT, TEMPERATURE, AMOUNT, LUMINOSITY, BASE_DIMENSIONS };

typedef struct {
  int8_t power[BASE_DIMENSIONS];
} Dimension;

#define DIMENSIONLESS ((Dimension){{}})
#define DIMENSION_TIME ((Dimension){{[TIME] = 1}})
#define DIMENSION_LENGTH ((Dimension){{[LENGTH] = 1}})
#define DIMENSION_VOLTAGE ((Dimension){{[MASS] = 1, [LENGTH] = 2, [TIME] = -3, [CURRENT] = -1}})

bool dimension_equal(Dimension a, Dimension b);

/* The dimension of a * b^power. */
Dimension dimension_product(Dimension a, Dimension b, int power);

/* The SI unit: "volts", "amperes" and so on where it has a name, else as "kg m^2 s^-3".
 * The caller frees it. */
char *dimension_unit(Dimension dimension);
