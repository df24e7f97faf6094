#include "codegen/emit/settings.h"

#include "codegen/emit/step.h"
#include "codegen/emit/tape.h"
#include "lib/base/embedded.h"

extern const EmbeddedFile kernel_files[];

/* Cells that take more than this come from beyond a CPU's caches. */
enum { FAR_BYTES = 16 << 20 };

void define(GString *source, const char *name, unsigned value) {
  g_string_append_printf(source, "#undef %s\n#define %s %u\n", name, name, value);
}

void define_suffix(GString *source, const char *macro, const char *prefix, unsigned suffix) {
  g_string_append_printf(source, "#undef %s\n#define %s(name) name", macro, macro);
  if (*prefix || suffix > 1)
    g_string_append_printf(source, "##%s%u", prefix, suffix);
  g_string_append_c(source, '\n');
}

void include(GString *source, const char *file) {
  g_string_append(source, embedded_text(kernel_files, file));
}

void use_width(GString *source, unsigned width) {
  define(source, "WIDTH", width);
  define_suffix(source, "V", "", width);
}

/* A bit for each of the first states that no step reads. */
static unsigned unread_states(const Tape *tape) {
  unsigned bits = 0;
  FOR_EACH (const Symbol, state, tape->sections->states)
    if (state_index < 31 && tape->nodes[state->leaf->id].readers == 0)
      bits |= 1U << state_index;
  return bits;
}

void emit_kind(GString *source, const Plan *plan, const Kind *kind, const char *prefix,
               unsigned index) {
  const Tape *tape = kind->tape;
  use_width(source, kind->width);
  define_suffix(source, "KIND", prefix, index);
  define(source, "LANES", kind->lanes);
  define(source, "ARRAYS", tape->arrays.count);
  define(source, "CONSTANTS", tape->constants.count);
  define(source, "COLUMNS", tape->columns.count);
  define(source, "STATES", tape->sections->states.count);
  define(source, "UNREAD", unread_states(tape));
  define(source, "IS_FAR",
         (double)kind->blocks * kind->lanes * section_fields(tape->sections) *
                 (double)program_real_size(plan->program) >
             FAR_BYTES);
  define(source, "FIELDS", section_fields(tape->sections));
  define(source, "HELD", kind->held);
  define(source, "BATCH", kind->batch);
  define(source, "STREAMS", kind->streams);
  define(source, "IS_CABLE", kind->is_cable);
  define(source, "IS_DETECTOR", kind->is_detector);
  include(source, "cell.cl");
  emit_step(source, &plan->target, tape);
}
