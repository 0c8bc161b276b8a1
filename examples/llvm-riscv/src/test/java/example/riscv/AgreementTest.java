package example.riscv;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jtblgen.testing.internal.McAgreement;
import dev.jtblgen.testing.internal.Oracles;
import dev.jtblgen.tools.internal.Jmc;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgreementTest {
  private static final String FEATURES = "-mattr=+m,+a,+f,+d,+c,+zba,+zbb,+v";
  private static final String VERSION = System.getProperty("llvm.version");
  private static final Path JAR = Path.of("target/llvm-riscv.jar");

  @TempDir Path folder;

  @BeforeEach
  void needsLlvm() {
    Oracles.llvmSource();
  }

  private McAgreement agreement(String... flags) {
    return new McAgreement(Jmc::run, JAR, Oracles.program("llvm-mc-" + VERSION), folder, flags);
  }

  private static byte[] shortWords() {
    ByteBuffer words = ByteBuffer.allocate(3 << 15).order(ByteOrder.LITTLE_ENDIAN);
    for (int word = 0; word < 1 << 16; word++) {
      if ((word & 3) != 3) {
        words.putShort((short) word);
      }
    }
    return words.array();
  }

  @Test
  void everyShortWord() throws IOException {
    McAgreement.Counts counts = agreement("-triple=riscv64", FEATURES).check(shortWords());
    System.out.println("16-bit words: " + counts);
    assertThat(counts.printed() + counts.rejected()).isEqualTo(3 << 14);
  }

  @Test
  void aMillionRandomWords() throws IOException {
    McAgreement.Counts counts =
        agreement("-triple=riscv64", FEATURES).check(McAgreement.randomWords(1, 1_000_000, 3));
    System.out.println("random words: " + counts);
    assertThat(counts.printed()).isGreaterThan(100_000);
    assertThat(counts.rejected()).isGreaterThan(100_000);
  }

  @Test
  void theTextOfLibc() throws IOException {
    Path text = folder.resolve("text");
    Path library = Oracles.installed("/usr/riscv64-linux-gnu/lib/libc.so.6");
    Oracles.run(Oracles.program("llvm-objcopy-19"), "-O", "binary", "-j", ".text", library, text);
    McAgreement.Counts counts =
        agreement("-triple=riscv64", FEATURES).check(Files.readAllBytes(text));
    System.out.println("libc: " + counts);
    assertThat(counts.printed()).isGreaterThan(100_000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "riscv32 +m,+a,+f,+d,+c,+zbs,+zfa,+zfh,+zcb,+zicond -M=no-aliases",
        "riscv32 +m,+zca,+zcmp,+zcmt,+zdinx,+zk -mcpu=generic-rv32",
        "riscv64 +v,+zvkn,+zvbb,+h,+xtheadmemidx,+xtheadba -mcpu=sifive-u74",
        "riscv32 +xcvalu,+xcvbi,+xcvmac -mcpu=generic-rv32"
      })
  void otherExtensions(String triple, String features, String flag) throws IOException {
    assumeTrue(VERSION.equals("19"), "only LLVM 19 has hooks for all of these");
    McAgreement agreement = agreement("-triple=" + triple, "-mattr=" + features, flag);
    agreement.check(shortWords());
    assertThat(agreement.check(McAgreement.randomWords(2, 100_000, 3)).printed())
        .isGreaterThan(10_000);
  }

  @Test
  void pseudoInstructionsAndMistakes() throws IOException {
    List<String> good =
        List.of(
            "li a0, 0",
            "li a0, 0x12000",
            "li t0, -2147483648",
            "li s1, 0x7fffffff",
            "lla a0, 99",
            "sext.b a0, a1",
            "zext.w t0, t1",
            "lw a0, (a1)",
            "add a0, a1, 5",
            "FADD.S f0, f1, f2, rtz",
            "csrr x5, dscratch",
            "vmsge.vi v1, v2, 16",
            "vmsge.vx v0, v2, a0",
            "vmsgeu.vx v1, v2, a0, v0.t",
            "vmsltu.vi v1, v2, 0, v0.t",
            "amoadd.w a0, a1, 0(a2)");
    List<String> bad =
        List.of(
            "addi a0, a0, 2048",
            "slli a0, a0, 64",
            "beq a0, a1, 3",
            "lui a0, -1",
            "c.addi a0, 32",
            "c.lw a0, 4(t0)",
            "fence wr, r",
            "vmsge.vi v1, v2, -16",
            "vsetvli a0, a1, e8, m3, ta, ma",
            "amoadd.w a0, a1, 4(a2)",
            "lw a0, 4",
            "clz a0, a1");
    assertThat(
            agreement("-triple=riscv64", "-mattr=+m,+a,+f,+d,+c,+v")
                .checkAssembly(Stream.concat(good.stream(), bad.stream()).toList()))
        .isEqualTo(bad.size());
  }

  @Test
  void labelsResolveAsTheLinkerResolvesThem() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("labels.s"),
            """
            _start: beqz a0, near
                    beqz a0, far
            near:   call far
                    lla a1, data
            here:   auipc a2, %pcrel_hi(data)
                    addi a2, a2, %pcrel_lo(here)
                    lui a3, %hi(data)
                    lw a3, %lo(data)(a3)
                    sd a3, data, t0
                    j _start
                    c.j near
                    jal far
                    .option push
                    .option norvc
                    addi a0, a0, 1
                    .option pop
                    addi a0, a0, 1
                    .zero 600
            far:    tail _start
            data:   .word 7
            """);
    Path object = folder.resolve("labels.o");
    Path linked = folder.resolve("linked");
    Path image = folder.resolve("image");
    Oracles.run(
        Oracles.program("llvm-mc-" + VERSION),
        "-triple=riscv64",
        FEATURES,
        "-filetype=obj",
        source,
        "-o",
        object);
    Oracles.Run link =
        Oracles.run(
            Oracles.program("ld.lld-22"),
            "--oformat=binary",
            "-Ttext=0x20000",
            object,
            "-o",
            linked);
    assertWithMessage(link.errors()).that(link.status()).isEqualTo(0);
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    String[] arguments = {
      "--load=" + JAR,
      "-triple=riscv64",
      FEATURES,
      "-filetype=bin",
      "--base=0x20000",
      source.toString(),
      "-o=" + image
    };
    Jmc.run(arguments, InputStream.nullInputStream(), messages, messages);
    assertThat(messages.toString(StandardCharsets.UTF_8)).isEmpty();
    assertThat(Files.readAllBytes(image)).isEqualTo(Files.readAllBytes(linked));
  }
}
