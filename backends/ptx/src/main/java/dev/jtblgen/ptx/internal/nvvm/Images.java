package dev.jtblgen.ptx.internal.nvvm;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The variables and kernel parameters that are annotated as textures, surfaces or samplers. */
public final class Images {
  /**
   * The text of a declaration after its linkage, and the version of PTX that it needs: 22 is 2.2.
   */
  public record Declaration(String text, int version) {}

  /** What a handle refers to. */
  public enum Kind {
    TEXTURE(".texref"),
    SURFACE(".surfref"),
    SAMPLER(".samplerref");

    private final String directive;

    Kind(String directive) {
      this.directive = directive;
    }
  }

  /**
   * The intrinsic that stands for a symbol. Its argument is the symbol's index in {@link #symbols}.
   */
  static final String NAMED_HANDLE = "handle.of";

  /** Indexed by the lowest three bits of an OpenCL sampler. */
  private static final List<String> ADDRESS_MODES =
      List.of("wrap", "clamp_to_border", "clamp_to_edge", "wrap", "mirror");

  private static final String UNNORMALIZED = "force_unnormalized_coords = 1";
  private static final int ADDRESS_MASK = 7;
  private static final int NORMALIZED = 8;
  private static final int LINEAR = 16;

  private final IrModule module;
  private final boolean isOpenCl;
  private final Map<Definition, Kind> kinds = new LinkedHashMap<>();

  Images(IrModule module, boolean isOpenCl) {
    this.module = module;
    this.isOpenCl = isOpenCl;
  }

  void readAnnotations() {
    for (Annotations.Entry entry : new Annotations(module).entries()) {
      Kind kind = kindNamed(entry.key());
      if (kind != null) {
        annotate(entry.subject(), kind, entry.value());
      }
    }
  }

  private static @Nullable Kind kindNamed(String annotation) {
    return switch (annotation) {
      case "texture", "rdoimage" -> Kind.TEXTURE;
      case "surface", "wroimage", "rdwrimage" -> Kind.SURFACE;
      case "sampler" -> Kind.SAMPLER;
      default -> null;
    };
  }

  /** The value is a flag for a variable, and the number of a parameter for a function. */
  private void annotate(Value subject, Kind kind, long value) {
    if (subject instanceof GlobalVariable variable && value != 0) {
      kinds.put(variable, kind);
    } else if (subject instanceof IrFunction function) {
      Parameter argument =
          value >= 0 && value < function.arguments().size()
              ? function.arguments().get((int) value)
              : null;
      if (argument == null
          || !(argument.type().equals(Type.I64) || argument.type() instanceof Type.Pointer)) {
        throw new IrException(
            function.position(),
            "parameter " + value + " is annotated as an image or sampler, and so must be an i64");
      }
      kinds.put(argument, kind);
    }
  }

  /** Makes a variable or a kernel's parameter opaque, as an annotation would. */
  public void add(Definition symbol, Kind kind) {
    kinds.put(symbol, kind);
  }

  /** The handle of an opaque variable or parameter, for one instruction that names the symbol. */
  public Value handleOf(IrBuilder builder, Definition symbol) {
    Value number = Constant.integer(Type.I32, symbols().indexOf(symbol));
    return NvvmCalls.make(module, builder, NAMED_HANDLE, Type.I64, List.of(number));
  }

  /** The initializer of a sampler variable. The address mode is spelled as in PTX. */
  public static Constant samplerInitializer(
      String addressMode, boolean isNormalized, boolean isLinear) {
    return Constant.integer(
        Type.I64,
        ADDRESS_MODES.indexOf(addressMode)
            | (isNormalized ? NORMALIZED : 0)
            | (isLinear ? LINEAR : 0));
  }

  /** The annotated variable or parameter that a handle is known to come from. */
  @Nullable Definition originOf(Value handle) {
    Value origin = NvvmCalls.stripped(handle);
    if (origin instanceof Instruction call
        && NvvmCalls.name(call).startsWith("texsurf.handle")
        && !call.arguments().isEmpty()) {
      Value last = NvvmCalls.stripped(call.arguments().get(call.arguments().size() - 1));
      return last instanceof GlobalVariable variable && kinds.containsKey(variable)
          ? variable
          : null;
    }
    return origin instanceof Parameter argument && kinds.containsKey(argument) ? argument : null;
  }

  Kind kindOf(Definition origin) {
    return requireNonNull(kinds.get(origin));
  }

  /**
   * The variables and parameters that are opaque symbols in PTX. CUDA's driver passes plain 64-bit
   * handles to a kernel, so parameters are symbols only under OpenCL.
   */
  List<Definition> symbols() {
    List<Definition> symbols = new ArrayList<>();
    for (Definition each : kinds.keySet()) {
      if (!(each instanceof Parameter argument) || isOpaque(argument)) {
        symbols.add(each);
      }
    }
    return symbols;
  }

  private boolean isOpaque(Parameter argument) {
    return isOpenCl && argument.function().convention().isKernel() && kinds.containsKey(argument);
  }

  /** The type of a parameter, such as {@code .texref}, if it is opaque. */
  public Optional<String> typeOf(IrFunction function, int index) {
    // A variadic function has one more parameter in PTX.
    Parameter parameter =
        index < function.arguments().size() ? function.arguments().get(index) : null;
    return parameter != null && isOpaque(parameter)
        ? Optional.of(kindOf(parameter).directive)
        : Optional.empty();
  }

  /** The declaration of a variable, if it is opaque. */
  public Optional<Declaration> declarationOf(GlobalVariable variable) {
    Kind kind = kinds.get(variable);
    if (kind == null) {
      return Optional.empty();
    }
    String state = kind == Kind.SAMPLER ? samplerState(variable) : "";
    return Optional.of(
        new Declaration(
            ".global " + kind.directive + " " + variable.name() + state + ";",
            state.contains(UNNORMALIZED) ? 22 : 0));
  }

  private static String samplerState(GlobalVariable sampler) {
    if (!(sampler.initializer() instanceof Constant.Int state)) {
      return "";
    }
    long bits = state.unsignedLong();
    int address = (int) (bits & ADDRESS_MASK);
    if (address >= ADDRESS_MODES.size() || (bits & ~(ADDRESS_MASK | NORMALIZED | LINEAR)) != 0) {
      throw new IrException(sampler.position(), bits + " is not the state of a sampler");
    }
    StringJoiner fields = new StringJoiner(", ", " = { ", " }");
    for (int axis = 0; axis < 3; axis++) {
      fields.add("addr_mode_" + axis + " = " + ADDRESS_MODES.get(address));
    }
    fields.add("filter_mode = " + ((bits & LINEAR) == 0 ? "nearest" : "linear"));
    if ((bits & NORMALIZED) == 0) {
      fields.add(UNNORMALIZED);
    }
    return fields.toString();
  }

  /**
   * Whether the module needs {@code texmode_independent}, in which samplers are separate from
   * textures. If the module's code fits both modes, the driver's usual mode is chosen.
   */
  public boolean hasIndependentSamplers() {
    Instruction unified = null;
    boolean isIndependent = false;
    for (Instruction call : NvvmCalls.startingWith(module, "t")) {
      String name = NvvmCalls.name(call);
      isIndependent |= takesSampler(name);
      unified = name.contains(".unified.") ? call : unified;
    }
    for (Definition symbol : symbols()) {
      isIndependent |= kindOf(symbol) == Kind.SAMPLER;
    }
    if (isIndependent && unified != null) {
      throw new IrException(
          unified.position(), "a module that has samplers cannot also use unified textures");
    }
    return isIndependent || (isOpenCl && unified == null);
  }

  /** How many of an intrinsic's first arguments are handles that may be given by name. */
  static int handlesOf(String intrinsic) {
    if (takesSampler(intrinsic)) {
      return 2;
    }
    return switch (intrinsic.substring(0, intrinsic.indexOf('.') + 1)) {
      case "tex.", "tld4.", "txq.", "suld.", "sust.", "suq." -> 1;
      default -> 0;
    };
  }

  private static boolean takesSampler(String intrinsic) {
    return (intrinsic.startsWith("tex.") || intrinsic.startsWith("tld4."))
        && !intrinsic.contains(".unified.");
  }
}
