start:	call	#near
	br	#other+2
	jmp	near
	jne	nearest
.Llocal:
	mov	#variable+2, r5
	mov	variable(r4), r5
	mov	r5, near(r4)
	ret

	.section .other,"ax",@progbits
other:	call	#.Llocal
	ret

	.data
variable:
	.short	near, variable+1
	.long	wide
	.byte	small
