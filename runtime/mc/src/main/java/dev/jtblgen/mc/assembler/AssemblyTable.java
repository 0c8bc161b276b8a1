package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.asm.AsmWriter;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.Relocation;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The bits and the syntax of a target's instructions, for one subtarget. It is what {@link
 * Encoder}, {@link Decoder}, {@link InstructionPrinter} and {@link Assembler} work from. Immutable.
 */
public final class AssemblyTable {
  final RegisterInfo registers;
  final AsmWriter writer;
  final Dialect dialect;
  final List<Relocation> relocations;
  final Map<Register, List<String>> otherNames;
  final List<MnemonicAlias> mnemonicAliases;
  final List<Form> forms;
  final Compressor compressor;

  /** The decoder's namespaces in the order that it tries them; empty for all. */
  final List<String> namespaces;

  /** Null unless the description is one of LLVM's. */
  final @Nullable AssemblyHooks hooks;

  private final Map<Opcode, Form> byOpcode = new HashMap<>();

  /** Another name for a mnemonic. {@code missing} is what the subtarget lacks for it, or empty. */
  record MnemonicAlias(String from, String to, String missing) {}

  /** What a target decides of the assembler's language and of data. */
  record Dialect(
      String comment,
      String privatePrefix,
      int wordBytes,
      boolean isBigEndian,
      Map<String, String> directives,
      Map<String, Boolean> compressionOptions) {}

  private AssemblyTable(Builder builder) {
    registers = builder.registers;
    writer = builder.writer;
    dialect =
        new Dialect(
            builder.comment,
            builder.privatePrefix,
            builder.wordBytes,
            builder.order.isBigEndian(),
            Map.copyOf(builder.directives),
            builder.options);
    relocations = List.copyOf(builder.relocations);
    otherNames = Map.copyOf(builder.otherNames);
    mnemonicAliases = List.copyOf(builder.mnemonicAliases);
    namespaces = builder.namespaces;
    hooks = builder.hooks;
    List<Form> written = new ArrayList<>();
    List<Form> compressions = new ArrayList<>();
    for (AssemblyEntry entry : builder.entries) {
      Form form = new Form(entry, builder.instructions, builder.order);
      (form.compressed == null ? written : compressions).add(form);
      if (!form.isAlias) {
        byOpcode.put(form.descriptor.opcode(), form);
      }
    }
    forms = List.copyOf(written);
    compressor = new Compressor(registers, compressions, this::formOf);
  }

  /** What starts a comment in assembly. */
  public String commentString() {
    return dialect.comment();
  }

  Form formOf(Opcode opcode) {
    Form form = byOpcode.get(opcode);
    if (form == null) {
      throw new IllegalArgumentException(opcode.name() + " has no encoding in this target");
    }
    return form;
  }

  /** Filled in by generated code. A predicate or a style comes before its uses. */
  public static final class Builder {
    private final RegisterInfo registers;
    private final InstructionInfo instructions;
    private final AsmWriter writer;
    private final List<AssemblyEntry> entries = new ArrayList<>();
    private final List<Relocation> relocations = new ArrayList<>();
    private final List<MnemonicAlias> mnemonicAliases = new ArrayList<>();
    private final Map<Register, List<String>> otherNames = new HashMap<>();
    private final Map<String, String> directives = new HashMap<>();
    private final Map<String, String> unmet = new HashMap<>();
    private final Map<String, OperandStyle> styles = new HashMap<>();
    private BitLayout.Order order = new BitLayout.Order(false, 0, false);
    private List<String> namespaces = List.of();
    private @Nullable AssemblyHooks hooks;
    private Map<String, Boolean> options = Map.of();
    private String comment = "#";
    private String privatePrefix = ".L";
    private int wordBytes = Integer.BYTES;

    /** Starts with no instructions, in little-endian order and GNU's syntax. */
    public Builder(RegisterInfo registers, InstructionInfo instructions, AsmWriter writer) {
      this.registers = registers;
      this.instructions = instructions;
      this.writer = writer;
    }

    /** Stores an instruction as words of {@code unitBytes}, or as one word if that is 0. */
    public void byteOrder(boolean isBigEndian, int unitBytes, boolean isHighUnitFirst) {
      order = new BitLayout.Order(isBigEndian, unitBytes, isHighUnitFirst);
    }

    /** Has the decoder try only these values of {@code DecoderNamespace}, in this order. */
    public void decoderNamespaces(String... names) {
      namespaces = List.of(names);
    }

    /** Names the arguments of {@code .option} that turn the assembler's compression on and off. */
    public void compressionOptions(String on, String off) {
      options = Map.of(on, true, off, false);
    }

    /** Sets what starts a comment and a private label, and the size of {@code .word}. */
    public void dialect(String commentString, String privateLabelPrefix, int bytesInAWord) {
      comment = commentString;
      privatePrefix = privateLabelPrefix;
      wordBytes = bytesInAWord;
    }

    /** Gives one of GNU's directives another name. */
    public void directive(String name, String standsFor) {
      directives.put(name.toLowerCase(Locale.ROOT), standsFor);
    }

    /** Adds a predicate; {@code need} says to a user what makes it hold. */
    public void predicate(String name, boolean holds, String need) {
      if (!holds) {
        unmet.put(name, need);
      }
    }

    /** Lets expressions use a relocation. */
    public void relocation(Relocation relocation) {
      relocations.add(relocation);
    }

    /** Lets the assembler take other names for a register. */
    public void registerNames(Register register, String... names) {
      otherNames.put(register, List.of(names));
    }

    /** Adds a kind of operand that stands for {@code parts} flat ones, or returns it again. */
    public OperandStyle style(String name, int parts) {
      OperandStyle style = styles.get(name);
      if (style == null) {
        style = new OperandStyle(name, parts);
        styles.put(name, style);
      }
      return style;
    }

    /** Adds an instruction. In {@code syntax}, {@code $$} is a dollar and a $name an operand. */
    public AssemblyEntry instruction(Opcode opcode, String syntax) {
      return add(new AssemblyEntry(this, opcode, syntax));
    }

    /** Adds another way to write an instruction. */
    public AssemblyEntry alias(String syntax) {
      return add(new AssemblyEntry(this, null, syntax));
    }

    /** Adds a {@code CompressPat}. One whose priority is 0 is not undone for printing. */
    public AssemblyEntry compression() {
      return alias("");
    }

    /** Adds another name for a mnemonic. */
    public void mnemonicAlias(String from, String to, String... predicates) {
      mnemonicAliases.add(new MnemonicAlias(from, to, missing(predicates)));
    }

    /** The finished table. */
    public AssemblyTable build() {
      return new AssemblyTable(this);
    }

    /** The finished table of one of LLVM's targets, once its hooks have configured it. */
    public AssemblyTable build(AssemblyHooks own) {
      hooks = own;
      own.configure(this);
      return build();
    }

    private AssemblyEntry add(AssemblyEntry entry) {
      entries.add(entry);
      return entry;
    }

    String missing(String... predicates) {
      String all = "";
      for (String predicate : predicates) {
        String need = unmet.get(predicate);
        if (need != null) {
          all = all.isEmpty() ? need : all + " and " + need;
        }
      }
      return all;
    }
  }
}
