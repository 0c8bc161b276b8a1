// libstb-dev: variadic calls and number formatting.
#include "inputs.h"
#define STB_SPRINTF_IMPLEMENTATION
#define STB_SPRINTF_NOUNALIGNED
#define STB_SPRINTF_NOFLOAT
#include <stb/stb_sprintf.h>

int main(void) {
  char line[200];
  for (int i = 0; i < 400; i++) {
    int a = next() - 0x800000, b = next();
    mix(line, stbsp_sprintf(line, "%-12s|%+9d|%#010x|%'u|%.*s|%c", "row", a, b, b, i % 7, "precision", 'a' + i % 26));
  }
  return report();
}
