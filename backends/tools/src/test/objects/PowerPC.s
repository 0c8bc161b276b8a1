	.globl	exported
start:	bl	near
	b	other+4
	beq	exported
	bne	other
.Llocal:
	lis	3, wide+0x8000@ha
	addi	3, 3, wide+0x8000@l
	oris	3, 3, wide@h
	lwz	4, variable@l(3)
	addis	6, 6, (variable-.Llocal)@ha
	addi	6, 6, (variable-.Llocal)@l
	addis	7, 2, local@tprel@ha
	addi	7, 7, local@tprel@l
exported:
	blr

	.section .other,"ax",@progbits
other:	b	.Llocal
	blr

	.data
variable:
	.long	wide, start+8, .Llocal, near-.

	.section .tdata,"awT",@progbits
	.zero	0x900
local:	.long	1
