; flags: -march=amdil
; error: 3: at most 8 write_only images
define spir_kernel void @k(
    target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1),
    target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1),
    target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1),
    target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1),
    target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1),
    target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1),
    target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1),
    target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1),
    target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1)) {
  ret void
}
