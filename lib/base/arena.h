/* Memory that is freed all at once, with the model or plan that owns it. */
#pragma once

#include <glib.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

/* Zeroed. For descriptions; arrays that grow with cells or synapses use try_alloc and arena_own. */
void *arena_alloc(Arena *arena, size_t size);
#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))

void *arena_copy(Arena *arena, const void *data, size_t size);
char *arena_strdup(Arena *arena, const char *text);
char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Has `destroy` called on `object` when the arena is freed. Returns `object`, which may be nullptr.
 */
void *arena_own(Arena *arena, void *object, GDestroyNotify destroy);

/* A hash table with string keys that lives as long as the arena. */
GHashTable *arena_dictionary(Arena *arena);
/* The same with pointers as keys. */
GHashTable *arena_map(Arena *arena);

/* A growing array of pointers in an arena. Zeroed memory is an empty list. */
typedef struct {
  void **items;
  unsigned count, capacity;
} List;

/* Returns the item's index. */
unsigned list_add(Arena *arena, List *list, const void *item);

/* The index of `item`, or -1. */
int list_find(const List *list, const void *item);

/* Visits each item, also those added on the way. `item##_index` is its place in the list. */
#define FOR_EACH(Type, item, list)                                                                 \
  for (unsigned item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                   \
    for (Type * item; item##_index < (list).count && (item = (list).items[item##_index], 1);       \
         item##_index++)
