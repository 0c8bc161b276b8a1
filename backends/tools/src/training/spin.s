# bin/jsim runs this long enough to translate it, to learn which classes to archive.
  .globl _start
_start:
  li s0, 2000
  addi sp, sp, -16
loop:
  call mix
  addi s0, s0, -1
  blt zero, s0, loop
  li a0, 1
  mv a1, sp
  li a2, 1
  li a7, 64
  ecall
  li a0, 0
  li a7, 93
  ecall

mix:
  lw a0, 0(sp)
  lb a1, 4(sp)
  lhu a2, 6(sp)
  mul a0, a0, s0
  mulh a3, a0, a1
  mulhu a3, a3, a0
  div a1, a0, s0
  divu a1, a1, s0
  rem a2, a2, s0
  remu a2, a2, s0
  sll a0, a0, a1
  srai a0, a0, 1
  srl a0, a0, a2
  sltu a1, a1, a2
  xor a0, a0, a1
  or a0, a0, a3
  sub a0, a0, s0
  sw a0, 0(sp)
  sb a0, 4(sp)
  ret
