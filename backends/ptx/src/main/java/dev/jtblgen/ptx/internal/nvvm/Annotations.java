package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.CallingConvention;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalAlias;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The numbers that {@code !nvvm.annotations} attaches to globals. */
public final class Annotations {
  /** The attribute of a parameter that has one address for the whole grid. */
  public static final String GRID_CONSTANT = "nvvm.grid_constant";

  /** One key with its number. A key may be given for a global several times. */
  record Entry(Value subject, String key, long value) {}

  private final List<Entry> entries = new ArrayList<>();
  private final Map<Value, Map<String, Long>> bySubject = new HashMap<>();

  public Annotations(IrModule module) {
    for (Metadata.Node node : module.namedMetadata().getOrDefault("nvvm.annotations", List.of())) {
      for (int at = 1; at + 1 < node.elements().size(); at += 2) {
        Constant global = node.constant(0);
        String key = node.text(at);
        if (global != null && key != null && node.constant(at + 1) instanceof Constant.Int value) {
          Value subject = NvvmCalls.stripped(global);
          entries.add(new Entry(subject, key, value.unsignedLong()));
          bySubject.computeIfAbsent(subject, it -> new HashMap<>()).put(key, value.unsignedLong());
        }
      }
    }
  }

  /**
   * Turns the annotations of older LLVM versions into attributes. The annotations say which
   * functions are kernels, which parameters are grid constants, and how parameters are aligned.
   */
  public static void upgrade(IrModule module) {
    for (Metadata.Node node : module.namedMetadata().getOrDefault("nvvm.annotations", List.of())) {
      Constant global = node.constant(0);
      if (global instanceof GlobalAlias alias) {
        global = alias.target();
      }
      if (global != null && NvvmCalls.stripped(global) instanceof IrFunction function) {
        for (int at = 1; at + 1 < node.elements().size(); at += 2) {
          upgrade(function, node, at);
        }
      }
    }
    for (IrFunction function : module.functions()) {
      for (Parameter argument : function.arguments()) {
        // The target-independent passes know nothing of grid constants, but they understand
        // readonly.
        if (argument.attributes().has(GRID_CONSTANT)) {
          function.setAttributes(
              with(
                  function.attributes(),
                  argument.index() + 1,
                  new Attributes.Attribute("readonly", "", null, false)));
        }
      }
    }
  }

  private static void upgrade(IrFunction function, Metadata.Node node, int at) {
    String key = node.text(at);
    if (node.constant(at + 1) instanceof Constant.Int value) {
      if ("kernel".equals(key) && !value.isZero()) {
        function.setAttributes(function.attributes().withConvention(CallingConvention.PTX_KERNEL));
      } else if ("align".equals(key)) {
        function.setAttributes(aligned(function.attributes(), value, node.position()));
      }
    } else if ("grid_constant".equals(key)
        && node.elements().get(at + 1) instanceof Metadata.Node list) {
      for (int index = 0; index < list.elements().size(); index++) {
        if (!(list.constant(index) instanceof Constant.Int number)
            || number.signedLong() < 1
            || number.signedLong() > function.arguments().size()) {
          throw new IrException(node.position(), "grid_constant counts parameters from 1");
        }
        function.setAttributes(
            with(
                function.attributes(),
                (int) number.signedLong(),
                new Attributes.Attribute(GRID_CONSTANT, "", null, true)));
      }
    } else {
      throw new IrException(node.position(), "the annotation '" + key + "' needs a number");
    }
  }

  /** The attributes of a call, with the alignments that its {@code !callalign} gives. */
  public static CallAttributes attributesOf(Instruction call) {
    CallAttributes attributes = call.attributes();
    Metadata.Node list = call.metadata().get("callalign");
    for (int index = 0; list != null && index < list.elements().size(); index++) {
      if (list.constant(index) instanceof Constant.Int entry) {
        attributes = aligned(attributes, entry, call.position());
      }
    }
    return attributes;
  }

  /**
   * Adds an alignment. The entry holds the parameter's position in its upper 16 bits, and the
   * alignment in its lower 16 bits.
   */
  private static CallAttributes aligned(CallAttributes all, Constant.Int entry, Position place) {
    int bytes = Short.toUnsignedInt((short) entry.unsignedLong());
    if (Integer.bitCount(bytes) != 1) {
      throw new IrException(place, "the alignment " + bytes + " is not a power of two");
    }
    return with(
        all,
        Short.toUnsignedInt((short) (entry.unsignedLong() >> Short.SIZE)),
        new Attributes.Attribute("alignstack", Integer.toString(bytes), null, false));
  }

  /** Position 0 is the result, and 1 the first parameter. */
  private static CallAttributes with(CallAttributes all, int position, Attributes.Attribute more) {
    return position == 0
        ? all.withResult(all.result().with(more))
        : all.withParameter(position - 1, all.parameter(position - 1).with(more));
  }

  /** The annotations of a global. If a key is given several times, its last value counts. */
  public Map<String, Long> of(Global global) {
    return bySubject.getOrDefault(global, Map.of());
  }

  /** Every annotation, in the module's order. */
  List<Entry> entries() {
    return entries;
  }
}
