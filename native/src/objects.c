// Handles count up, and an object lives in the slot that its handle's low bits pick. The count skips taken slots.
#include "objects.h"

#include <stdlib.h>

static Object *slots;
static size_t capacity, live;
static VGHandle newest;

static Object *slot_of(VGHandle handle) { return &slots[handle & (capacity - 1)]; }

/// Handles that differ in their low bits still differ with one bit more, so nothing collides.
static bool grow(void) {
  const size_t larger = capacity ? 2 * capacity : 64;
  Object *grown = calloc(larger, sizeof *grown);
  if (!grown) return false;
  for (size_t i = 0; i < capacity; i++) {
    if (slots[i].handle) grown[slots[i].handle & (larger - 1)] = slots[i];
  }
  free(slots);
  slots = grown;
  capacity = larger;
  return true;
}

Object *add_object(Group group, uint32_t destroyer) {
  if (2 * live >= capacity && !grow()) return NULL;
  do newest = newest % VG_MAXINT + 1;
  while (slot_of(newest)->handle);
  live++;
  *slot_of(newest) = (Object){.handle = newest, .group = group, .destroyer = destroyer};
  return slot_of(newest);
}

Object *find_object(VGHandle handle) {
  return handle && slots && slot_of(handle)->handle == handle ? slot_of(handle) : NULL;
}

void remove_object(Object *object) {
  object->handle = VG_INVALID_HANDLE;
  live--;
}

void each_object_of(Group group, void (*visit)(Object *object)) {
  for (size_t i = 0; i < capacity; i++) {
    if (slots[i].handle && slots[i].group == group) visit(&slots[i]);
  }
}
