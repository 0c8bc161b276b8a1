# The macros of InstructionAgreement. A state is f0-f31, r0-r30, cr, xer, ctr and lr.

.macro address register, value
  lis \register, \value@ha
  addi \register, \register, \value@l
.endm

.macro enter state
  address 31, \state
  bl load_state
  lwz 0, 392(31)
  mtlr 0
  lwz 0, 256(31)
.endm

.macro leave
  stw 0, 256(31)
  mflr 0
  stw 0, 392(31)
  bl store_state
.endm

.macro finish from, size
  li 3, 1
  address 4, \from
  address 5, \size
  li 0, 4
  sc
  li 3, 0
  li 0, 1
  sc
.endm

.macro others float, word
  .rept 32
    \float number, 8 * number(31)
    .if number > 0 && number < 31
      \word number, 256 + 4 * number(31)
    .endif
    .set number, (number + 1) % 32
  .endr
.endm
.set number, 0

load_state:
  lwz 0, 384(31)
  andis. 0, 0, 0xE000
  mtxer 0
  lwz 0, 380(31)
  mtcrf 255, 0
  lwz 0, 388(31)
  mtctr 0
  others lfd, lwz
  blr

store_state:
  others stfd, stw
  mfcr 0
  stw 0, 380(31)
  mfxer 0
  stw 0, 384(31)
  mfctr 0
  stw 0, 388(31)
  blr
