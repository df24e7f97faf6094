/* Two populations of cells hold a mass on a spring at a moving target.
 *
 *   cc closed_loop.c $(pkg-config --cflags --libs clsnn) && ./a.out
 *
 * The program has the mechanics, and clsnn the cells. Every millisecond the error becomes a current
 * into one population or the other, and their spikes become forces.
 */
#include <clsnn.h>
#include <stdio.h>
#include <stdlib.h>

enum { CELLS = 100, TICKS = 2000, TICKS_PER_LINE = 100 };

static const double tick = 1e-3;
static const char *const sides[] = {"push", "pull"};
static const char parts[] =
    "<iafRefCell id='cell' C='100pF' leakConductance='10nS' leakReversal='-60mV' thresh='-50mV'"
    "    reset='-60mV' refract='2ms'/>"
    "<whiteNoiseCurrent id='noise' mean='70pA' sd='60pA' window='1ms'/>";

typedef struct {
  double position, velocity, force;
} Mass;

static clsnn_error *error;

static void check(clsnn_status status) {
  if (status == CLSNN_OK)
    return;
  fprintf(stderr, "%s\n", clsnn_error_message(error));
  exit(EXIT_FAILURE);
}

static clsnn_simulation *build_controller(void) {
  clsnn_options *options = clsnn_options_new();
  clsnn_builder *builder = NULL;
  clsnn_simulation *simulation = NULL;
  check(clsnn_options_set(options, "dt", "0.1ms", &error));
  check(clsnn_builder_new(&builder, options, &error));
  clsnn_options_free(options);
  check(clsnn_add_lems(builder, parts, &error));
  for (int side = 0; side < 2; side++) {
    const char *id = side ? "pull_noise" : "push_noise";
    check(clsnn_add_population(builder, sides[side], "cell", CELLS, &error));
    check(clsnn_add_inputs(builder, id, sides[side], "noise", NULL, 0, &error));
  }
  check(clsnn_builder_finish(builder, &simulation, &error));
  return simulation;
}

/* In the latest run. */
static double spikes_of(const clsnn_simulation *simulation, size_t population) {
  const double *times = NULL;
  const size_t *starts = clsnn_spike_starts(simulation, population, 0, &times);
  return (double)(starts[CELLS] - starts[0]);
}

/* Each spike is a twitch of 20 mN that lasts 5 ms, on 50 g. */
static void move(Mass *mass, double spikes) {
  mass->force += 0.02 * spikes - mass->force * tick / 0.005;
  mass->velocity += (mass->force - 2 * mass->position - mass->velocity) / 0.05 * tick;
  mass->position += mass->velocity * tick;
}

int main(void) {
  clsnn_simulation *simulation = build_controller();
  Mass mass = {0, 0, 0};
  printf("time (s)\ttarget (m)\tposition (m)\n");
  for (int i = 1; i <= TICKS; i++) {
    const double target = i <= TICKS / 2 ? 0.1 : -0.05;
    const double amperes = 5e-9 * (target - mass.position - 0.02 * mass.velocity);
    for (int side = 0; side < 2; side++) {
      const double own = side ? -amperes : amperes;
      check(clsnn_inject_currents(simulation, sides[side], &own, 1, &error));
    }
    check(clsnn_advance(simulation, tick, NULL, NULL, &error));
    move(&mass, spikes_of(simulation, 0) - spikes_of(simulation, 1));
    if (i % TICKS_PER_LINE == 0)
      printf("%.1f\t%.3f\t%.3f\n", i * tick, target, mass.position);
  }
  clsnn_free(simulation);
  return EXIT_SUCCESS;
}
