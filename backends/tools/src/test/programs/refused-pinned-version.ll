; flags: -march=nvptx64 -mcpu=sm_80 -mattr=+ptx70
; error: 3: needs PTX 7.3, but -mattr pins 7.0
define ptr @f(i32 %n) {
  %array = alloca i8, i32 %n
  ret ptr %array
}
