#include "cli/self_test.h"

#include <math.h>
#include <stdio.h>

enum { CELLS = 5000, STEPS = 200, PERIOD = 10, IN_DEGREE = 50 };

/* Every cell fires each PERIOD steps, and counts what it gets three steps later. */
static const char model[] =
    "<Lems><Include file='clsnn.xml'/><Include file='Simulation.xml'/>"
    "<ComponentType name='probe' extends='baseSpikingCell'>"
    "<Parameter name='tau' dimension='time'/><Attachments name='synapses' type='counter'/>"
    "<Dynamics><StateVariable name='x' dimension='none'/><StateVariable name='n' dimension='none'/>"
    "<StateVariable name='curve' dimension='none'/><StateVariable name='luck' dimension='none'/>"
    "<StateVariable name='got' dimension='none'/>"
    "<DerivedVariable name='all' dimension='none' select='synapses[*]/count' reduce='add'/>"
    "<TimeDerivative variable='x' value='(1 - x) / tau'/>"
    "<OnCondition test='t .gt. 0'><StateAssignment variable='n' value='n + 1'/>"
    "<StateAssignment variable='curve' value='exp(x) * log(1 + x) + sin(x) / sqrt(x)'/>"
    "<StateAssignment variable='luck' value='luck + random(1)'/>"
    "<StateAssignment variable='got' value='all'/></OnCondition>"
    "<OnCondition test='n .geq. %d'><StateAssignment variable='n' value='0'/>"
    "<EventOut port='spike'/></OnCondition></Dynamics></ComponentType>"
    "<ComponentType name='counter'><EventPort name='in' direction='in'/>"
    "<Dynamics><StateVariable name='count' dimension='none'/><OnEvent port='in'>"
    "<StateAssignment variable='count' value='count + 1'/></OnEvent></Dynamics></ComponentType>"
    "<probe id='probe' tau='100ms'/><counter id='counter'/>"
    "<network id='net'><population id='cells' component='probe' size='%d'/>"
    "<ruleProjection id='p' presynapticPopulation='cells' postsynapticPopulation='cells' "
    "synapse='counter' delay='3ms'><fixedInDegree number='%d'/></ruleProjection></network>"
    "<Simulation id='run' length='%dms' step='1ms' target='net'/></Lems>";

typedef struct {
  const char *name, *path;
  double expected, tolerance;
  bool is_mean; /* over the cells; otherwise each must have it */
} Check;

static bool run_check(clsnn_simulation *simulation, Check check, clsnn_error **error) {
  g_autofree double *values = g_new(double, CELLS);
  double mean = 0, worst = check.expected;
  if (clsnn_get(simulation, check.path, values, CELLS, error) != CLSNN_OK)
    return false;
  for (int i = 0; i < CELLS; i++) {
    mean += values[i] / CELLS;
    if (!isnan(worst) && !(fabs(values[i] - check.expected) <= fabs(worst - check.expected)))
      worst = values[i];
  }
  const double found = check.is_mean ? mean : worst;
  const bool is_right = fabs(found - check.expected) <= check.tolerance * check.expected;
  if (is_right)
    printf("ok      %s\n", check.name);
  else
    printf("FAILED  %s: %.15g, not %.15g\n", check.name, found, check.expected);
  return is_right;
}

static bool run_checks(clsnn_simulation *simulation, clsnn_error **error) {
  const char *precision = clsnn_get_text(simulation, CLSNN_PRECISION);
  const double rounding = g_str_equal(precision, "single") ? 2e-5 : 1e-12, x = 1 - pow(0.99, STEPS);
  const int volleys = STEPS / PERIOD - 1;
  const Check checks[] = {
      {"integration", "cells[*]/x", x, rounding, false},
      {"functions", "cells[*]/curve", exp(x) * log1p(x) + sin(x) / sqrt(x), rounding, false},
      {"random numbers", "cells[*]/luck", STEPS / 2.0, 0.003, true},
      {"wiring and spikes", "cells[*]/got", volleys * IN_DEGREE, 0, false}};
  bool ok = true;
  printf("Device  %s, %s precision\n", clsnn_get_text(simulation, CLSNN_DEVICE), precision);
  for (size_t i = 0; i < G_N_ELEMENTS(checks) && !*error; i++)
    ok &= run_check(simulation, checks[i], error);
  return ok;
}

bool self_test(const clsnn_options *options, clsnn_error **error) {
  g_autofree char *text = g_strdup_printf(model, PERIOD, CELLS, IN_DEGREE, STEPS);
  clsnn_simulation *simulation = nullptr;
  const bool ok = clsnn_load_text(&simulation, "self-test", text, options, error) == CLSNN_OK &&
                  clsnn_run(simulation, nullptr, nullptr, error) == CLSNN_OK &&
                  run_checks(simulation, error);
  clsnn_free(simulation);
  return ok;
}
