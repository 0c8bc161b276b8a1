package example.arm;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.mc.register.RegisterInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The VFP exists only with its feature, which a flag, a module or a triple may give. */
class FeaturesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "armv7-none-eabi,   -vfp2, '',        '',   bl __aeabi_fadd",
    "armv7-none-eabi,   -vfp2, '',        +vfp, vadd.f32 .* vmov r0",
    "armv7-none-eabi,   +vfp2, '',        '',   vadd.f32 .* vmov r0",
    "armv7-none-eabi,   +vfp2, '',        -vfp, bl __aeabi_fadd",
    "armv7-none-eabihf, +dsp,  '',        '',   'f: vadd.f32 s0, s0, s1 bx lr'",
    "armv7-none-eabihf, +dsp,  cortex-a9, '',   'f: vadd.f32 s0, s0, s1 bx lr'",
    "riscv32-none-elf,  +vfp2, '',        '',   bl __aeabi_fadd"
  })
  void floatsUseWhatTheSubtargetHas(
      String triple, String stated, String processor, String flags, String expected)
      throws IOException {
    String module =
        """
        target triple = "%s"
        define float @f(float %%a, float %%b) "target-features"="%s" {
          %%c = fadd float %%a, %%b
          ret float %%c
        }
        """
            .formatted(triple, stated);
    String assembly =
        CodeGenTarget.find("armv7a-none-eabi")
            .createMachine(MachineOptions.DEFAULT.withProcessor(processor).withFeatures(flags))
            .compile(IrReader.read(Files.writeString(folder.resolve("f.ll"), module)));
    assertThat(assembly.replaceAll("\\s+", " ")).containsMatch(expected);
  }

  @Test
  void ofAMissingRegisterThePartsThatExistAreLeft() {
    RegisterInfo soft = new ARMProvider().tables("", "").registers();
    assertThat(soft.existing(List.of(ARMRegister.R4, ARMRegister.D8)))
        .containsExactly(ARMRegister.R4);
    RegisterInfo singles =
        new ARMProvider()
            .tables("", "+vfp")
            .registers()
            .withClassOnlyIf(ARMRegisterClass.DPR, false);
    assertThat(singles.existing(List.of(ARMRegister.D8)))
        .containsExactly(ARMRegister.S16, ARMRegister.S17);
  }
}
