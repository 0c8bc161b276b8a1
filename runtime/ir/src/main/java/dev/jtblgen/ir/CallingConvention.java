package dev.jtblgen.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A calling convention, under its keyword in IR. A number that LLVM has a keyword for is replaced
 * by that keyword, so {@code "cc 10"} becomes {@code "ghccc"}, while {@code "cc 11"} stays.
 */
public record CallingConvention(String keyword) {
  private static final String NUMBERED = "cc ";

  /** The default. */
  public static final CallingConvention C = new CallingConvention("ccc");

  /** A CUDA kernel. */
  public static final CallingConvention PTX_KERNEL = new CallingConvention("ptx_kernel");

  /** A function that CUDA kernels call. */
  public static final CallingConvention PTX_DEVICE = new CallingConvention("ptx_device");

  /** An OpenCL kernel. */
  public static final CallingConvention SPIR_KERNEL = new CallingConvention("spir_kernel");

  /** A function that OpenCL kernels call. */
  public static final CallingConvention SPIR_FUNC = new CallingConvention("spir_func");

  /** Takes either spelling of a convention that has two. */
  public CallingConvention {
    if (keyword.startsWith(NUMBERED)) {
      try {
        keyword = keywordOf(Integer.parseInt(keyword.substring(NUMBERED.length())));
      } catch (NumberFormatException notAnInt) {
        // No convention has such a number, so the spelling stays for the message that refuses it.
      }
    }
  }

  /** The convention that has a number, in bitcode or after {@code cc}. */
  public static CallingConvention numbered(int number) {
    return number == 0 ? C : new CallingConvention(keywordOf(number));
  }

  /** Whether one of the spellings, each a keyword or {@code "cc N"}, means this convention. */
  public boolean isAmong(List<String> spellings) {
    for (String each : spellings) {
      if (equals(new CallingConvention(each))) {
        return true;
      }
    }
    return false;
  }

  /** Whether this convention marks an entry point that the host launches. */
  public boolean isKernel() {
    return keyword.endsWith("_kernel");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CallingConvention that && keyword.equals(that.keyword);
  }

  @Override
  public int hashCode() {
    return keyword.hashCode();
  }

  private static String keywordOf(int number) {
    return switch (number) {
      case 0 -> "ccc";
      case 8 -> "fastcc";
      case 9 -> "coldcc";
      case 10 -> "ghccc";
      case 13 -> "anyregcc";
      case 14 -> "preserve_mostcc";
      case 15 -> "preserve_allcc";
      case 16 -> "swiftcc";
      case 17 -> "cxx_fast_tlscc";
      case 18 -> "tailcc";
      case 19 -> "cfguard_checkcc";
      case 20 -> "swifttailcc";
      case 21 -> "preserve_nonecc";
      case 64 -> "x86_stdcallcc";
      case 65 -> "x86_fastcallcc";
      case 66 -> "arm_apcscc";
      case 67 -> "arm_aapcscc";
      case 68 -> "arm_aapcs_vfpcc";
      case 69 -> "msp430_intrcc";
      case 70 -> "x86_thiscallcc";
      case 71 -> "ptx_kernel";
      case 72 -> "ptx_device";
      case 75 -> "spir_func";
      case 76 -> "spir_kernel";
      case 77 -> "intel_ocl_bicc";
      case 78 -> "x86_64_sysvcc";
      case 79 -> "win64cc";
      case 80 -> "x86_vectorcallcc";
      case 81 -> "hhvmcc";
      case 82 -> "hhvm_ccc";
      case 83 -> "x86_intrcc";
      case 84 -> "avr_intrcc";
      case 85 -> "avr_signalcc";
      case 87 -> "amdgpu_vs";
      case 88 -> "amdgpu_gs";
      case 89 -> "amdgpu_ps";
      case 90 -> "amdgpu_cs";
      case 91 -> "amdgpu_kernel";
      case 92 -> "x86_regcallcc";
      case 93 -> "amdgpu_hs";
      case 95 -> "amdgpu_ls";
      case 96 -> "amdgpu_es";
      case 97 -> "aarch64_vector_pcs";
      case 98 -> "aarch64_sve_vector_pcs";
      case 100 -> "amdgpu_gfx";
      case 102 -> "aarch64_sme_preservemost_from_x0";
      case 103 -> "aarch64_sme_preservemost_from_x2";
      case 104 -> "amdgpu_cs_chain";
      case 105 -> "amdgpu_cs_chain_preserve";
      case 106 -> "m68k_rtdcc";
      case 107 -> "graalcc";
      case 110 -> "riscv_vector_cc";
      case 111 -> "aarch64_sme_preservemost_from_x1";
      case 124 -> "amdgpu_gfx_whole_wave";
      case 125 -> "cheriot_compartmentcallcc";
      case 126 -> "cheriot_compartmentcalleecc";
      case 127 -> "cheriot_librarycallcc";
      default -> NUMBERED + number;
    };
  }
}
