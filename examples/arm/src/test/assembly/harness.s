@ The macros of InstructionAgreement. A state is d0-d15, r0-r11, sp, lr, the flags and the VFP's flags.
.fpu vfpv3-d16

.macro address register, value
  movw \register, #:lower16:\value
  movt \register, #:upper16:\value
.endm

.macro enter state
  address r12, \state
  bl load_state
  ldr lr, [r12, #52]
.endm

.macro leave
  str lr, [r12, #52]
  bl store_state
.endm

.macro finish from, size
  mov r0, #1
  address r1, \from
  address r2, \size
  mov r7, #4
  svc #0
  mov r0, #0
  mov r7, #1
  svc #0
.endm

@ From here to store_state, r12 points at the words of the state.
load_state:
  vldmia r12!, {d0-d15}
  vcmp.f64 d0, d1
  ldr r0, [r12, #56]
  and r0, r0, #0xF0000000
  msr APSR_nzcvq, r0
  ldr sp, [r12, #48]
  ldm r12, {r0-r11}
  bx lr

store_state:
  stm r12, {r0-r11}
  str sp, [r12, #48]
  mrs r0, apsr
  and r0, r0, #0xF0000000
  str r0, [r12, #56]
  vmrs APSR_nzcv, fpscr
  mrs r0, apsr
  and r0, r0, #0xF0000000
  str r0, [r12, #60]
  vstmdb r12!, {d0-d15}
  bx lr
