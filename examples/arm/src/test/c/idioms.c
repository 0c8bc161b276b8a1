// Each function ends in a regular expression that its code must match.

struct __attribute__((packed)) Packed { char c; int i; double d; };
int other(int);
volatile int seen;

int rotated(int x) { return x ^ 0xF000000F; }  // is: ^eor r0, r0, #\S+ bx lr
int negative(int *p) { return p[-3]; }  // is: ^ldr r0, \[r0, #-12\] bx lr
int scaled(int *p, int i) { return p[i]; }  // is: ^ldr r0, \[r0, r1, lsl #2\] bx lr
void copy(char *to, char *from) { while ((*to++ = *from++)) {} }  // is: ldrb \w+, \[r1\], #1 strb \w+, \[r0\], #1
int sum(short *p, int n) { int s = 0; for (int i = 0; i < n; i++) s += p[i]; return s; }  // is: ldrsh \w+, \[\w+\], #2
int *push(int *top, int x) { *--top = x; return top; }  // is: ^str r1, \[r0, #-4\]! bx lr
int unaligned(struct Packed *p) { return p->i; }  // is: ^ldr r0, \[r0, #1\] bx lr
double no_vldr(struct Packed *p) { return p->d; }  // is: ^ldr \S+ \S+ \S+ ldr .* vmov d0
double hard(double x, float y) { return x * y; }  // is: vmul.f64 d0, d0
int tail(int x) { return other(x + 1); }  // is: ^add r0, r0, #1 b other
int rest(int x, int y) { return x % y + 1; }  // is: bl __aeabi_idivmod
int saves(int x) { return other(x) + x; }  // is: ^push \{r4, lr\} .* pop \{r4, pc\}$
double saves_double(double x) { return other(1) + x; }  // is: vpush \{d8\} .* vpop \{d8\}
float constant(void) { return 3.14f; }  // is: ^vldr s0, \.L\w+ bx lr
long long wide(long long x, long long y) { return x + y; }  // is: ^adds r0, \w+, \w+ adcs? r1, \w+, \w+ bx lr
int choice(int x, int y) { return x > 5 ? x : y; }  // is: ^cmp r0, #\d mov[gl][te] r
void predicated(int *p, int x) { if (x) *p = x; }  // is: ^cmp r1, #0 strne r1, \[r0\]
void counted(volatile int *p, int n) { do *p = 0; while (--n); }  // is: subs r1, r1, #1 bne
__attribute__((interrupt("IRQ"))) void handler(void) { seen++; }  // is: ^push \{r0, r1\} .* pop \{r0, r1\} subs pc, lr, #4$
__attribute__((interrupt("SWI"))) void realigned(void) { other(1); }  // is: vpush \{d0, .* bic \w+, \w+, #7 mov sp, \w+ .* bl other .* subs pc, lr, #0$
