; What AMD's runtime demands: the marker even with one kernel, a record for each sampler argument
; under a name of its own, and no comment on a macro. jsim checks the comment and the masks of dlt.
; flags: -march=amdil -mcpu=cypress -mattr=+macrodb,+no-inline
; flags: -march=amdil -mcpu=tahiti -mattr=+macrodb
; prints: ;$$$$$$$$$$
; prints: mcall(0)
; prints: ;sampler:arg0:0:0:0
; prints: ;sampler:arg1:1:0:0
; omits: ; __OpenCL_other_kernel
; launch: {"kernel":"k","grid":[1],"block":[1],"args":[{"type":"i32","value":16},{"type":"i32","value":16},{"type":"f64","value":1},{"type":"f64","value":2},{"type":"i64","data":[7],"expect":[-14]}]}
target triple = "spir"

define i64 @__OpenCL___OpenCL_other_kernel(i64 %x) {
  %quotient = sdiv i64 -100, %x
  ret i64 %quotient
}

define spir_kernel void @k(target("spirv.Sampler") %arg1, target("spirv.Sampler") %0, double %a, double %b, ptr addrspace(1) %p) {
  %x = load i64, ptr addrspace(1) %p
  %quotient = call i64 @__OpenCL___OpenCL_other_kernel(i64 %x)
  %less = fcmp olt double %a, %b
  %result = select i1 %less, i64 %quotient, i64 0
  store i64 %result, ptr addrspace(1) %p
  ret void
}
