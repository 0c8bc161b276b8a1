package dev.jtblgen.loader.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * The baseline compiler takes all that is generated for the examples. If an emitter prints a new
 * kind of Java, this fails, where users would only have waited longer.
 */
final class BaselineDescriptionsTest {
  /** With {@code -Djtblgen.everyExample=true}, javac judges them all. */
  private static final boolean JUDGES_ALL = Boolean.getBoolean("jtblgen.everyExample");

  /** What each compiler does in its own way: switches, concatenation, and an enum's array. */
  private static final Pattern OWN_WAY =
      Pattern.compile("\\$SwitchMap|(?i:[$-]values)|StringBuilder|\\.(ordinal|hashCode|equals)\\(");

  @ParameterizedTest
  @ValueSource(strings = {"rv32/RV32", "msp430/MSP430", "avr/AVR", "powerpc/PowerPC", "arm/ARM"})
  void anExampleNeedsNoJavac(String example) throws IOException, ClassNotFoundException {
    String path = "examples/" + example.replace("/", "/src/main/resources/") + ".td";
    GeneratedClasses java =
        WholeTarget.generate(
            TableGen.loader().load(SourceFile.read(Oracles.root().resolve(path))).records());
    Map<String, byte[]> classes = MemoryCompiler.baseline(java);
    ClassLoader loader = new MemoryClassLoader(classes, getClass().getClassLoader());
    for (String name : classes.keySet()) {
      assertThat(Class.forName(name, true, loader).getClassLoader()).isSameInstanceAs(loader);
    }
    if (JUDGES_ALL || example.startsWith("rv32")) {
      Map<String, List<String>> ours = uses(classes);
      Map<String, List<String>> theirs = uses(MemoryCompiler.withJavac(java, List.of()));
      assertThat(ours.keySet()).containsExactlyElementsIn(theirs.keySet());
      theirs.forEach(
          (member, used) -> assertWithMessage(member).that(ours.get(member)).isEqualTo(used));
    }
  }

  /** The members, and for each method the fields and methods that it uses, in order. */
  private static Map<String, List<String>> uses(Map<String, byte[]> classes) {
    Map<String, List<String>> members = new TreeMap<>();
    classes.forEach(
        (owner, bytes) -> {
          if (!isAnonymous(owner)) {
            new ClassReader(bytes).accept(new Members(owner, members), 0);
          }
        });
    members.keySet().removeIf(member -> OWN_WAY.matcher(member).find());
    members.values().forEach(used -> used.removeIf(each -> OWN_WAY.matcher(each).find()));
    return members;
  }

  private static boolean isAnonymous(String name) {
    return name.matches(".*\\$\\d+");
  }

  private static final class Members extends ClassVisitor {
    private final String owner;
    private final Map<String, List<String>> members;

    Members(String owner, Map<String, List<String>> members) {
      super(Opcodes.ASM9);
      this.owner = owner;
      this.members = members;
    }

    @Override
    public FieldVisitor visitField(
        int access, String name, String type, String sign, Object value) {
      members.put(owner + "." + name + " " + type + " " + access, new ArrayList<>());
      return null;
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String type, String signature, String[] thrown) {
      if (name.startsWith("lambda")) {
        return null;
      }
      List<String> used = new ArrayList<>();
      members.put(owner + "." + name + type + " " + access, used);
      boolean fillsEnum = name.equals("<clinit>");
      return new MethodVisitor(Opcodes.ASM9) {
        @Override
        public void visitFieldInsn(int opcode, String holder, String field, String descriptor) {
          boolean isOwnConstant = descriptor.equals("L" + owner.replace('.', '/') + ";");
          boolean isInlined = descriptor.length() == 1;
          if (opcode != Opcodes.GETSTATIC || !(isInlined || (fillsEnum && isOwnConstant))) {
            used.add(opcode + " " + holder + "." + field);
          }
        }

        @Override
        public void visitMethodInsn(
            int opcode, String holder, String method, String descriptor, boolean isInterface) {
          if (!method.equals("requireNonNull") && !isAnonymous(holder)) {
            used.add(opcode + " " + holder + "." + method + descriptor);
          }
        }
      };
    }
  }
}
