# bin/jmc assembles this, to learn which classes to archive.
top: addi a0, a0, 1
.word 1
bnez a0, top
call f
