	.globl	exported
	.weak	replaceable
start:	beq	a0, a1, .Llocal
	jal	near
	j	other+4
	call	near
	tail	other
	call	exported
	call	replaceable
	call	.Llocal
	jump	near, t1
.Llocal:
	lui	a0, %hi(wide+0x7ff)
	addi	a0, a0, %lo(wide+0x7ff)
	sw	a1, %lo(variable-4)(a0)
	la	a0, wide
	la	a0, .Llocal
	lw	a0, variable
	sh	a0, variable+2, t0
1:	auipc	a0, %pcrel_hi(.Lnumber+0x801)
	nop
	lw	a1, %pcrel_lo(1b)(a0)
	sb	a1, %pcrel_lo(1b)(a0)
	lui	a0, %tprel_hi(local)
	add	a0, a0, tp, %tprel_add(local)
	lw	a1, %tprel_lo(local)(a0)
	sw	a1, %tprel_lo(local+4)(a0)
exported:
replaceable:
	ret

	.section .other,"ax",@progbits
other:	jal	.Llocal
	ret

	.data
variable:
	.word	wide, start+8, .Llocal, near-., other-start, .Lnumber-variable
	.half	other-start+3
	.byte	exported-start, 0
	.quad	wide
.Lnumber:
	.word	.Llocal-.+4

	.section .tdata,"awT",@progbits
	.zero	0x900
local:	.word	1, 2
