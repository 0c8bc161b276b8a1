package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.asm.AsmWriter;
import dev.jtblgen.mc.debug.CallFrames;
import dev.jtblgen.mc.hooks.AssemblyHooks;
import dev.jtblgen.mc.hooks.AssemblySettings;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.Relocation;
import dev.jtblgen.mc.internal.table.BitLayout;
import dev.jtblgen.mc.internal.table.Dialect;
import dev.jtblgen.mc.internal.table.DirectiveTemplate;
import dev.jtblgen.mc.internal.table.Draft;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.Style;
import dev.jtblgen.mc.internal.table.Table;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterInfo;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The bits and the syntax of a target's instructions, for one subtarget. It is what {@link
 * Encoder}, {@link Decoder}, {@link InstructionPrinter} and {@link Assembler} work from. Immutable.
 */
public final class AssemblyTable {
  final Table table;
  final AsmWriter writer;

  private AssemblyTable(Table table, AsmWriter writer) {
    this.table = table;
    this.writer = writer;
  }

  /** What starts a comment in assembly. */
  public String commentString() {
    return table.dialect.comment();
  }

  /** For generated code. A predicate or a style comes before its uses. */
  public static final class Builder implements AssemblySettings {
    private final RegisterInfo registers;
    private final InstructionInfo instructions;
    private final AsmWriter writer;
    private final List<Draft> drafts = new ArrayList<>();
    private final List<Relocation> relocations = new ArrayList<>();
    private final List<Dialect.MnemonicAlias> mnemonicAliases = new ArrayList<>();
    private final Map<Register, List<String>> otherNames = new HashMap<>();
    private final Map<String, String> directives = new HashMap<>();
    private final Map<String, String> unmet = new HashMap<>();
    private final Map<String, Style> styles = new HashMap<>();
    private BitLayout.Order order = new BitLayout.Order(false, 0, false, Map.of());
    private @Nullable ByteOrder dataOrder = ByteOrder.LITTLE_ENDIAN;
    private final Table.Settings settings = new Table.Settings();

    private Map<String, Boolean> options = Map.of();
    private final List<DirectiveTemplate> templates = new ArrayList<>();
    private long functionAddressBits;
    private boolean dotFollowsInstruction;
    private Dialect.NumberMarks numberMarks = new Dialect.NumberMarks("", "", "");
    private String comment = "#";
    private String privatePrefix = ".L";
    private int wordBytes = Integer.BYTES;

    /** Starts with no instructions, in little-endian order and GNU's syntax. */
    public Builder(RegisterInfo registers, InstructionInfo instructions, AsmWriter writer) {
      this.registers = registers;
      this.instructions = instructions;
      this.writer = writer;
    }

    @Override
    public void byteOrder(boolean isBigEndian, int unitBytes, boolean isHighUnitFirst) {
      order = new BitLayout.Order(isBigEndian, unitBytes, isHighUnitFirst, Map.of());
      dataOrder = isBigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    }

    /**
     * Amends {@link #byteOrder} for the instructions of one size. In {@code "cd ab"}, each pair is
     * a byte in memory, and {@code a} is the highest hexadecimal digit of {@code Inst}.
     */
    public void shuffle(String bytes) {
      String digits = bytes.replace(" ", "");
      Map<Integer, String> shuffles = new HashMap<>(order.shuffles());
      shuffles.put(digits.length() / 2, digits);
      order =
          new BitLayout.Order(
              order.isBigEndian(),
              order.unitBytes(),
              order.isHighUnitFirst(),
              Map.copyOf(shuffles));
    }

    /** Says what the {@code .cfi} directives of each function start from. */
    public void callFrames(CallFrames frames) {
      settings.frames = Optional.of(frames);
    }

    /** Amends {@link #byteOrder} for data. */
    public void bigEndianData() {
      dataOrder = ByteOrder.BIG_ENDIAN;
    }

    /** Amends {@link #byteOrder} for data. */
    public void littleEndianData() {
      dataOrder = ByteOrder.LITTLE_ENDIAN;
    }

    /**
     * Makes everything that depends on the byte order fail, unless {@link #byteOrder} is called
     * later.
     */
    public void requireByteOrder() {
      dataOrder = null;
    }

    /**
     * Makes decoding fail for bytes that match in two namespaces, unless {@link #decoderNamespaces}
     * is called later.
     */
    public void requireNamespaceOrder() {
      settings.needsNamespaceOrder = true;
    }

    @Override
    public void decoderNamespaces(String... names) {
      settings.namespaces = List.of(names);
      settings.needsNamespaceOrder = false;
    }

    /** Adds a namespace for the decoder to try next, if {@code isUsed}. */
    public void nextNamespace(String name, boolean isUsed) {
      if (isUsed) {
        settings.namespaces = Stream.concat(settings.namespaces.stream(), Stream.of(name)).toList();
      }
    }

    @Override
    public void compressionOptions(String on, String off) {
      options = Map.of(on, true, off, false);
    }

    @Override
    public void dialect(String commentString, String privateLabelPrefix, int bytesInAWord) {
      comment = commentString;
      privatePrefix = privateLabelPrefix;
      wordBytes = bytesInAWord;
    }

    @Override
    public void directive(String name, String standsFor) {
      directives.put(name.toLowerCase(Locale.ROOT), standsFor);
    }

    /**
     * Makes the assembler read an otherwise invalid statement as the directive {@code meaning}, or
     * ignore it if {@code meaning} is empty. In both strings, {@code $x} is any text.
     */
    public void statement(String written, String meaning) {
      templates.add(new DirectiveTemplate(written, meaning));
    }

    /**
     * Sets the mode bits of a function's address, and whether {@code .} is the next instruction's
     * address.
     */
    public void addresses(long functionBits, boolean dotFollows) {
      functionAddressBits = functionBits;
      dotFollowsInstruction = dotFollows;
    }

    /** Sets the dialect's own notations for hexadecimal and binary numbers. */
    public void numbers(String hexPrefix, String hexSuffix, String binaryPrefix) {
      numberMarks = new Dialect.NumberMarks(hexPrefix, hexSuffix, binaryPrefix);
    }

    /** The settings of object files. */
    public ElfSettings elf() {
      return new ElfSettings(this, settings.elf);
    }

    /** Adds a predicate. {@code need} tells a user how to make the predicate hold. */
    public void predicate(String name, boolean holds, String need) {
      if (!holds) {
        unmet.put(name, need);
      }
    }

    @Override
    public void relocation(Relocation relocation) {
      relocations.add(relocation);
    }

    @Override
    public void registerNames(Register register, String... names) {
      otherNames.put(register, List.of(names));
    }

    /**
     * Adds an operand style that covers {@code parts} flat operands, or returns the existing style
     * of that name.
     */
    public OperandStyle style(String name, int parts) {
      return new OperandStyle(styleNamed(name, parts));
    }

    Style styleNamed(String name, int parts) {
      Style style = styles.get(name);
      if (style == null) {
        style = new Style(name, parts);
        styles.put(name, style);
      }
      return style;
    }

    /** Adds an instruction. In {@code syntax}, {@code $$} is a dollar and a $name an operand. */
    public AssemblyEntry instruction(Opcode opcode, String syntax) {
      return add(new Draft(opcode, syntax));
    }

    /** Adds another way to write an instruction. */
    public AssemblyEntry alias(String syntax) {
      return add(new Draft(null, syntax));
    }

    /** Adds a {@code CompressPat}. One whose priority is 0 is not undone for printing. */
    public AssemblyEntry compression() {
      if (options.isEmpty()) {
        compressionOptions("rvc", "norvc");
      }
      return alias("");
    }

    /** Adds another name for a mnemonic. */
    public void mnemonicAlias(String from, String to, String... predicates) {
      mnemonicAliases.add(new Dialect.MnemonicAlias(from, to, missing(predicates)));
    }

    /**
     * Stops the assembler from trusting operand types, for a description that leaves them to C++.
     * An immediate operand then also accepts a register, and an operand with a decoder accepts
     * whatever the decoder returns.
     */
    public void looseOperands() {
      settings.hasLooseOperands = true;
    }

    /**
     * Breaks ties as llvm-tblgen does. The first of two equally good aliases is printed. If a form
     * matches some bits and then rejects them, the less specific forms of its namespace are not
     * tried.
     */
    public void breakTiesAsTblgen() {
      settings.breaksTiesAsTblgen = true;
    }

    /** The finished table, with the default of every hook. */
    public AssemblyTable build() {
      return build(new AssemblyHooks() {});
    }

    /**
     * The finished table, once the hooks have configured it.
     *
     * @throws MissingHookException if the byte order is not known, and the hooks do not give it
     */
    public AssemblyTable build(AssemblyHooks hooks) {
      hooks.configure(this);
      Dialect dialect =
          new Dialect(
              comment,
              privatePrefix,
              wordBytes,
              dataOrder,
              Map.copyOf(directives),
              List.copyOf(templates),
              functionAddressBits,
              dotFollowsInstruction,
              numberMarks,
              options,
              List.copyOf(relocations),
              Map.copyOf(otherNames),
              List.copyOf(mnemonicAliases));
      List<Form> forms = new ArrayList<>(drafts.size());
      for (Draft draft : drafts) {
        forms.add(new Form(draft, instructions, order));
      }
      if (dataOrder == null
          && forms.stream().anyMatch(it -> it.hasBits() && it.layout().size > 1)) {
        throw new MissingHookException("configure, with a call of byteOrder,");
      }
      return new AssemblyTable(new Table(registers, dialect, hooks, settings, forms), writer);
    }

    private AssemblyEntry add(Draft draft) {
      drafts.add(draft);
      return new AssemblyEntry(this, draft);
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
