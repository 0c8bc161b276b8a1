package dev.jtblgen.mc.internal.relocate;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Relocation;
import dev.jtblgen.mc.internal.encode.Fixup;
import dev.jtblgen.mc.internal.encode.OperandMismatch;
import dev.jtblgen.mc.internal.encode.Part;
import dev.jtblgen.mc.internal.encode.RelocatableValue;
import dev.jtblgen.mc.internal.relocate.RelocationType.Origin;
import dev.jtblgen.mc.internal.relocate.RelocationType.Write;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.TypeDraft.Action;
import dev.jtblgen.mc.internal.table.TypeDraft.Base;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the relocations for the values that the assembler cannot resolve: types that the
 * description states, or else derived types.
 */
public final class TypeChooser {
  /** A field at an offset of a section, and its value. Data has no fixup. */
  private record Request(long address, Field field, RelocatableValue value, @Nullable Fixup fixup) {
    /** The range of a label's operand, if the field holds the distance to the value. */
    @Nullable ImmediateRange label() {
      return value.isAddress() && field instanceof BitField bits && bits.range().isRelative()
          ? bits.range()
          : null;
    }

    OptionalLong origin() {
      ImmediateRange label = label();
      return label == null ? value.origin() : OptionalLong.of(label.originAt(address));
    }
  }

  /** A stated type that fits. A more specific type has a higher rank. */
  private record Match(PlannedRelocation relocation, int rank) {}

  private final Abi abi;
  private final Map<Form.Stored, BitField> operands = new HashMap<>();
  private final Map<Integer, BitField> data = new HashMap<>();

  public TypeChooser(Abi abi) {
    this.abi = abi;
  }

  /**
   * The relocations of one statement's code. An {@link OperandMismatch} names the statement's
   * operand.
   */
  public List<PlannedRelocation> forCode(List<Fixup> fixups) {
    List<Request> requests = new ArrayList<>();
    for (Fixup each : fixups) {
      BitField field =
          operands.computeIfAbsent(each.place(), place -> BitField.ofOperand(each.form(), place));
      requests.add(new Request(each.address(), field, canonical(each.value()), each));
    }
    List<PlannedRelocation> all = new ArrayList<>();
    for (int index = 0; index < requests.size(); ) {
      List<PlannedRelocation> next = plan(requests.subList(index, requests.size()));
      all.addAll(next);
      index += next.get(0).type().writes().size();
    }
    return all;
  }

  /** The relocations of a datum. An {@link OperandMismatch} says why there are none. */
  public List<PlannedRelocation> forDatum(long address, int bytes, RelocatableValue value) {
    BitField field = data.computeIfAbsent(bytes, it -> BitField.ofData(it * Byte.SIZE, abi.order));
    return plan(List.of(new Request(address, field, canonical(value), null)));
  }

  /** The same for an unsigned LEB128. */
  public List<PlannedRelocation> forLeb128(long address, RelocatableValue value) {
    return plan(List.of(new Request(address, new Leb128Field(), canonical(value), null)));
  }

  /** Rewrites {@code -x} as the description's own relocation for negation, if it has one. */
  private RelocatableValue canonical(RelocatableValue written) {
    RelocatableValue value = written.withSymbol();
    if (!value.parts().contains(Part.NEGATION)) {
      return value;
    }
    Part negation =
        abi.table.dialect.relocations().stream()
            .filter(TypeChooser::negates)
            .<Part>map(Part.Named::new)
            .findFirst()
            .orElse(Part.NEGATION);
    return value.withParts(
        value.parts().stream().map(it -> it.equals(Part.NEGATION) ? negation : it).toList());
  }

  private static boolean negates(Relocation part) {
    long sample = 0x1234_5678_9ABCL;
    return !part.isRelative() && part.value().applyAsLong(sample) == -sample;
  }

  /** The relocations for the first request. One type may also fill the requests that follow. */
  private List<PlannedRelocation> plan(List<Request> requests) {
    Request first = requests.get(0);
    RelocatableValue value = first.value();
    boolean isOneSymbol = value.subtracted() == null || value.origin().isPresent();
    if (first.field() instanceof BitField bits
        && bits.range().isRelative()
        && value.parts().stream().anyMatch(Part.Arithmetic.class::isInstance)) {
      throw mismatch(
          first, "must be a symbol and a constant, since only the linker knows its place");
    }
    Optional<PlannedRelocation> found =
        isOneSymbol ? stated(requests, Action.SET) : Optional.empty();
    if (found.isPresent()) {
      return List.of(found.get());
    }
    if (value.subtracted() != null && value.isSum() && first.fixup() == null) {
      Request minuend = with(first, RelocatableValue.of(value.added(), null, value.addend()));
      Request subtrahend = with(first, RelocatableValue.of(value.subtracted(), null, 0));
      Optional<PlannedRelocation> start =
          stated(List.of(minuend), Action.ADD).or(() -> stated(List.of(minuend), Action.SET));
      Optional<PlannedRelocation> end = stated(List.of(subtrahend), Action.SUBTRACT);
      if (start.isPresent() && end.isPresent()) {
        return List.of(start.get(), end.get());
      } else if (!isOneSymbol) {
        return List.of(derived(minuend, Action.SET), derived(subtrahend, Action.SUBTRACT));
      }
    } else if (!isOneSymbol) {
      throw mismatch(first, "subtracts a symbol that is not in this section");
    }
    return List.of(derived(first, Action.SET));
  }

  private static Request with(Request request, RelocatableValue value) {
    return new Request(request.address(), request.field(), value, request.fixup());
  }

  private Optional<PlannedRelocation> stated(List<Request> requests, Action action) {
    return abi.stated.stream()
        .filter(it -> it.draft().isWritten && it.draft().action == action)
        .flatMap(it -> match(it, requests).stream())
        .max(
            Comparator.comparingInt(Match::rank)
                .thenComparingInt(it -> -it.relocation().number().orElseThrow()))
        .map(Match::relocation);
  }

  private static Optional<Match> match(StatedType stated, List<Request> requests) {
    RelocationType type = stated.type();
    Request first = requests.get(0);
    Write write = type.writes().get(0);
    OptionalLong origin = first.origin();
    Origin own = type.origin();
    if (!write.parts().equals(first.value().parts())
        || origin.isPresent() != (own != null)
        || (first.value().bound() != null && type.writes().size() == 1)
        || (type.base() == Base.PAIRED && origin.equals(OptionalLong.of(first.address())))) {
      return Optional.empty();
    }
    OptionalInt shift = shift(stated, first);
    if (shift.isEmpty() || !fillsSteps(stated, requests) || !meetsConditions(stated, first)) {
      return Optional.empty();
    }
    long offset = first.address() + shift.getAsInt() - write.offset();
    long addend = first.value().addend() + (own == null ? 0 : own.at(offset) - origin.getAsLong());
    boolean isPaired = type.base() == Base.PAIRED;
    boolean namesForm = first.fixup() != null && stated.forms().contains(first.fixup().form());
    int rank =
        type.writes().size() * 8
            + (stated.draft().conditions.isEmpty() ? 0 : 4)
            + (namesForm ? 2 : 0)
            + (stated.forms().isEmpty() ? 0 : 1);
    return Optional.of(
        new Match(
            new PlannedRelocation(
                offset,
                type,
                OptionalInt.of(stated.draft().number),
                requireNonNull(first.value().added()),
                isPaired ? 0 : addend,
                isPaired ? origin : OptionalLong.empty()),
            rank));
  }

  /**
   * The byte offset of the type's field within the requested field. Only a type for data may cover
   * just a part of an instruction.
   */
  private static OptionalInt shift(StatedType stated, Request request) {
    Write write = stated.type().writes().get(0);
    if (!(write.field() instanceof BitField own && request.field() instanceof BitField wanted)) {
      return write.field().equals(request.field()) ? OptionalInt.of(0) : OptionalInt.empty();
    }
    OptionalInt shift = wanted.shiftFrom(own);
    if (stated.forms().isEmpty()) {
      ImmediateRange label = request.label();
      return label == null || label.originAlignment() == 1 ? shift : OptionalInt.empty();
    }
    boolean isAlike =
        request.fixup() != null
            && shift.equals(OptionalInt.of(0))
            && (!write.parts().isEmpty() || own.signature().equals(wanted.signature()))
            && own.range().originAlignment() == wanted.range().originAlignment()
            && write.isLabel() == (request.label() != null);
    return isAlike ? shift : OptionalInt.empty();
  }

  /** A type with several fields needs the very instructions that the description names. */
  private static boolean fillsSteps(StatedType stated, List<Request> requests) {
    List<Write> writes = stated.type().writes();
    if (writes.size() == 1 || writes.size() > requests.size()) {
      return writes.size() == 1;
    }
    Request first = requests.get(0);
    for (int index = 0; index < writes.size(); index++) {
      Request each = requests.get(index);
      Write write = writes.get(index);
      if (each.fixup() == null
          || each.fixup().form() != stated.forms().get(index)
          || each.address() - first.address() != write.offset() - writes.get(0).offset()
          || !each.value().parts().equals(write.parts())
          || each.fixup().source() != requireNonNull(first.fixup()).source()
          || each.value().addend() != first.value().addend()) {
        return false;
      }
    }
    return true;
  }

  private static boolean meetsConditions(StatedType stated, Request request) {
    Fixup fixup = request.fixup();
    return stated.draft().conditions.entrySet().stream()
        .allMatch(
            it ->
                fixup != null
                    && stated.forms().contains(fixup.form())
                    && fixup
                        .instruction()
                        .operand(fixup.form().indexOf(it.getKey()))
                        .equals(new MachineOperand.Immediate(it.getValue())));
  }

  private PlannedRelocation derived(Request request, Action action) {
    RelocatableValue value = request.value();
    boolean needsLinker =
        value.parts().stream()
            .anyMatch(
                it -> it instanceof Part.Named part && abi.elf.needsLinker(part.relocation()));
    if (needsLinker || abi.elf.firstSpareType > abi.elf.lastSpareType) {
      throw mismatch(request, "needs a relocation type that the description does not state");
    }
    ImmediateRange label = request.label();
    Origin origin = null;
    long addend = value.addend();
    if (label != null) {
      origin = new Origin(label.origin(), label.originAlignment());
    } else if (value.origin().isPresent()) {
      origin = Origin.PLACE;
      addend += request.address() - value.origin().getAsLong();
    }
    return new PlannedRelocation(
        request.address(),
        DerivedTypes.type(action, origin, value.bound(), value.parts(), request.field()),
        OptionalInt.empty(),
        requireNonNull(value.added()),
        addend,
        OptionalLong.empty());
  }

  private static OperandMismatch mismatch(Request request, String reason) {
    return new OperandMismatch(request.fixup() == null ? -1 : request.fixup().source(), reason);
  }
}
