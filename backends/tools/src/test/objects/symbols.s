	.file	"symbols.c"
	.attribute 4, 16
	.attribute arch, "rv32i2p1_m2p0_zmmul1p0"
	.globl	f, alias, number, declared
	.weak	soft, absent
	.hidden	f, elsewhere
	.protected alias
	.type	f, @function
f:	nop
inner:	ret
	.size	f, .-f
	.set	alias, f
	.set	middle, f+4
	.set	number, 0x1234
	.set	count, 1
	.set	count, count+1

	.section .text.g,"axG",@progbits,g,comdat
	.p2align 2
	.weak	g
g:	ret
	.section .data.g,"awG",@progbits,g,comdat
	.word	g, elsewhere, absent
	.section .plain,"aG",@progbits,unnamed
	.byte	1
	.section .rodata.str1.1,"aMS",@progbits,1
	.asciz	"text"
	.section .rodata.cst8,"aM",@progbits,8
	.quad	1
	.section .kept,"aR",@progbits
	.section .dropped,"e",@progbits
	.section .ordered,"ao",@progbits,f
	.section .init_array.5,"aw"
	.p2align 2
	.word	f
	.section .note.ours,"a",@note
	.section .note.GNU-stack,"",@progbits
	.section .twice,"a",@progbits,unique,1
	.byte	1
	.section .twice,"a",@progbits,unique,2
	.byte	2
	.previous
	.byte	3
	.section .tbss,"awT",@nobits
	.p2align 3
thread:	.zero	8
	.section .bss.huge,"aw"
	.zero	0x40000000
	.data
	.type	soft, @object
soft:	.short	7
	.size	soft, 2
	.comm	shared, 12, 4
	.local	own
	.comm	own, 6, 2
	.ident	"a compiler"
