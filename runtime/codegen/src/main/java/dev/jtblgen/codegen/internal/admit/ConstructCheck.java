package dev.jtblgen.codegen.internal.admit;

import dev.jtblgen.codegen.spi.Construct;
import dev.jtblgen.codegen.spi.Construct.Kind;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.InlineAsm;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Workers;
import dev.jtblgen.ir.internal.Syntax;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Looks up each construct of a module in {@link Fates}, and refuses those whose meaning the target
 * would lose.
 */
public final class ConstructCheck {
  /** The values with which a string attribute says that its feature is off. */
  private static final Set<String> OFF = Set.of("0", "false", "none", "skip", "xray-never");

  private static final List<Global.Property> KEYWORD_VALUES =
      List.of(
          Global.Property.PREEMPTION,
          Global.Property.VISIBILITY,
          Global.Property.DLL_STORAGE,
          Global.Property.UNNAMED_ADDRESS);

  private static final Map<String, Global.Property> KEYWORD_NAMES =
      new TreeMap<>(
          Map.of(
              "thread_local", Global.Property.THREAD_LOCAL,
              "section", Global.Property.SECTION,
              "gc", Global.Property.COLLECTOR,
              "partition", Global.Property.PARTITION,
              "code_model", Global.Property.CODE_MODEL));

  private final IrModule module;
  private final Set<Construct> honoured;
  private final int programSpace;

  /** Caches the attribute lists that are accepted on any owner, since many calls share one list. */
  private final Set<Attributes> harmless = ConcurrentHashMap.newKeySet();

  private ConstructCheck(IrModule module, ModuleLayout layout, Set<Construct> honoured) {
    this.module = module;
    this.honoured = honoured;
    this.programSpace = layout.data().programAddressSpace();
  }

  /**
   * Checks a module that has no dead globals.
   *
   * @param honoured the constructs that the back end implements, although the table refuses them
   */
  public static void run(
      IrModule module, ModuleLayout layout, Set<Construct> honoured, Workers workers) {
    ConstructCheck check = new ConstructCheck(module, layout, honoured);
    if (!module.assembly().isEmpty()) {
      check.require(Construct.MODULE_ASSEMBLY, module.position(IrModule.Header.ASSEMBLY));
    }
    workers.forEach(module.globals(), check::global);
    for (Map.Entry<String, List<Metadata.Node>> list : module.namedMetadata().entrySet()) {
      for (Metadata.Node node : list.getValue()) {
        check.namedMetadata(list.getKey(), node);
      }
    }
  }

  private void namedMetadata(String list, Metadata.Node node) {
    require(Kind.METADATA, list, node.position());
    if (list.equals("llvm.module.flags")) {
      String name = node.text(1);
      if (name != null && !(node.constant(2) instanceof Constant.Int value && value.isZero())) {
        require(Kind.MODULE_FLAG, name, node.position());
      }
    } else if (list.equals("nvvm.annotations")
        && node.constant(0) != null
        && !(node.constant(0) instanceof Constant.Int)) {
      for (int at = 1; at < node.elements().size(); at += 2) {
        require(Kind.ANNOTATION, Objects.requireNonNullElse(node.text(at), ""), node.position());
      }
    }
  }

  private void global(Global global) {
    // These are notes for LLVM's tools, such as the lists of used and of annotated globals.
    if (global instanceof GlobalVariable
        && (global.name().startsWith("llvm.")
            || "llvm.metadata".equals(global.property(Global.Property.SECTION)))) {
      return;
    }
    Position place = global.position();
    require(Kind.LINKAGE, Syntax.keyword(global.linkage()), place);
    for (Global.Property property : KEYWORD_VALUES) {
      String keyword = global.property(property);
      if (keyword != null) {
        require(Kind.KEYWORD, keyword, place);
      }
    }
    for (Map.Entry<String, Global.Property> each : KEYWORD_NAMES.entrySet()) {
      if (global.property(each.getValue()) != null) {
        require(Kind.KEYWORD, each.getKey(), place);
      }
    }
    String comdat = global.property(Global.Property.COMDAT);
    if (comdat != null) {
      require(Kind.COMDAT, module.comdats().getOrDefault(comdat, "any"), place);
    }
    attachments(global, place);
    if (global instanceof GlobalVariable variable) {
      addressSpace(variable.type(), place);
      attributes(variable.attributes(), variable, place);
    } else if (global instanceof IrFunction function) {
      function(function);
    }
  }

  private void function(IrFunction function) {
    signature(function.attributes(), function, function.position());
    for (Parameter argument : function.arguments()) {
      if (argument.attributes().has("byval")) {
        addressSpace(argument.type(), function.position());
      }
    }
    for (BasicBlock block : function.blocks()) {
      for (Instruction each = block.first(); each != null; each = each.next()) {
        instruction(each);
      }
    }
  }

  private void instruction(Instruction instruction) {
    Position place = instruction.position();
    attachments(instruction, place);
    if (instruction.pointerIndex() >= 0) {
      addressSpace(instruction.pointer().type(), place);
    } else if (instruction.isCall()) {
      call(instruction, place);
    } else if (instruction.is(Opcode.ALLOCA)) {
      addressSpace(instruction.type(), place);
      if (instruction.has(Flag.INALLOCA)) {
        require(Kind.KEYWORD, "inalloca", place);
      }
    } else if (instruction.is(Opcode.ADDRSPACECAST)) {
      cast(instruction.operand(0).type(), place);
      cast(instruction.type(), place);
    }
    if (!instruction.atomicity().scope().isEmpty()) {
      require(Kind.SCOPE, instruction.atomicity().scope(), place);
    }
  }

  private void call(Instruction call, Position place) {
    signature(call.attributes(), null, place);
    if (call.has(Flag.MUSTTAIL)) {
      require(Kind.KEYWORD, "musttail", place);
    }
    String family = call.intrinsicFamily();
    for (Instruction.Bundle bundle :
        family.equals("assume") ? List.<Instruction.Bundle>of() : call.bundles()) {
      require(Kind.BUNDLE, bundle.tag(), place);
    }
    if (call.callee() instanceof InlineAsm assembly) {
      require(Kind.KEYWORD, "asm", place);
      for (InlineAsm.Option option : InlineAsm.Option.values()) {
        if (assembly.options().contains(option)) {
          require(Kind.ASSEMBLY_OPTION, Syntax.keyword(option), place);
        }
      }
    }
    for (int index = 0; index < call.operandCount() - 1; index++) {
      if (family.startsWith("mem") || call.attributes().parameter(index).has("byval")) {
        addressSpace(call.operand(index + 1).type(), place);
      }
    }
  }

  private void signature(CallAttributes all, @Nullable IrFunction owner, Position place) {
    require(Kind.CONVENTION, all.convention().keyword(), place);
    // On a function, alignstack aligns the frame; on a value, it says how the value is passed. Only
    // an interrupt handler realigns its stack.
    if (owner != null
        && !owner.isDeclaration()
        && all.function().has("alignstack")
        && !all.function().has("interrupt")) {
      throw refusal(
          new Construct(Kind.ATTRIBUTE, "alignstack"), "the stack would not be realigned", place);
    }
    attributes(
        all.function().has("alignstack") ? all.function().without("alignstack") : all.function(),
        owner,
        place);
    attributes(all.result(), null, place);
    for (Attributes parameter : all.parameters()) {
      attributes(parameter, null, place);
    }
  }

  private void attributes(Attributes attributes, @Nullable Global owner, Position place) {
    if (attributes.all().isEmpty() || harmless.contains(attributes)) {
      return;
    }
    boolean isHarmless = true;
    for (Attributes.Attribute each : attributes.all()) {
      Construct construct = new Construct(Kind.ATTRIBUTE, each.name());
      Fate fate = Fates.of(construct);
      if (each.quoted() && (fate == null || OFF.contains(each.value()))) {
        continue;
      }
      if (fate instanceof Fate.Refused refused
          && !AttributeRelevance.holds(refused.when(), owner)) {
        isHarmless = false;
      } else {
        require(construct, place);
      }
    }
    if (isHarmless && attributes.all().size() > 2) {
      harmless.add(attributes);
    }
  }

  private void attachments(Definition owner, Position place) {
    if (!owner.metadata().isEmpty()) {
      for (String kind : owner.metadata().keySet()) {
        require(Kind.METADATA, kind, place);
      }
    }
  }

  /** A pointer to a function may be kept as a pointer to data. */
  private void cast(Type type, Position place) {
    if (type.scalar() instanceof Type.Pointer pointer && pointer.addressSpace() != programSpace) {
      addressSpace(type, place);
    }
  }

  private void addressSpace(Type type, Position place) {
    if (type.scalar() instanceof Type.Pointer pointer && pointer.addressSpace() != 0) {
      require(Kind.ADDRESS_SPACE, Integer.toString(pointer.addressSpace()), place);
    }
  }

  private void require(Kind kind, String name, Position place) {
    require(new Construct(kind, name), place);
  }

  private void require(Construct construct, Position place) {
    Fate fate = Fates.of(construct);
    boolean isLost =
        fate == null
            ? construct.kind() != Kind.METADATA && construct.kind() != Kind.MODULE_FLAG
            : fate instanceof Fate.Refused;
    if (isLost && !honoured.contains(construct)) {
      throw refusal(
          construct,
          fate instanceof Fate.Refused refused
              ? refused.reason()
              : "the target does not know what it means",
          place);
    }
  }

  private static IrException refusal(Construct construct, String reason, Position place) {
    return new IrException(place, construct + " is not supported: " + reason);
  }
}
