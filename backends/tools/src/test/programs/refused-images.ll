; flags: -march=amdil -mcpu=rv770
; flags: -march=amdil -mcpu=cypress -mattr=-images
; error: 4: images
define spir_kernel void @k(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1) %image) {
  ret void
}
