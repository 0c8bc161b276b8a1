// libstb-dev: packs rectangles under a skyline, which is a linked list.
#include "inputs.h"
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb/stb_rect_pack.h>

int main(void) {
  static stbrp_rect rectangles[250];
  static stbrp_node nodes[400];
  for (int heuristic = 0; heuristic < 2; heuristic++) {
    stbrp_context context;
    for (int i = 0; i < 250; i++) {
      rectangles[i].w = 1 + next() % 30;
      rectangles[i].h = 1 + next() % 30;
    }
    stbrp_init_target(&context, 400, 400, nodes, 400);
    stbrp_setup_heuristic(&context, heuristic);
    stbrp_pack_rects(&context, rectangles, 250);
    mix(rectangles, sizeof rectangles);
  }
  return report();
}
