package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.emit.JavaGenerator;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.loader.internal.CodeFailure;
import dev.jtblgen.loader.internal.DescriptionLoader;
import dev.jtblgen.loader.internal.LoadException;
import dev.jtblgen.loader.internal.Request;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A damaged description gives a located error, or a target whose compiler, assembler and
 * disassembler give a result or an error. The system property {@code jtblgen.fuzz} adds rounds.
 */
final class DescriptionFuzzTest {
  /** Compiling takes far longer than generating, so one target collects several changes. */
  static final int CHANGES_PER_ROUND = 12;

  private static final Pattern INCLUDE = Pattern.compile("include \"(\\w+\\.td)\"");

  /** Each line is compiled alone, so that one refusal does not hide the others. */
  private static final String BODIES =
      """
      %r = add T %a, 70000
      %r = mul T %a, %b
      %r = sdiv T %a, %b
      %r = ashr T %a, %b
      %c = icmp ult T %a, %b  %r = select i1 %c, T %a, T 9
      %p = alloca [3000 x T]  store volatile T %a, ptr %p  %r = load volatile T, ptr @g
      %p = alloca i8, T %a  %r = call T %p(T %a, T %b, T 1, T 2, T 3, T 4, T 5, T 6, ptr %p)
      %x = call T (T, ...) @v(T %a, double 1.0, ptr byval([9 x T]) @g)  %r = xor T %x, %b
      %x = sitofp T %a to double  %y = call double @d(double %x, float 1.0) \
        %z = fadd double %x, %y  %r = fptosi double %z to T
      br label %l  l: %i = phi T [%a, %0], [%r, %l]  %r = sub T %i, 1 \
        %c = icmp sgt T %r, %b  br i1 %c, label %l, label %e  e:
      """;

  private static final String MODULE =
      """
      @g = global [9 x T] zeroinitializer
      declare T @v(T, ...)
      declare double @d(double, float)
      define T @f(T %a, T %b) {
        BODY
        ret T %r
      }
      """;

  @ParameterizedTest
  @ValueSource(strings = {"rv32/src/main/resources/RV32.td", "msp430/src/main/resources/MSP430.td"})
  void aMachine(String file, @TempDir Path cache) throws IOException {
    String text = withIncludes(Oracles.root().resolve("examples").resolve(file));
    FuzzTest.run(
        1,
        seed -> {
          Mutator mutator = new Mutator(seed);
          use(damage(text, mutator), mutator, cache);
        });
  }

  static String withIncludes(Path file) throws IOException {
    StringBuilder whole = new StringBuilder();
    Matcher include = INCLUDE.matcher(Files.readString(file).replaceAll("(?m)^\\s*//.*\n", ""));
    while (include.find()) {
      include.appendReplacement(
          whole, Matcher.quoteReplacement(withIncludes(file.resolveSibling(include.group(1)))));
    }
    return include.appendTail(whole).toString();
  }

  /** Tries some changes, and keeps those that the generator accepts. */
  static String damage(String text, Mutator mutator) {
    String kept = text;
    List<Definition> records = recordsOf(text);
    for (int count = 0; count < CHANGES_PER_ROUND; count++) {
      String changed = count % 2 == 0 ? mutator.change(kept) : override(kept, records, mutator);
      kept = generates(changed) ? changed : kept;
    }
    return kept;
  }

  static List<Definition> recordsOf(String text) {
    return TableGen.loader().load(SourceFile.of("Input.td", text)).recordsOrThrow().defs();
  }

  /** Sets a field of a def, which reaches the fields that the text never mentions. */
  static String override(String text, List<Definition> records, Mutator mutator) {
    List<Definition> own =
        records.stream().filter(it -> it.span().file().name().equals("Input.td")).toList();
    // Each kind of record is as likely as the others, however many instructions there are.
    String kind = mutator.pick(own.stream().map(DescriptionFuzzTest::kindOf).distinct().toList());
    List<Definition> alike = own.stream().filter(it -> kindOf(it).equals(kind)).toList();
    Definition victim = mutator.pick(alike);
    int at = text.indexOf("def", text.indexOf(lineOf(victim)));
    if (victim.fields().isEmpty() || at < 0) {
      return mutator.change(text);
    }
    String field = mutator.pick(victim.fields()).name();
    Value old = victim.getValue(field);
    String value;
    if (mutator.below(8) == 0) {
      value = "?";
    } else if (old.toString().matches("-?\\d+")) {
      value = mutator.below(2) == 0 ? mutator.number() : old.toString().equals("0") ? "1" : "0";
    } else if (old instanceof Value.Def def) {
      String wanted = kindOf(def.definition());
      value =
          mutator.pick(records.stream().filter(it -> kindOf(it).equals(wanted)).toList()).name();
    } else {
      Value other = mutator.pick(alike).findValue(field).orElse(old);
      value =
          other.toString().equals("[]")
              ? "["
                  + mutator.pick(List.of(mutator.pick(own).name(), mutator.number(), "\"\""))
                  + "]"
              : old.toString().startsWith("[") && mutator.below(2) == 0
                  ? "[]"
                  : mutator.below(2) == 0 ? other.toString() : mutator.change(other.toString());
    }
    return text.substring(0, at) + "let " + field + " = " + value + " in " + text.substring(at);
  }

  private static String kindOf(Definition record) {
    return record.superclasses().stream().findFirst().orElse("");
  }

  private static String lineOf(Definition record) {
    return record.span().file().line(record.span().line()).text();
  }

  static boolean generates(String text) {
    LoadResult loaded = TableGen.loader().load(SourceFile.of("Input.td", text));
    List<Diagnostic> found =
        loaded.hasErrors()
            ? loaded.diagnostics()
            : JavaGenerator.generate(loaded.records(), "p").diagnostics();
    assertLocated(found);
    return found.stream().noneMatch(Diagnostic::isError);
  }

  private static void assertLocated(List<Diagnostic> found) {
    for (Diagnostic each : found) {
      assertWithMessage(each.message()).that(!each.isError() || each.span().isPresent()).isTrue();
    }
  }

  static void use(String text, Mutator mutator, Path cache) {
    Request request = new Request(SourceFile.of("Input.td", text), List.of(), List.of());
    try {
      Target target = new DescriptionLoader(cache.toFile()).load(request).targets().get(0);
      for (String processor : target.features().processors()) {
        TargetTables tables = ((DescribedTarget) target).tables(processor, "");
        compileAll(target, processor, tables);
        FuzzTest.jmc(tables, FuzzTest.DIRECTIVES, "-filetype=bin");
        FuzzTest.jmc(tables, FuzzTest.bytes(mutator), "--disassemble", "--show-encoding");
      }
    } catch (LoadException refusal) {
      assertLocated(refusal.diagnostics());
    } catch (InvalidTargetException | CommandException refusal) {
      assertThat(refusal.getMessage()).isNotEmpty();
    } catch (RuntimeException failure) {
      assertLocated(List.of(CodeFailure.of(failure).orElseThrow(() -> failure).locate(request)));
    }
  }

  private static void compileAll(Target target, String processor, TargetTables tables) {
    var machine =
        CodeGenTarget.of(target).createMachine(MachineOptions.DEFAULT.withProcessor(processor));
    for (String type : List.of("i8", "i16", "i32", "i64")) {
      for (String body : BODIES.lines().toList()) {
        var module = IrReader.read("input", MODULE.replace("BODY", body).replace("T", type));
        try {
          String assembly = machine.compile(module);
          if (tables.assembly().isPresent()) {
            FuzzTest.jmc(tables, assembly, "--show-encoding");
          }
        } catch (IrException refusal) {
          assertThat(refusal.reason()).isNotEmpty();
        }
      }
    }
  }
}
