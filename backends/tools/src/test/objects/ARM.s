	.globl	exported
start:	bl	near
	blne	near+8
	b	other
	beq	exported
	bl	.Llocal
.Llocal:
	movw	r0, #:lower16:wide-4
	movt	r0, #:upper16:wide-4
	movw	r1, #:lower16:(variable-(.Llocal+8))
	movt	r1, #:upper16:(variable-(.Llocal+8))
	ldr	r2, =wide+0x12345
	ldr	r3, =.Lnumber
	ldr	r4, near
exported:
	bx	lr
	.ltorg
	.long	local(tpoff)

	.section .other,"ax",%progbits
other:	b	.Llocal

	.data
variable:
	.long	wide, start+8, .Llocal, near-., .Lnumber-variable
.Lnumber:
	.long	.Llocal-.+4

	.section .tdata,"awT",%progbits
	.p2align 4
	.zero	0x900
local:	.long	1
