// Runs each instruction on many registers and flags, and reports a hash of what it leaves behind.

#include <stdint.h>

void report(unsigned long long value);

static const uint8_t edges[] = {0, 1, 0x0F, 0x10, 0x7F, 0x80, 0x81, 0xFF};
static uint16_t state = 1;
static uint32_t hash;
static uint8_t cell[4];

static uint8_t any(void) {
  state ^= state << 7;
  state ^= state >> 9;
  state ^= state << 8;
  return state & 0x300 ? state : edges[state & 7];
}

// The text works on r24, r25, r18 and r19, and has Z point into memory. Interrupts stay off.
#define TRY(text)                                                                              \
  for (int trial = 0; trial < 200; trial++) {                                                  \
    uint8_t flags = any() & 0x7F, one = any(), two = any(), three = any();                     \
    register uint8_t a __asm__("r24") = one, b __asm__("r25") = two;                           \
    register uint8_t c __asm__("r18") = three, d __asm__("r19") = trial & 3 ? state : one;     \
    uint8_t *z = cell + 1;                                                                     \
    __asm__ volatile("out 63, %0\n" text "\n in %0, 63\n cli\n clr r1"                         \
                     : "+r"(flags), "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+z"(z)::"memory");    \
    uint32_t left = (uint32_t)a << 24 | (uint32_t)b << 16 | (uint16_t)c << 8 | d;              \
    hash = (hash << 5 | hash >> 27) + left + flags * 257u + (z - cell) + cell[trial & 3];      \
  }                                                                                            \
  report(hash);

#define BINARY(name) TRY(name " r24, r19")
#define CONSTANT(name) TRY(name " r24, 0x80") TRY(name " r24, 0x1F")
#define UNARY(name) TRY(name " r24")
#define PRODUCT(name) TRY(name " r18, r19\n movw r24, r0")
#define SKIP(text) TRY(text "\n inc r25") TRY(text "\n lds r25, 63 + 32")
#define FLAG(letter, ifSet, ifClear) \
  TRY("br" ifSet " 1f\n se" letter "\n swap r24\n1:") TRY("br" ifClear " 1f\n cl" letter "\n swap r24\n1:")

int main(void) {
  BINARY("add") BINARY("adc") BINARY("sub") BINARY("sbc") BINARY("cp") BINARY("cpc")
  BINARY("and") BINARY("or") BINARY("eor") BINARY("mov")
  CONSTANT("subi") CONSTANT("sbci") CONSTANT("cpi") CONSTANT("andi") CONSTANT("ori")
  UNARY("neg") UNARY("com") UNARY("inc") UNARY("dec") UNARY("asr") UNARY("lsr") UNARY("ror") UNARY("swap")
  TRY("adiw r24, 1") TRY("adiw r24, 63") TRY("sbiw r24, 1") TRY("sbiw r24, 63")
  PRODUCT("mul") PRODUCT("muls") PRODUCT("mulsu") PRODUCT("fmul") PRODUCT("fmuls") PRODUCT("fmulsu")
  TRY("bst r24, 3\n bld r25, 6")
  SKIP("cpse r24, r19") SKIP("sbrc r24, 2") SKIP("sbrs r24, 7")
  // Port 30 is a register that no device has.
  SKIP("out 30, r24\n sbic 30, 1") SKIP("out 30, r24\n sbis 30, 5")
  TRY("out 30, r24\n sbi 30, 1\n cbi 30, 6\n in r24, 30")
  FLAG("c", "cs", "cc") FLAG("z", "eq", "ne") FLAG("n", "mi", "pl") FLAG("v", "vs", "vc")
  FLAG("s", "lt", "ge") FLAG("h", "hs", "hc") FLAG("t", "ts", "tc")
  TRY("st Z+, r24\n std Z+1, r25\n ld r18, -Z\n st -Z, r19\n ldd r19, Z+3\n ld r24, Z+")
  TRY("push r24\n push r25\n pop r18\n pop r19")
  TRY("rcall 1f\n1: pop r18\n pop r19\n pop r24")
  // The registers and the flags have addresses too.
  TRY("push r30\n push r31\n ldi r30, 18\n ldi r31, 0\n ld r24, Z+\n st Z, r25\n ldi r30, 95\n ld r25, Z\n pop r31\n pop r30")
  TRY("push r30\n push r31\n mov r30, r24\n ldi r31, 1\n lpm r18, Z+\n elpm r19, Z+\n lpm\n mov r25, r0\n mov r24, r30\n pop r31\n pop r30")
  TRY("push r30\n push r31\n ldi r30, pm_lo8(2f)\n ldi r31, pm_hi8(2f)\n icall\n eicall\n rjmp 3f\n2: inc r24\n ret\n3: pop r31\n pop r30")
  return 0;
}
