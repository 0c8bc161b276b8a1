; flags: -march=nvptx64 -mcpu=sm_80
; error: 4: an alias that others link to is not supported
@first = addrspace(1) global i32 0
@second = alias i32, ptr addrspace(1) @first
