package dev.jtblgen.emit;

import dev.jtblgen.emit.internal.generator.Generator;
import dev.jtblgen.lang.RecordSet;
import java.util.Set;

/**
 * Generates Java from a description, as {@code jtblgen --gen-java} does.
 *
 * <pre>{@code
 * RecordSet records = TableGen.loader().load(Path.of("Toy.td")).recordsOrThrow();
 * GeneratedJava java = JavaGenerator.generate(records, "org.example.toy");
 * }</pre>
 */
public final class JavaGenerator {
  private JavaGenerator() {}

  /**
   * Generates the target and the searchable tables. The result depends on nothing but the
   * arguments, no file is read or written, and a fault in the description is a diagnostic of the
   * result.
   *
   * @param records those of a load that had no error
   * @param packageName a Java package, or empty for the unnamed one
   */
  public static GeneratedJava generate(RecordSet records, String packageName) {
    return new GeneratedJava(Generator.generate(records, packageName, Set.of()));
  }
}
