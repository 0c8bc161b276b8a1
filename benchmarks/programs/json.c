// libjsmn-dev: a tokenizer built on switches.
#include "inputs.h"
#define JSMN_PARENT_LINKS
#include <jsmn.h>

int main(void) {
  static const char item[] = "{\"name\": \"a\\u00e9\\n b\", \"values\": [1, -2.5e3, true, null], \"inner\": {\"k\": false}},\n";
  static char text[60 * sizeof item] = "[";
  static jsmntok_t tokens[1000];
  size_t size = 1;
  for (int i = 0; i < 50; i++, size += sizeof item - 1) memcpy(text + size, item, sizeof item);
  text[size - 2] = ']';
  for (int round = 0; round < 10; round++) {
    jsmn_parser parser;
    jsmn_init(&parser);
    int count = jsmn_parse(&parser, text, size, tokens, 1000);
    if (count < 0) return 1;
    mix(tokens + count - 1, sizeof *tokens);
  }
  return report();
}
