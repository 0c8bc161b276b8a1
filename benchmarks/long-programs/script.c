// duktape-dev: a JavaScript interpreter of 100,000 lines, with setjmp and a large switch.
#include "inputs.h"
#include <sys/time.h>
#include "/usr/share/duktape/duktape.c"

int gettimeofday(struct timeval *now, void *zone) { return *now = (struct timeval){0}, 0; }

static int once(void) {
  duk_context *context = duk_create_heap_default();
  duk_eval_string(context,
                  "function f(n) { return n < 2 ? n : f(n - 1) + f(n - 2); }"
                  "var words = [];"
                  "for (var i = 0; i < 200; i++) words.push('w' + i * 7919 % 211);"
                  "try { null.x; } catch (e) { words.push(e.name); }"
                  "JSON.stringify([f(16), words.sort().join(' ').replace(/w(\\d)/g, '$1')]);");
  const char *text = duk_get_string(context, -1);
  mix(text, strlen(text));
  duk_destroy_heap(context);
  return 0;
}

int main(void) {
  for (int round = 0; round < 190; round++)
    if (once()) return 1;
  return report();
}
