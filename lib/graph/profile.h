/* The chance of a connection as steps over distance. Coordinates are whole nanometres, so that
 * distances compare exactly, and alike on every device. */
#pragma once

#include "lib/base/arena.h"

#include <stdint.h>

constexpr double NANOMETRES_IN_A_METRE = 1e9;
/* Squared distances fit 63 bits. */
constexpr double FARTHEST_COORDINATE = 5e8;

typedef struct {
  int64_t xyz[3];
} Location;

typedef struct {
  int64_t squared; /* the distance from which on it holds */
  double chance;
} ProfileStep;

typedef struct {
  const Location *sources, *targets;
  GArray *steps; /* ProfileStep, from distance 0 */
  double highest;
} Profile;

/* The squared distance that no pair exceeds. */
int64_t profile_reach(const Profile *profile, uint32_t sources, uint32_t targets);

/* Follows `chance`, a function of nanometres, to a thousandth of its value as far as the squared
 * distance `reach`. Beyond, the chance is 0. */
void profile_follow(Profile *profile, Arena *arena, int64_t reach, double (*chance)(double, void *),
                    void *user);

double profile_chance(const Profile *profile, uint32_t source, uint32_t target);
