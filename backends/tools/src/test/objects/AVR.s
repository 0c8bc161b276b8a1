start:	call	near
	jmp	other+2
	rjmp	near
	rcall	other
	breq	nearest
.Llocal:
	ldi	r16, lo8(wide+1)
	ldi	r17, hi8(wide+1)
	ldi	r18, hh8(wide)
	ldi	r19, hhi8(wide)
	subi	r16, lo8(-(variable+2))
	sbci	r17, hi8(-(variable+2))
	ldi	r30, pm_lo8(other)
	ldi	r31, pm_hi8(other)
	ldi	r30, lo8(gs(.Llocal))
	ldi	r31, hi8(gs(.Llocal))
	ldi	r20, small
	lds	r0, variable+1
	sts	variable, r0
	ldd	r0, Y+small
	adiw	r24, small
	in	r0, small
	sbi	small, 1
	ret

	.section .other,"ax",@progbits
other:	rjmp	.Llocal
	ret

	.data
variable:
	.short	near, variable+1
	.short	gs(other)
	.long	wide
	.byte	small
	.byte	lo8(wide)
	.byte	hi8(wide)
