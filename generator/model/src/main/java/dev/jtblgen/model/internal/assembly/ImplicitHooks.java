package dev.jtblgen.model.internal.assembly;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Hook;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandList;
import dev.jtblgen.model.internal.instruction.PseudoStep;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the operand methods that LLVM implements in C++ although the description does not name
 * them. Whatever follows from the description is generated, and only the rest becomes a hook.
 */
final class ImplicitHooks {
  private static final Pattern RENDERER = Pattern.compile("(?s)add(\\w+?)(?:Operands)?(<.*>)?");
  private static final Pattern CLASS_DECODER = Pattern.compile("Decode(\\w+)RegisterClass");

  private final Description description;
  private final ConventionsReader conventions;
  private final Map<String, Long> encodings = new HashMap<>();
  private final Map<String, List<String>> members = new HashMap<>();
  private final Map<List<Object>, Boolean> distinct = new HashMap<>();

  ImplicitHooks(Description description, RegisterModel registers, ConventionsReader conventions) {
    this.conventions = conventions;
    this.description = description;
    registers.registers().forEach(each -> encodings.put(each.name(), each.encoding()));
    registers.classes().forEach(each -> members.put(each.name(), each.members()));
  }

  /** The hooks of an operand that has bits. */
  void stored(Encoding.Field field, boolean isDecoded, Styles.Uses uses) {
    OperandList.Group group = field.group();
    String type = Identifiers.type(description.names().of(group.type()));
    String encoder = Styles.method(group.type(), Hook.Kind.ENCODER);
    Operand.Kind kind = uses.operands.flat().get(group.first()).kind();
    boolean isHookedClass =
        kind instanceof Operand.Kind.InClass held && conventions.needsHooks(held.registerClass());
    if (!encoder.isEmpty() || group.count() > 1 || isHookedClass) {
      uses.add(group, Hook.Kind.ENCODER, encoder, "encode" + type);
    }
    String decoder = Styles.method(group.type(), Hook.Kind.DECODER);
    if (group.count() == 1 && kind instanceof Operand.Kind.InClass in) {
      boolean isByEncoding =
          encoder.isEmpty()
              && !isHookedClass
              && (decoder.isEmpty() || decodesClass(decoder, in.registerClass()))
              && areDistinct(in.registerClass(), field.stored());
      if (!isByEncoding && (isDecoded || !decoder.isEmpty())) {
        uses.add(
            group, Hook.Kind.DECODER, decoder, "Decode" + in.registerClass() + "RegisterClass");
      }
    } else if (!decoder.isEmpty()
        || (isDecoded && (group.count() > 1 || !(kind instanceof Operand.Kind.Immediate)))) {
      uses.add(group, Hook.Kind.DECODER, decoder, "decode" + type);
    }
  }

  /** The hooks of an operand that assembly spells. */
  void written(OperandList.Group group, Styles.Uses uses) {
    Optional<Definition> matchClass = group.type().findDef("ParserMatchClass");
    String name = matchClass.flatMap(it -> it.findString("Name")).orElse("Imm");
    String parser = Styles.method(group.type(), Hook.Kind.PARSER);
    String rendering = rendering(group.type());
    if (!parser.isEmpty() || !rendering.isEmpty()) {
      // The text differs from the operand, so the parser hook also does the RenderMethod's job.
      uses.add(
          group, Hook.Kind.PARSER, parser.isEmpty() ? "parse" + rendering : parser, "parse" + name);
    } else if (group.count() > 1) {
      uses.add(
          group,
          Hook.Kind.PARSER,
          "",
          "parse" + Identifiers.type(description.names().of(group.type())));
    }
    if (matchClass.filter(it -> it.getBit("IsOptional")).isPresent()) {
      String method = matchClass.get().findString("DefaultMethod").orElse("");
      uses.add(group, Hook.Kind.DEFAULT, method, "default" + name + "Operands");
    }
  }

  /** Finds a source for each operand that is not {@code given}, nor tied to one that is. */
  void imply(
      Instruction owner, BitSet given, Styles.Uses uses, Map<String, PseudoStep.Source> constants) {
    OperandList operands = owner.operands();
    BitSet known = (BitSet) given.clone();
    for (int index = 0; index < operands.flat().size(); index++) {
      Operand operand = operands.flat().get(index);
      if (operand.tiedTo().isPresent()) {
        int output = operands.find(operand.tiedTo().get()).orElseThrow().first();
        known.set(output, known.get(output) || known.get(index));
        known.set(index);
      }
    }
    for (OperandList.Group group : operands.groups()) {
      int end = group.first() + group.count();
      if (!known.get(group.first(), end).isEmpty()) {
        continue;
      }
      known.set(group.first(), end);
      Operand operand = operands.flat().get(group.first());
      Optional<PseudoStep.Source> constant =
          group.count() == 1 ? constantOf(operand, owner.record()) : Optional.empty();
      if (constant.isPresent()) {
        constants.put(operand.name(), constant.get());
      } else if (group.count() > 1 || membersOf(operand).size() != 1) {
        String type = Identifiers.type(description.names().of(group.type()));
        uses.add(group, Hook.Kind.IMPLIED, "", "implied" + type);
      }
    }
  }

  /** What a {@code RenderMethod} makes, as in {@code ImmScaled<4>}; empty if it only copies. */
  static String rendering(Definition type) {
    Optional<Definition> matchClass = type.findDef("ParserMatchClass");
    String name = matchClass.flatMap(it -> it.findString("Name")).orElse("Imm");
    Matcher parts =
        RENDERER.matcher(matchClass.flatMap(it -> it.findString("RenderMethod")).orElse(""));
    String made =
        parts.matches() ? parts.group(1) + Objects.requireNonNullElse(parts.group(2), "") : name;
    return made.equals("Imm") || made.equals("Reg") ? "" : made;
  }

  /** The registers that may stand in an operand; none if it has no class. */
  private List<String> membersOf(Operand operand) {
    return operand.kind() instanceof Operand.Kind.InClass in
        ? members.getOrDefault(in.registerClass(), List.of())
        : List.of();
  }

  /** What an operand is if the record gives its whole field a value, and no hook reads that. */
  private Optional<PseudoStep.Source> constantOf(Operand operand, Definition record) {
    if (!(record.findValue(operand.name()).orElse(null) instanceof Value.Bits bits)
        || bits.width() == 0
        || bits.toLong().isEmpty()
        || !Styles.method(operand.type(), Hook.Kind.DECODER).isEmpty()) {
      return Optional.empty();
    }
    long value = bits.toLong().getAsLong();
    if (operand.kind() instanceof Operand.Kind.Immediate) {
      return Optional.of(new PseudoStep.FixedNumber(value));
    }
    long mask = -1L >>> Math.max(0, Long.SIZE - bits.width());
    List<String> found =
        membersOf(operand).stream().filter(it -> (encodingOf(it) & mask) == value).toList();
    return found.size() == 1
        ? Optional.of(new PseudoStep.FixedRegister(found.get(0)))
        : Optional.empty();
  }

  /** Whether a method is named as the decoder of a class that has just these registers. */
  private boolean decodesClass(String method, String registerClass) {
    Matcher named = CLASS_DECODER.matcher(method);
    return named.matches()
        && Set.copyOf(members.getOrDefault(named.group(1), List.of()))
            .equals(Set.copyOf(members.getOrDefault(registerClass, List.of())));
  }

  private boolean areDistinct(String registerClass, long stored) {
    List<String> all = members.getOrDefault(registerClass, List.of());
    return distinct.computeIfAbsent(
        List.of(registerClass, stored),
        key -> all.stream().map(it -> encodingOf(it) & stored).distinct().count() == all.size());
  }

  private long encodingOf(String register) {
    return requireNonNull(encodings.get(register));
  }
}
