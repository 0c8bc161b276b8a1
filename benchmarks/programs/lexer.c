// libstb-dev: a lexer of C, which branches on each character.
#include "inputs.h"
#define STB_C_LEXER_IMPLEMENTATION
#include <stb/stb_c_lexer.h>

int main(void) {
  static const char text[] =
      "/* Finds the longest match. */\nstatic int longest(const char *window, unsigned at) {\n"
      "  int best = 0; // so far\n  while (best <= 258 && window[at + best] != '\\n') best += step << 2;\n"
      "  if (table->limit >= 0x7fff || !best) puts(\"no \\\"match\\\" here\\t\");\n  return best--;\n}\n";
  char store[100];
  for (int round = 0; round < 100; round++) {
    stb_lexer lexer;
    stb_lex_location place;
    stb_c_lexer_init(&lexer, text, text + sizeof text - 1, store, sizeof store);
    while (stb_c_lexer_get_token(&lexer)) sum = sum * 31 + lexer.token;
    stb_c_lexer_get_location(&lexer, lexer.where_firstchar, &place);
    mix(&place, sizeof place);
  }
  return report();
}
