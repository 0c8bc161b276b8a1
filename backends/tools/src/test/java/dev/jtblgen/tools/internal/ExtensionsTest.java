package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.jtblgen.tools.internal.JllcRun.jllc;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.amdil.AmdilDevice;
import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.emit.internal.generator.Generator;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.mc.registry.TargetRegistry;
import dev.jtblgen.testing.internal.ManualPage;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Descriptions that include PTX or AMDIL, through {@code --td} and from Java. */
final class ExtensionsTest {
  private static final String PTX =
      """
      include "PTX/PTX.td"
      def FeatureTurbo : SubtargetFeature<"ptx-turbo", "HasTurbo", "true", "Faster">;
      def HasTurbo : Predicate<"subtarget.hasTurbo() && subtarget.has(PTXFeature.FeatureTurbo)"
                               # " && subtarget.has(PTXFeature.FeatureSM50)">;
      def : PTXProcessor<130, 91, [FeatureTurbo]>;
      def : PTXProcessor<90, 80, suffix = "z">;
      def : Processor<"acme_one", NoItineraries, [FeatureSM75, FeatureTurbo]>;

      // As good as the stock pattern, and so preferred. The stock mad.lo covers more.
      def TURBO_ADD : Binary<"turbo.add", add, I32>, Requires<[HasTurbo]>;
      defm "" : Plain<"acme.tick", [Word], [Memory], "acme.tick", Since<130, 92>, ordered>;
      def int_acme_twice : Intrinsic<[llvm_i32_ty], [llvm_i32_ty], [IntrNoMem]>;
      def : Expansion<(int_acme_twice $x), (shl $x, 1)>;
      """;
  private static final String AMDIL =
      """
      include "AMDIL/AMDIL.td"
      def : HD7XXXDevice<"bonaire"> { let LocalMemoryBytes = 65536; }
      def int_acme_top : Intrinsic<[llvm_i32_ty], [llvm_i32_ty], [IntrNoMem]>;
      def ACME_TOP : ILInstruction<(outs WordOut:$d), (ins WordIn:$a), "acme_top $d, $a",
                                   [(set i32:$d, (int_acme_top i32:$a))]>;
      """;
  private static final String KERNEL =
      """
      target triple = "nvptx64-nvidia-cuda"
      declare i32 @llvm.acme.twice(i32)
      declare i32 @llvm.acme.top(i32)
      declare i32 @llvm.nvvm.acme.tick(ptr)
      define ptx_kernel void @k(ptr addrspace(1) %%p, ptr %%q, i32 %%a, i32 %%b) {
        %s
        store i32 %%r, ptr addrspace(1) %%p
        ret void
      }
      """;
  private static final String SUM = KERNEL.formatted("%r = add i32 %a, %b");

  @TempDir private static Path folder;

  @BeforeAll
  static void write() throws IOException {
    Files.writeString(folder.resolve("Acme.td"), PTX);
    Files.writeString(folder.resolve("AcmeIL.td"), AMDIL);
    Files.writeString(folder.resolve("Whole.td"), PTX + "def SPARE : Register<\"%spare\">;");
  }

  private static JllcRun run(String description, String ir, String... flags) {
    List<String> all = new ArrayList<>(List.of("--td", folder.resolve(description).toString()));
    all.addAll(List.of(flags));
    return jllc(ir, all.toArray(String[]::new));
  }

  private static String ptx(String ir, String... flags) {
    JllcRun run = run("Acme.td", ir, flags);
    assertThat(run.errors()).isEmpty();
    return run.output();
  }

  @Test
  void anAdditionWinsATieButNotAgainstALargerPattern() {
    assertThat(ptx(SUM, "-mcpu=sm_80")).contains("add.s32");
    assertThat(ptx(SUM, "-mcpu=sm_80", "-mattr=+ptx-turbo")).contains("turbo.add");
    String product = KERNEL.formatted("%m = mul i32 %a, %a\n%r = add i32 %m, %b");
    assertThat(ptx(product, "-mcpu=sm_130")).contains("mad.lo.s32");
  }

  @ParameterizedTest
  @CsvSource({
    "-mcpu=sm_130, 9.1, sm_130",
    "-mcpu=sm_90z, 8.0, sm_90z",
    "-mcpu=acme_one, 6.3, sm_75",
    "-march=nvptx, 6.3, sm_75",
    "-march=ptx64, 2.3, compute_10"
  })
  void aProcessorGivesTheHeader(String flag, String version, String target) {
    String ir = "target triple = \"nvptx64\"\ndefine ptx_kernel void @k() {\n ret void\n}";
    assertThat(ptx(ir, flag)).contains(".version " + version + "\n.target " + target + "\n");
  }

  @Test
  void aModuleMayNameAnAddedProcessor() {
    String ir = SUM.replace("%b) {", "%b) \"target-cpu\"=\"sm_130\" {");
    assertThat(ptx(ir)).contains(".target sm_130");
    assertThat(run("Acme.td", SUM, "-mcpu=sm_130", "-mattr=+ptx80").errors())
        .contains("sm_130 needs PTX 9.1 or later");
  }

  @Test
  void anIntrinsicWithEffectsStaysAndRaisesTheVersion() {
    String call = "call i32 @llvm.nvvm.acme.tick(ptr %q)\n";
    String ir = KERNEL.formatted("%unused = " + call + "%r = " + call);
    String output = ptx(ir, "-mcpu=sm_130");
    assertThat(output).contains(".version 9.2");
    assertThat(output.lines().filter(line -> line.contains("acme.tick")).toList()).hasSize(2);
    assertThat(run("Acme.td", ir, "-mcpu=sm_120").errors())
        .containsMatch(":6:\\d+: error: .*llvm.nvvm.acme.tick");
  }

  @Test
  void anExpansionDefinesAnIntrinsic() {
    assertThat(ptx(KERNEL.formatted("%r = call i32 @llvm.acme.twice(i32 %a)"))).contains("shl.b32");
  }

  @Test
  void whatUsesNoAdditionCompilesAsOnTheStockBackEnd() throws IOException {
    for (String name : List.of("cuda", "spir")) {
      String ir =
          Files.readString(
              Oracles.root()
                  .resolve("backends/sim/src/test/kernels/scan_exclusive/" + name + ".O2.ll"));
      String[] flags =
          name.equals("cuda")
              ? new String[] {"-march=nvptx64", "-mcpu=sm_80"}
              : new String[] {"-march=amdil", "-mcpu=tahiti"};
      JllcRun stock = jllc(ir, flags);
      assertThat(stock.status()).isEqualTo(0);
      assertThat(run(name.equals("cuda") ? "Acme.td" : "AcmeIL.td", ir, flags)).isEqualTo(stock);
    }
  }

  @Test
  void aWholeCopyCompilesAsTheAdditionsDo() {
    String ir =
        KERNEL.formatted(
            "%t = call i32 @llvm.acme.twice(i32 %a)\n%m = mul i32 %t, %a\n%s = add i32 %m, %b\n"
                + "%r = add i32 %s, %t");
    assertThat(run("Whole.td", ir, "-mcpu=sm_130")).isEqualTo(run("Acme.td", ir, "-mcpu=sm_130"));
  }

  @Test
  void aDeviceHasItsInstructionsAndItsLimits() {
    String ir =
        KERNEL
            .formatted("%r = call i32 @llvm.acme.top(i32 %a)")
            .replace("nvptx64-nvidia-cuda", "spir")
            .replace(" ptr %q,", "");
    JllcRun run = run("AcmeIL.td", ir, "-mcpu=bonaire");
    assertThat(run.errors()).isEmpty();
    assertThat(run.output()).containsMatch("(?s)device:bonaire.*acme_top|acme_top.*device:bonaire");
  }

  private static GeneratedClasses generate(String name, String text) {
    return Generator.generate(
        TableGen.loader().loadString(name, text).recordsOrThrow(), "acme", Set.of());
  }

  private static long lines(GeneratedClasses java) {
    return java.classes().values().stream().flatMap(String::lines).count();
  }

  @Test
  void onlyTheAdditionsAreGenerated() {
    for (String text : List.of(PTX, AMDIL)) {
      GeneratedClasses java = generate("Acme.td", text);
      assertThat(java.diagnostics()).isEmpty();
      assertThat(lines(java)).isLessThan(500);
    }
  }

  @Test
  void aChangedCopyOfAStockFileIsNotLost() throws IOException {
    String devices = Files.readString(Oracles.root().resolve("td/AMDIL/AMDILDevices.td"));
    SourceFile changed =
        SourceFile.of(
            "mine.td",
            devices
                .replace("include \"", "include \"AMDIL/")
                .replace("\"cedar\", 16", "\"cedar\", 32"));
    GeneratedClasses java =
        Generator.generate(
            TableGen.loader()
                .withResolver(
                    name -> Optional.of(changed).filter(it -> name.endsWith("AMDILDevices.td")))
                .loadString("Acme.td", AMDIL)
                .recordsOrThrow(),
            "acme",
            Set.of());
    assertThat(java.stockClass()).isEmpty();
    assertThat(java.diagnostics().stream().map(Diagnostic::tag).toList())
        .containsExactly("whole-copy");
  }

  @Test
  void anEditInACopyOfTheFolderIsUsed() throws IOException {
    Path stock = Oracles.root().resolve("td/PTX");
    try (Stream<Path> files = Files.walk(stock)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = folder.resolve("copy").resolve(stock.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.writeString(copy, Files.readString(file).replace("\"fns.b32\"", "\"edited.b32\""));
      }
    }
    String ir =
        KERNEL.formatted("%r = call i32 @llvm.nvvm.fns(i32 %a, i32 %b, i32 1)")
            + "declare i32 @llvm.nvvm.fns(i32, i32, i32)";
    assertThat(run("copy/PTX.td", ir).output()).contains("edited.b32");
  }

  @Test
  void aProcessorReplacesTheStockOneOfItsName() throws IOException {
    Files.writeString(
        folder.resolve("Again.td"), "include \"PTX/PTX.td\"\ndef : PTXProcessor<80, 75>;");
    JllcRun run = run("Again.td", SUM, "-mcpu=sm_80");
    assertThat(run.errors()).isEmpty();
    assertThat(run.output()).contains(".version 7.5\n.target sm_80");
  }

  @Test
  void aHookThatTheBackEndLacksIsAnErrorAtItsPlace() {
    String text =
        """
        include "AMDIL/AMDIL.td"
        def Odd : Operand<i32> { let PrintMethod = "printOdd"; }
        def ODD : ILInstruction<(outs), (ins Odd:$a), "odd $a">;
        """;
    Diagnostic error =
        generate("Odd.td", text).diagnostics().stream()
            .filter(Diagnostic::isError)
            .findFirst()
            .orElseThrow();
    assertThat(error.message()).startsWith("the back end has no hook printOdd; it has ");
    assertThat(error.span().orElseThrow().text()).isEqualTo("Odd");
  }

  /** Compiles an extension as a build would, and returns its folder of classes. */
  private static URL build(String name, String text) throws IOException {
    Path classes = Files.createTempDirectory(folder, "classes");
    GeneratedClasses java = generate(name, text);
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                classes.toString()));
    for (var source : java.classes().entrySet()) {
      Path file = classes.resolve(source.getKey() + ".java");
      arguments.add(Files.writeString(file, source.getValue()).toString());
    }
    Javac.assertCompiles(arguments);
    Path services = Files.createDirectories(classes.resolve("META-INF/services"));
    Files.writeString(
        services.resolve("dev.jtblgen.mc.registry.TargetProvider"),
        "acme." + java.provider().orElseThrow());
    return classes.toUri().toURL();
  }

  @Test
  void onAClassPathEachExtensionHasItsOwnName() throws IOException {
    URL[] built = {
      build("AcmePTX.td", PTX),
      build("AcmeIL.td", AMDIL + "def : ExtensionName<\"radeon\">;"),
      build("AMDIL.td", AMDIL)
    };
    try (URLClassLoader loader = new URLClassLoader(built, getClass().getClassLoader())) {
      TargetRegistry registry = TargetRegistry.load(loader);
      assertThat(registry.targets().stream().map(Target::name).toList())
          .containsAtLeast("acmeptx", "acmeptx-nvptx", "acmeptx-ptx32", "radeon", "nvptx64");
      assertThat(registry.find("AcmePTX").architecture()).isEqualTo("nvptx64");
      assertThat(registry.find("nvptx64").features().processors()).doesNotContain("sm_130");
      MachineOptions bonaire = MachineOptions.DEFAULT.withProcessor("bonaire");
      AmdilDevice device =
          AmdilDevice.of(
              CodeGenTarget.of(registry.find("radeon")).createMachine(bonaire).subtarget());
      assertThat(device.localMemoryBytes()).isEqualTo(65536);
      assertThat(assertThrows(InvalidTargetException.class, () -> registry.find("amdil")))
          .hasMessageThat()
          .contains("two targets are called 'amdil'");
    }
  }

  @Test
  void theManualsAdditionsAreSound() throws IOException {
    for (String block : ManualPage.read("extending").blocks("tablegen")) {
      String text = block.contains("include ") ? block : "include \"PTX/PTX.td\"\n" + block;
      assertWithMessage(block).that(generate("Acme.td", text).diagnostics()).isEmpty();
    }
  }
}
