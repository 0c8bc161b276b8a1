package dev.jtblgen.model.internal.assembly;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Hook;
import dev.jtblgen.model.internal.common.HookCall;
import dev.jtblgen.model.internal.instruction.AsmWriterModel;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandEnum;
import dev.jtblgen.model.internal.instruction.OperandList;
import dev.jtblgen.model.internal.instruction.PseudoStep;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Collects the kinds of operand that have spellings, hooks or tests. */
final class Styles {
  private final Description description;
  private final OperandTests tests;

  /** Present if the description's code is C++. */
  private final Optional<ImplicitHooks> unnamed;

  private final SortedMap<String, AssemblyModel.Style> styles = new TreeMap<>();

  Styles(Description description, RegisterModel registers, ConventionsReader conventions) {
    this.description = description;
    this.tests = new OperandTests(description);
    this.unnamed =
        description.library().codeIsJava()
            ? Optional.empty()
            : Optional.of(new ImplicitHooks(description, registers, conventions));
  }

  /** The method that an operand's type names for a job, or the empty string. */
  static String method(Definition type, Hook.Kind kind) {
    Optional<String> named =
        switch (kind) {
          case ENCODER -> type.findString("EncoderMethod");
          case PARSER ->
              type.findDef("ParserMatchClass").flatMap(it -> it.findString("ParserMethod"));
          case DECODER ->
              type.findString("DecoderMethod")
                  .filter(it -> !it.isEmpty())
                  .or(() -> type.findDef("RegClass").flatMap(it -> it.findString("DecoderMethod")));
          default -> Optional.empty();
        };
    return named.orElse("");
  }

  List<AssemblyModel.Style> all() {
    return List.copyOf(styles.values());
  }

  /** The styles that the operands of one instruction, alias or compression have. */
  final class Uses {
    final SortedMap<String, String> byOperand = new TreeMap<>();

    /** The operands that have no choice, and lack either bits or text. */
    final SortedMap<String, PseudoStep.Source> constants = new TreeMap<>();

    final OperandList operands;
    private final Instruction owner;

    Uses(Instruction owner) {
      this.owner = owner;
      this.operands = owner.operands();
    }

    /** Notes the operands that have bits. {@code isDecoded} says whether their fields are read. */
    void stored(Encoding encoding, boolean isDecoded) {
      BitSet given = new BitSet();
      for (Encoding.Field field : encoding.fields().values()) {
        OperandList.Group group = field.group();
        unnamed.ifPresentOrElse(
            it -> it.stored(field, isDecoded, this),
            () -> addNamed(group, Hook.Kind.ENCODER, Hook.Kind.DECODER));
        note(group, given);
      }
      unnamed.ifPresent(it -> it.imply(owner, given, this, constants));
    }

    /** Notes the operands that assembly spells, and returns the syntax as the runtime reads it. */
    String written(AsmWriterModel.Syntax syntax) {
      BitSet given = new BitSet();
      String text =
          Formats.of(
              owner,
              syntax,
              description.library().hasExtensions(),
              (group, printer) -> {
                printer.ifPresent(hook -> use(group).hooks().put(Hook.Kind.PRINTER, hook));
                unnamed.ifPresentOrElse(
                    it -> it.written(group, this), () -> addNamed(group, Hook.Kind.PARSER));
                note(group, given);
              });
      if (!text.isEmpty() || owner.record().isSubclassOf("InstAlias")) {
        unnamed.ifPresent(it -> it.imply(owner, given, this, constants));
      }
      return text;
    }

    /** Notes an operand whose value may have to pass a test. */
    void tested(OperandList.Group group) {
      if (isNumber(group) && !tests.of(group.type()).equals(AssemblyModel.Tests.NONE)) {
        use(group);
      }
    }

    private void note(OperandList.Group group, BitSet given) {
      given.set(group.first(), group.first() + group.count());
      tested(group);
      if (group.count() > 1
          || !casesOf(group).isEmpty()
          || group.type().isSubclassOf("ListedRegister")) {
        use(group);
      }
    }

    private void addNamed(OperandList.Group group, Hook.Kind... kinds) {
      for (Hook.Kind kind : kinds) {
        String method = method(group.type(), kind);
        if (!method.isEmpty()) {
          add(group, kind, method, method);
        }
      }
    }

    /** Gives an operand a hook, which is called {@code otherwise} if {@code method} is no name. */
    void add(OperandList.Group group, Hook.Kind kind, String method, String otherwise) {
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
                  casesOf(group),
                  otherSpellings(group),
                  RegisterFields.of(description, group.type()),
                  new TreeMap<>(),
                  group.count() == 1 ? tests.of(group.type()) : AssemblyModel.Tests.NONE));
    }

    private Map<String, Long> otherSpellings(OperandList.Group group) {
      Map<String, Long> spellings = new TreeMap<>();
      for (Definition alias : description.records().derivedFrom("CaseAlias")) {
        casesOf(group).stream()
            .filter(it -> it.record().equals(alias.getDef("Case")))
            .forEach(it -> spellings.put(alias.getString("Spelling"), it.value()));
      }
      return spellings;
    }

    private boolean isNumber(OperandList.Group group) {
      return group.count() == 1
          && operands.flat().get(group.first()).kind() instanceof Operand.Kind.Immediate;
    }

    private List<OperandEnum.Case> casesOf(OperandList.Group group) {
      return group.count() == 1
              && operands.flat().get(group.first()).kind() instanceof Operand.Kind.Immediate number
          ? number.enumeration().map(OperandEnum::cases).orElse(List.of())
          : List.of();
    }
  }
}
