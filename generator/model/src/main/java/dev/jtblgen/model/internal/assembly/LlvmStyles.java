package dev.jtblgen.model.internal.assembly;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Hook;
import dev.jtblgen.model.internal.common.HookCall;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.cpp.Conditions;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandList;
import dev.jtblgen.model.internal.instruction.Step;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decides what each kind of operand of one of LLVM's targets needs. What follows from the
 * description is generated, and only the rest becomes a hook.
 */
final class LlvmStyles {
  private static final Pattern RENDERER = Pattern.compile("(?s)add(\\w+?)(?:Operands)?(<.*>)?");
  private static final Pattern CLASS_DECODER = Pattern.compile("Decode(\\w+)RegisterClass");

  private final Description description;
  private final ConventionsReader conventions;
  private final SortedMap<String, AssemblyModel.Style> styles = new TreeMap<>();
  private final Map<String, Long> encodings = new HashMap<>();
  private final Map<String, List<String>> members = new HashMap<>();
  private final Map<List<Object>, Boolean> distinct = new HashMap<>();
  private final Map<Definition, AssemblyModel.Tests> tests = new HashMap<>();

  LlvmStyles(Description description, RegisterModel registers, ConventionsReader conventions) {
    this.conventions = conventions;
    this.description = description;
    registers.registers().forEach(each -> encodings.put(each.name(), each.encoding()));
    registers.classes().forEach(each -> members.put(each.name(), each.members()));
  }

  List<AssemblyModel.Style> all() {
    return List.copyOf(styles.values());
  }

  /** The styles that the operands of one instruction, alias or compression have. */
  final class Uses {
    final SortedMap<String, String> byOperand = new TreeMap<>();
    private final OperandList operands;

    Uses(OperandList operands) {
      this.operands = operands;
    }

    /** An operand that has bits. */
    void stored(Encoding.Field field, boolean isDecoded) {
      OperandList.Group group = field.group();
      String type = Identifiers.type(description.names().of(group.type()));
      String encoder = Styles.method(group.type(), Hook.Kind.ENCODER);
      Operand.Kind kind = operands.flat().get(group.first()).kind();
      boolean isHookedClass =
          kind instanceof Operand.Kind.InClass held && conventions.needsHooks(held.registerClass());
      if (!encoder.isEmpty() || group.count() > 1 || isHookedClass) {
        add(group, Hook.Kind.ENCODER, encoder, "encode" + type);
      }
      String decoder = Styles.method(group.type(), Hook.Kind.DECODER);
      if (group.count() == 1 && kind instanceof Operand.Kind.InClass in) {
        boolean isByEncoding =
            encoder.isEmpty()
                && !isHookedClass
                && (decoder.isEmpty() || decodesClass(decoder, in.registerClass()))
                && areDistinct(in.registerClass(), field.stored());
        if (!isByEncoding && (isDecoded || !decoder.isEmpty())) {
          add(group, Hook.Kind.DECODER, decoder, "Decode" + in.registerClass() + "RegisterClass");
        }
      } else if (!decoder.isEmpty()
          || (isDecoded && (group.count() > 1 || !(kind instanceof Operand.Kind.Immediate)))) {
        add(group, Hook.Kind.DECODER, decoder, "decode" + type);
      }
      tested(group);
    }

    /** An operand that assembly spells. */
    void written(OperandList.Group group, Optional<HookCall> printer) {
      printer.ifPresent(hook -> use(group).hooks().put(Hook.Kind.PRINTER, hook));
      Optional<Definition> matchClass = group.type().findDef("ParserMatchClass");
      String name = matchClass.flatMap(it -> it.findString("Name")).orElse("Imm");
      String parser = Styles.method(group.type(), Hook.Kind.PARSER);
      String rendering = rendering(group.type());
      if (!parser.isEmpty() || !rendering.isEmpty()) {
        // The text is not the operand, so what the RenderMethod does is the parser's job here.
        add(
            group,
            Hook.Kind.PARSER,
            parser.isEmpty() ? "parse" + rendering : parser,
            "parse" + name);
      } else if (group.count() > 1) {
        add(
            group,
            Hook.Kind.PARSER,
            "",
            "parse" + Identifiers.type(description.names().of(group.type())));
      }
      if (matchClass.filter(it -> it.getBit("IsOptional")).isPresent()) {
        String method = matchClass.get().findString("DefaultMethod").orElse("");
        add(group, Hook.Kind.DEFAULT, method, "default" + name + "Operands");
      }
      tested(group);
    }

    /** An operand that has no bits or no text, and that only a hook can give. */
    void implied(OperandList.Group group) {
      String type = Identifiers.type(description.names().of(group.type()));
      add(group, Hook.Kind.IMPLIED, "", "implied" + type);
    }

    /** An operand whose value may have to pass a test. */
    void tested(OperandList.Group group) {
      if (group.count() == 1
          && operands.flat().get(group.first()).kind() instanceof Operand.Kind.Immediate
          && !testsOf(group.type()).equals(AssemblyModel.Tests.NONE)) {
        use(group);
      }
    }

    private void add(OperandList.Group group, Hook.Kind kind, String method, String otherwise) {
      Map<Hook.Kind, HookCall> hooks = use(group).hooks();
      if (!hooks.containsKey(kind)) {
        hooks.put(kind, description.callHook(kind, method, otherwise));
      }
    }

    private AssemblyModel.Style use(OperandList.Group group) {
      String name = description.names().of(group.type());
      byOperand.put(Encoding.nameOf(group, operands), name);
      return styles.computeIfAbsent(
          name,
          key ->
              new AssemblyModel.Style(
                  name,
                  group.count(),
                  List.of(),
                  new TreeMap<>(),
                  group.count() == 1 ? testsOf(group.type()) : AssemblyModel.Tests.NONE));
    }
  }

  /** What a {@code RenderMethod} makes, as in {@code ImmScaled<4>}; empty if it only copies. */
  private static String rendering(Definition type) {
    Optional<Definition> matchClass = type.findDef("ParserMatchClass");
    String name = matchClass.flatMap(it -> it.findString("Name")).orElse("Imm");
    Matcher parts =
        RENDERER.matcher(matchClass.flatMap(it -> it.findString("RenderMethod")).orElse(""));
    String made =
        parts.matches() ? parts.group(1) + Objects.requireNonNullElse(parts.group(2), "") : name;
    return made.equals("Imm") || made.equals("Reg") ? "" : made;
  }

  /** The registers that may stand in an operand; none if it has no class. */
  List<String> membersOf(Operand operand) {
    return operand.kind() instanceof Operand.Kind.InClass in
        ? members.getOrDefault(in.registerClass(), List.of())
        : List.of();
  }

  /** What an operand is if the record gives its whole field a value, and no hook reads that. */
  Optional<Step.Source> constantOf(Operand operand, Definition record) {
    if (!(record.findValue(operand.name()).orElse(null) instanceof Value.Bits bits)
        || bits.width() == 0
        || bits.toLong().isEmpty()
        || !Styles.method(operand.type(), Hook.Kind.DECODER).isEmpty()) {
      return Optional.empty();
    }
    long value = bits.toLong().getAsLong();
    if (operand.kind() instanceof Operand.Kind.Immediate) {
      return Optional.of(new Step.FixedNumber(value));
    }
    long mask = -1L >>> Math.max(0, Long.SIZE - bits.width());
    List<String> found =
        membersOf(operand).stream().filter(it -> (encodingOf(it) & mask) == value).toList();
    return found.size() == 1 ? Optional.of(new Step.FixedRegister(found.get(0))) : Optional.empty();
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

  private AssemblyModel.Tests testsOf(Definition type) {
    return tests.computeIfAbsent(type, this::readTests);
  }

  private AssemblyModel.Tests readTests(Definition type) {
    // With no hook, a field is decoded as unsigned; and a class of its own says that not all is
    // taken.
    boolean isUnsigned =
        type.isSubclassOf("Operand")
            && Styles.method(type, Hook.Kind.DECODER).isEmpty()
            && Styles.method(type, Hook.Kind.ENCODER).isEmpty()
            && type.findDef("ParserMatchClass")
                .filter(it -> !it.name().equals("ImmAsmOperand"))
                .isPresent();
    String predicate = type.findString("MCOperandPredicate").orElse("");
    if (!predicate.isBlank()) {
      return new AssemblyModel.Tests(validity(type, predicate), "", isUnsigned);
    }
    // With a transform or a renderer, an ImmLeaf may test another number than the operand holds.
    boolean isTransformed =
        type.findDef("OperandTransform")
            .filter(it -> !it.name().equals("NOOP_SDNodeXForm"))
            .isPresent();
    String condition =
        type.findString("ImmediateCode")
            .filter(code -> !isTransformed && rendering(type).isEmpty())
            .flatMap(code -> Conditions.translate(code, description))
            .filter(it -> it.properties().isEmpty() && !it.java().equals("true"))
            .map(Conditions.Translation::java)
            .orElse("");
    return new AssemblyModel.Tests("", condition, isUnsigned && condition.isEmpty());
  }

  private String validity(Definition type, String predicate) {
    Optional<Conditions.Translation> translation = Conditions.translate(predicate, description);
    if (translation.isEmpty()) {
      String name = "isValid" + Identifiers.type(description.names().of(type));
      return "hooks.%s(%s)"
          .formatted(description.requireHook(Hook.Kind.CONDITION, name, 0), Conditions.VALUE);
    }
    for (String property : translation.get().properties()) {
      description.requireHook(Hook.Kind.PROPERTY, property, 0);
    }
    return translation.get().java();
  }
}
