package dev.jtblgen.codegen.internal.assembly;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.lower.AssemblyTemplate;
import dev.jtblgen.codegen.internal.lower.AssemblyTemplate.Reference;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.machine.Constraint;
import dev.jtblgen.mc.machine.Directive;
import dev.jtblgen.mc.machine.OperandModifier;
import dev.jtblgen.mc.register.NameIndex;
import dev.jtblgen.mc.register.Register;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts the operands of one statement into its text.
 *
 * @param uid what {@code ${:uid}} stands for
 */
record TextWriter(
    AssemblyDialect dialect,
    List<AssemblyTemplate.Part> template,
    List<Spelling> spellings,
    int uid,
    boolean isBigEndian,
    Position place) {

  /** The text with a placeholder for each register, which is enough to measure it. */
  String withAnyRegisters() {
    return write(null);
  }

  /** {@code real} has each register of the statement. */
  String with(List<Register> real) {
    return write(real);
  }

  private String write(@Nullable List<Register> real) {
    StringBuilder text = new StringBuilder();
    for (AssemblyTemplate.Part part : template) {
      if (part instanceof AssemblyTemplate.Text plain) {
        text.append(plain.text());
      } else if (part instanceof AssemblyTemplate.Special special) {
        text.append(
            switch (special.name()) {
              case "uid" -> Integer.toString(uid);
              case "comment" -> dialect.machine.directive(Directive.COMMENT_STRING);
              default -> dialect.machine.directive(Directive.PRIVATE_PREFIX);
            });
      } else {
        text.append(operand((Reference) part, real));
      }
    }
    return text.toString();
  }

  private String operand(Reference reference, @Nullable List<Register> real) {
    OperandModifier modifier = dialect.modifier(reference.modifier());
    if (modifier == null) {
      throw refusal(reference, "has a modifier that the target lacks: add an OperandModifier");
    }
    Spelling spelling = spellings.get(reference.number());
    if (spelling instanceof Spelling.Immediate number) {
      long value = modifier.value().applyAsLong(partOf(number.value(), modifier));
      return (value == 0 ? modifier.zero() : modifier.constant()).replace("$x", "" + value);
    }
    if (spelling instanceof Spelling.Address address) {
      if (modifier.firstBit() > 0 || modifier.value().applyAsLong(1) != 1) {
        throw refusal(reference, "needs a number, and not a symbol");
      }
      return modifier.constant().replace("$x", AsmStream.spell(address.symbol()));
    }
    if (spelling instanceof Spelling.InMemory memory) {
      long offset = modifier.firstBit() / Byte.SIZE;
      if (isBigEndian && modifier.width() > 0) {
        offset = memory.bytes() - offset - modifier.width() / Byte.SIZE;
      }
      if (offset != 0 && !memory.form().spelling().contains("$offset")) {
        throw refusal(reference, "needs $offset in the spelling of its MemoryConstraint");
      }
      Register base = real == null ? null : real.get(memory.first());
      return modifier.memory().replace("$x", memory(memory.form(), base, offset));
    }
    Register register =
        real == null
            ? null
            : registerOf((Spelling.InRegisters) spelling, modifier, reference, real);
    if (reference.modifier().equals("a") && !dialect.machine.modifiers().containsKey("a")) {
      if (dialect.constraint("m") instanceof Constraint.Memory form) {
        return memory(form, register, 0);
      }
      throw refusal(reference, "needs a MemoryConstraint for \"m\" in the description");
    }
    return modifier.register().replace("$x", nameOf(register, modifier.names()));
  }

  private static long partOf(long value, OperandModifier modifier) {
    long shifted = value >> Math.min(modifier.firstBit(), Long.SIZE - 1);
    return modifier.width() == 0 || modifier.width() >= Long.SIZE
        ? shifted
        : shifted & ((1L << modifier.width()) - 1);
  }

  private String memory(Constraint.Memory form, @Nullable Register base, long offset) {
    return form.spelling()
        .replace("$offset", Long.toString(offset))
        .replace("$base", nameOf(base, form.names()));
  }

  private Register registerOf(
      Spelling.InRegisters operand,
      OperandModifier modifier,
      Reference reference,
      List<Register> real) {
    OperandRegisters holder = operand.holder();
    int bits = holder.word().bits();
    int word = Math.min(modifier.firstBit() / bits, holder.count() - 1);
    if (modifier.width() == 0 && modifier.firstBit() == 0 && isBigEndian) {
      word = holder.count() - 1;
    }
    Register register =
        holder.parts().isEmpty()
            ? real.get(operand.first() + word)
            : dialect
                .registers
                .subRegister(real.get(operand.first()), holder.parts().get(word))
                .orElseThrow();
    int offset = modifier.firstBit() - word * bits;
    return modifier.width() == 0
        ? register
        : dialect
            .holders
            .bitsFrom(register, offset, modifier.width())
            .orElseThrow(() -> refusal(reference, "names bits for which there is no register"));
  }

  private String nameOf(@Nullable Register register, @Nullable NameIndex names) {
    if (register == null) {
      return "register";
    }
    return names == null
        ? dialect.registers.describe(register).assemblyName()
        : dialect.registers.name(register, requireNonNull(names));
  }

  private IrException refusal(Reference reference, String reason) {
    return new IrException(place, "'" + reference.source() + "' in the inline assembly " + reason);
  }
}
