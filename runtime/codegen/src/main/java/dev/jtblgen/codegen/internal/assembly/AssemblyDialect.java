package dev.jtblgen.codegen.internal.assembly;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.lower.AssemblyConstraints;
import dev.jtblgen.ir.InlineAsm;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.machine.Constraint;
import dev.jtblgen.mc.machine.Directive;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.machine.OperandModifier;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClassDescriptor;
import dev.jtblgen.mc.register.RegisterDescriptor;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.registry.TargetTables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the letters and names of inline assembly mean on one machine. An instance serves a module.
 */
public final class AssemblyDialect {
  /** Every statement is taken to change memory and the flags. */
  private static final List<String> IMPLIED = List.of("memory", "cc", "flags", "dirflag", "fpsr");

  private static final Map<String, OperandModifier> USUAL_MODIFIERS =
      Map.of("", bare(1), "a", bare(1), "c", bare(1), "l", bare(1), "n", bare(-1));

  final MachineDescription machine;
  final RegisterInfo registers;
  final InstructionInfo instructions;
  final AssemblyJumps.Selector selector;
  final ConstraintRegisters holders;

  /** The flags, and whatever else instructions write that holds no value. */
  final List<Register> flags;

  final AssemblySize size;

  private final Map<String, List<Register>> names = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, ImmediateRange> ranges = new HashMap<>();
  private final Map<Instruction, Integer> statements = new HashMap<>();

  public AssemblyDialect(
      TargetTables tables,
      MachineDescription machine,
      AssemblyJumps.Selector selector,
      boolean isBigEndian) {
    this.selector = selector;
    this.instructions = tables.instructions();
    this.machine = machine;
    this.registers = tables.registers();
    this.holders = new ConstraintRegisters(registers, isBigEndian);
    nameRegisters();
    Set<Register> written = new LinkedHashSet<>();
    int longest = 1;
    for (InstructionDescriptor each : instructions.instructions()) {
      written.addAll(each.implicitDefs());
      for (OperandDescriptor operand : each.operands()) {
        if (operand.type() instanceof OperandType.Immediate type) {
          type.range().ifPresent(range -> ranges.put(type.name(), range));
        }
      }
      longest = each.asmString().isEmpty() ? longest : Math.max(longest, each.size());
    }
    written.removeIf(this::holdsValues);
    this.flags = List.copyOf(written);
    this.size = new AssemblySize(longest, machine.directive(Directive.COMMENT_STRING));
  }

  private static OperandModifier bare(int factor) {
    return new OperandModifier("$x", "$x", "$x", "$x", null, number -> factor * number, 0, 0);
  }

  /** A later name replaces an earlier one. Pairs come first, as they often share a half's name. */
  private void nameRegisters() {
    List<RegisterDescriptor> all = new ArrayList<>(registers.registers());
    all.sort((first, second) -> second.subRegisters().size() - first.subRegisters().size());
    all.forEach(each -> names.put(each.register().name(), List.of(each.register())));
    for (RegisterDescriptor each : all) {
      each.alternativeNames().values().forEach(name -> names.put(name, List.of(each.register())));
    }
    all.forEach(each -> names.put(withoutSign(each.assemblyName()), List.of(each.register())));
    machine
        .constraints()
        .forEach(
            (name, constraint) -> {
              if (constraint instanceof Constraint.Fixed fixed) {
                names.put(withoutSign(name), fixed.registers());
              }
            });
    IMPLIED.forEach(name -> names.putIfAbsent(name, List.of()));
  }

  private static String withoutSign(String name) {
    return name.replaceAll("^\\{?[%$#]?|\\}$", "");
  }

  private boolean holdsValues(Register register) {
    if (register.equals(machine.stackPointer())
        || machine.linkRegister().filter(register::equals).isPresent()) {
      return true;
    }
    Set<Register> overlapping = new HashSet<>(registers.aliases(register));
    overlapping.add(register);
    return registers.classes().stream()
        .filter(RegisterClassDescriptor::isAllocatable)
        .anyMatch(each -> each.members().stream().anyMatch(overlapping::contains));
  }

  /** Whether the allocator may put values in a register. */
  public boolean isAllocated(Register register) {
    return holdsValues(register) && !machine.reserved().contains(register);
  }

  /** The registers that a name stands for, with or without braces. */
  public Optional<List<Register>> named(String name) {
    return Optional.ofNullable(names.get(withoutSign(name)));
  }

  /** What the description, or a register's name, says of a code. */
  @Nullable Constraint constraint(String code) {
    if (code.startsWith("{")) {
      return named(code).map(Constraint.Fixed::new).orElse(null);
    }
    Constraint stated = machine.constraints().get(code);
    if (stated instanceof Constraint.LikeOperand like) {
      return new Constraint.Immediate(requireNonNull(ranges.get(like.type()))::contains);
    }
    return stated == null && List.of("o", "V", "g", "X").contains(code)
        ? machine.constraints().get("m")
        : stated;
  }

  @Nullable OperandModifier modifier(String letter) {
    return machine.modifiers().getOrDefault(letter, USUAL_MODIFIERS.get(letter));
  }

  /** A number that no other statement of the module has, in whatever order they are lowered. */
  synchronized int numberOf(Instruction statement) {
    if (statements.isEmpty()) {
      for (IrFunction function : statement.block().function().module().functions()) {
        for (Instruction call : function.instructions(Opcode.CALL)) {
          if (call.callee() instanceof InlineAsm
              || call.intrinsicFamily().equals("eh.sjlj.setjmp")) {
            statements.put(call, statements.size());
          }
        }
      }
    }
    return requireNonNull(statements.get(statement));
  }

  /** The registers that a function's assembly may ask for by name, and all that overlap them. */
  public Set<Register> namedIn(IrFunction function) {
    Set<Register> found = new HashSet<>();
    for (Instruction call : function.instructions(Opcode.CALL)) {
      if (call.callee() instanceof InlineAsm assembly) {
        AssemblyConstraints constraints = AssemblyConstraints.of(assembly);
        constraints.clobbers().forEach(name -> named(name).ifPresent(found::addAll));
        for (AssemblyConstraints.Operand operand : constraints.operands()) {
          for (String code : operand.codes(0)) {
            if (constraint(code) instanceof Constraint.Fixed fixed) {
              found.addAll(fixed.registers());
            }
          }
        }
      }
    }
    List.copyOf(found).forEach(each -> found.addAll(registers.aliases(each)));
    return found;
  }
}
