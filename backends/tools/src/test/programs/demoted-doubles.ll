; flags: -march=ptx64 -mcpu=sm_10 -mattr=+demote-doubles
; flags: -march=ptx64 -mattr=+demote-doubles
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"f64","data":[0.1,1e300,-1e-300,"nan"]},{"type":"f64","count":5,"expect":[0.20000000298023224,"inf",-0.0,"nan",0.1]}]}
; warns: has no doubles, so this function computes with floats
; prints: .target
; omits: .f64
define ptx_kernel void @k(ptr %in, ptr %out) {
  %v = load <4 x double>, ptr %in, align 8
  %twice = fmul <4 x double> %v, splat (double 2.0)
  store <4 x double> %twice, ptr %out, align 8
  ; A double that is only moved keeps all its bits.
  %first = extractelement <4 x double> %v, i32 0
  %p = getelementptr double, ptr %out, i32 4
  store double %first, ptr %p
  ret void
}
