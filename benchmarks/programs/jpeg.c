// libstb-dev: writes a small JPEG, and decodes it many times with Huffman tables and an integer DCT.
#include "inputs.h"
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STB_IMAGE_WRITE_STATIC
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_THREAD_LOCALS
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

static unsigned char file[4000];
static int size;

static void append(void *context, void *data, int count) {
  memcpy(file + size, data, count);
  size += count;
}

int main(void) {
  int side = 32, width, height, channels;
  stbi_write_jpg_to_func(append, NULL, side, side, 3, picture(side), 90);
  for (int round = 0; round < 16; round++) {
    unsigned char *pixels = stbi_load_from_memory(file, size, &width, &height, &channels, 3);
    if (!pixels) return 1;
    mix(pixels + round * side * 3, side * 3);
  }
  return report();
}
