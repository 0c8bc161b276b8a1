# Each form of the macro language. JmcMacrosTest compares the bytes with llvm-mc's.

# Instructions, labels of each use, and a macro that hides an instruction.
.macro countdown register, from=3
  li \register, \from
.Lagain\@: addi \register, \register, -1
  bnez \register, .Lagain\@
.endm
  countdown a0
start: countdown from=5, register=a1
.macro add d:req, a, b
  sub \d, \a, \b
.endmacro
  add a0, a1, a2
.purgem add
  add a0, a1, a2
.macro access kind, size, rest:vararg
  \kind\()\size \rest
.endm
  access l, w, a0, 4(sp)
  access s b a0, (1 + 2)(sp)
.macro twice code
  \code
  \code
.endm
  twice "addi a0, a0, 1; nop"

# Where arguments end.
.macro show a, b=7, c:vararg
  .ascii "[\a|\b|\c|\@|\+]"
.endm
  show
  show 1 2 3
  show 1 + 2 3
  show 1 +2, -3
  show 1 -2
  show (1 2) 3, x y , z
  show (1, 2), 3
  show a b, c d,e
  show ,,3
  show b=4, a=3
  show "x y", "z"
  show "a,b;c#d"
  show 4(sp), %lo(x)
  show x %lo(y)
  show a==b
  show {r1, r2}
  show - 1 ~ 2
  show x .L1
  show 1 << 2 , 3 & 4
.macro names n, nn
  .ascii "\n\()n \nn \n\n"
.endm
  names 1, 2

# Recursion, an early exit, and a macro that defines one.
.macro numbers from, to
  .if \from > \to
    .exitm
  .endif
  .byte \from
  numbers (\from + 1), \to
.endm
  numbers 1, 9
.macro maker name, value
  .macro \name extra=0
    .byte \value + \extra
  .endm
.endm
  maker ten, 10
  ten; ten 1

# Repetitions.
.set count, 0
.rept 3
  .rept count + 1
    .byte count
  .endr
  .set count, count + 1
.endr
.rept 0
  no instruction
.endr
.rept 3; .byte \+; .endr
.irp x, a b,,"c d"
  .ascii "<\x \+>"
.endr
.irpc x, 123
  .irpc y, "a b"
    .ascii "\x\y"
  .endr
.endr

# Conditions.
.irp test, if, ifeq, ifne, ifge, ifgt, ifle, iflt
  .irp value, -1, 0, 1
    .\test \value
      .byte 1
    .else
      .byte 0
    .endif
  .endr
.endr
.irp value, 0, 1, 2, 3
  .if \value == 0
    .ascii "zero"
  .elseif \value == 1
    .ascii "one"
  .elseif \value < 3
    .ascii "two"
  .else
    .ascii "many"
  .endif
.endr
.if 0
  .if undefined
  .else
    .error "not reached"
  .endif
.endif
.macro holds test:vararg
  \test
    .ascii "y"
  .else
    .ascii "n"
  .endif
.endm
  holds .ifb
  holds .ifb x
  holds .ifnb x
  holds .ifc a b, a b
  holds .ifc a, A
  holds .ifnc , x
  holds .ifeqs "a", "a"
  holds .ifnes "a", "a"
  holds .ifdef start
  holds .ifdef GIVEN
  holds .ifdef later
  holds .ifndef later
  holds .ifnotdef count
  holds .IF GIVEN & 1 && !(GIVEN & 2)
later:
table: .word 1, 2
  .zero 3
size = . - table
  holds .if size == 11
  holds .if . - table > 20

# Files.
.include "part.inc"
  included GIVEN
.incbin "blob"
.incbin "blob", 7
.incbin "blob", 2, 3
.incbin "blob", , 1

# Floats and fills.
.float 1, -0.0, +.5, 1e-45, 1e99, 0x1.8p1, -0x.8P-3, 0x1.000001p0, inf, -INF, infinity, nan, -nan
.double 0.1, 4.9e-324, 0x1.fffffffffffffp1023, -inf, NaN
.fill 2
.fill 2, 3, 0x10203
.fill 1, 8, 0x7f
.fill 0, 4, 1
