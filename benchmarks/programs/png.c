// libstb-dev: writes a PNG and reads it back.
#include "inputs.h"
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_THREAD_LOCALS
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

int main(void) {
  int side = 40, size, width, height, channels;
  unsigned char *pixels = picture(side), *file = stbi_write_png_to_mem(pixels, 0, side, side, 3, &size);
  unsigned char *again = stbi_load_from_memory(file, size, &width, &height, &channels, 3);
  mix(file, size);
  return !again || memcmp(pixels, again, side * side * 3) || report();
}
