// libstb-dev: connected regions of a grid, with small integers, bit fields and arrays of structures.
#include "inputs.h"
#define STBCC_GRID_COUNT_X_LOG2 5
#define STBCC_GRID_COUNT_Y_LOG2 5
#define STB_CONNECTED_COMPONENTS_IMPLEMENTATION
#include <stb/stb_connected_components.h>

int main(void) {
  static unsigned char map[32 * 32];
  stbcc_grid *grid = malloc(stbcc_grid_sizeof());
  for (int i = 0; i < sizeof map; i++) map[i] = next() % 3 == 0;
  stbcc_init_grid(grid, map, 32, 32);
  for (int i = 0; i < 60; i++) {
    uint32_t bits = next();
    stbcc_update_grid(grid, bits & 31, bits >> 5 & 31, bits >> 10 & 1);
    sum = sum * 3 + stbcc_query_grid_node_connection(grid, bits >> 11 & 31, bits >> 16 & 31, 16, 16);
  }
  return report();
}
