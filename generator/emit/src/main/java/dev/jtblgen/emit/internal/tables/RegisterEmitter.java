package dev.jtblgen.emit.internal.tables;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.Constants;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.Runs;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.Sharder;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.register.RegisterModel;
import dev.jtblgen.model.internal.register.RegisterModel.Register;
import dev.jtblgen.model.internal.register.RegisterModel.RegisterClass;
import dev.jtblgen.model.internal.subtarget.HardwareModes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Writes the enums of registers, classes and sub-register indices, and their table. */
public final class RegisterEmitter {
  private static final int MEMBERS_IN_A_STATEMENT = 64;
  private static final int MOST_PAIRS_IN_A_LINE = 2;

  private final TargetTypes types;
  private final ClassName registers;
  private final ClassName indices;
  private final List<Sharder.Entry> entries = new ArrayList<>();
  private final Set<String> entryNames = new HashSet<>();

  private RegisterEmitter(TargetTypes types) {
    this.types = types;
    this.registers = types.register();
    this.indices = types.subRegisterIndex();
  }

  public static List<TypeSpec> emit(RegisterModel model, TargetTypes types) {
    String of = " of " + types.target() + ".";
    List<TypeSpec> files = new ArrayList<>();
    files.addAll(
        Constants.types(
            types.register(),
            RuntimeTypes.REGISTER,
            "The registers" + of,
            Constants.undocumented(model.registers().stream().map(Register::name).toList())));
    files.addAll(
        Constants.types(
            types.registerClass(),
            RuntimeTypes.REGISTER_CLASS,
            "The register classes" + of,
            model.classes().stream()
                .map(each -> new Constants.Constant(each.name(), summary(each)))
                .toList()));
    files.addAll(
        Constants.types(
            types.subRegisterIndex(),
            RuntimeTypes.SUB_REGISTER_INDEX,
            "The names for parts of the registers" + of,
            Constants.undocumented(model.subRegisterIndices())));
    // Every description has NoRegAltName.
    if (model.nameIndices().size() > 1) {
      files.addAll(
          Constants.types(
              types.registerNames(),
              RuntimeTypes.NAME_INDEX,
              "The sets of names for the registers" + of,
              Constants.undocumented(
                  model.nameIndices().stream().map(RegisterModel.NameIndex::name).toList())));
    }
    RegisterEmitter emitter = new RegisterEmitter(types);
    model.nameIndices().forEach(emitter::addFallback);
    model.registers().forEach(emitter::addRegister);
    model.indices().forEach(emitter::addIndex);
    model.classes().forEach(emitter::addClass);
    TypeSpec.Builder info =
        Members.finalClass(types.registerInfo(), "Describes the registers" + of)
            .addMethod(Members.privateConstructor());
    Sharder.addTable(
        types, info, RuntimeTypes.REGISTER_INFO, "Every register and class.", emitter.entries);
    files.add(info.build());
    return files;
  }

  private static String summary(RegisterClass each) {
    if (!each.choices().isEmpty()) {
      Set<String> chosen = new LinkedHashSet<>(each.choices().values());
      return "By hardware mode, " + String.join(" or ", chosen) + ".";
    }
    return "Holds "
        + String.join(", ", each.types())
        + (each.layouts().isEmpty() ? "." : " by default.");
  }

  private void addRegister(Register register) {
    CodeBlock.Builder row =
        CodeBlock.builder()
            .add(
                "table.register($T.$L, $L)",
                registers,
                register.name(),
                JavaText.quoted(register.assemblyName()));
    if (register.encoding() != 0) {
      row.add(".encoding($L)", JavaText.literal(register.encoding()));
    }
    if (!register.dwarfNumbers().isEmpty()) {
      row.add(
          ".dwarf($L)",
          register.dwarfNumbers().stream().map(JavaText::literal).collect(joining(", ")));
    }
    if (register.isCovered() && !register.subRegisters().isEmpty()) {
      row.add(".covered()");
    }
    int pairs = register.subRegisters().size() + register.alternativeNames().size();
    String gap = pairs <= MOST_PAIRS_IN_A_LINE ? "" : "\n";
    for (RegisterModel.AlternativeName other : register.alternativeNames()) {
      row.add(
          gap + ".name($T.$L, $L)",
          types.registerNames(),
          other.index(),
          JavaText.quoted(other.name()));
    }
    for (RegisterModel.SubRegister part : register.subRegisters()) {
      row.add(
          gap + ".subRegister($T.$L, $T.$L)", indices, part.index(), registers, part.register());
    }
    if (!register.aliases().isEmpty()) {
      row.add("\n.aliases($L)", JavaText.constants(registers, register.aliases()));
    }
    int listed = register.dwarfNumbers().size() + register.aliases().size();
    add(register.name(), row.build(), 40 + 9 * pairs + 8 * listed);
  }

  private void addFallback(RegisterModel.NameIndex index) {
    if (index.fallback().isPresent()) {
      List<String> pair = List.of(index.name(), index.fallback().get());
      add(
          index.name(),
          CodeBlock.of("table.fallback($L)", JavaText.constants(types.registerNames(), pair)),
          12);
    }
  }

  private void addIndex(RegisterModel.Index index) {
    CodeBlock name = CodeBlock.of("$T.$L", types.subRegisterIndex(), index.name());
    index
        .ranges()
        .forEach(
            (mode, range) ->
                add(
                    index.name(),
                    CodeBlock.of(
                        "table.index($L, $L, $L$L)",
                        name,
                        range.size(),
                        range.offset(),
                        mode.equals(HardwareModes.DEFAULT)
                            ? ""
                            : CodeBlock.of(", $T.$L", types.hardwareMode(), mode)),
                    18));
    addIndices("composition", index, index.composedOf());
    addIndices("cover", index, index.cover());
  }

  private void addIndices(String method, RegisterModel.Index index, List<String> others) {
    if (!others.isEmpty()) {
      add(
          index.name(),
          CodeBlock.of(
              "table.$L($T.$L,$W$L)",
              method,
              types.subRegisterIndex(),
              index.name(),
              JavaText.constants(types.subRegisterIndex(), others)),
          16 + 8 * others.size());
    }
  }

  private static CodeBlock layout(RegisterModel.Layout layout) {
    return CodeBlock.of(
        ".types($L)\n.layout($L, $L)$L",
        RuntimeTypes.valueTypes(layout.types()),
        layout.size(),
        layout.alignment(),
        layout.spillSize() == layout.size() ? "" : ".spill(" + layout.spillSize() + ")");
  }

  private CodeBlock inMode(CodeBlock start, String mode) {
    return mode.equals(HardwareModes.DEFAULT)
        ? start
        : CodeBlock.of("$L.in($T.$L)", start, types.hardwareMode(), mode);
  }

  private void addClass(RegisterClass each) {
    CodeBlock start =
        CodeBlock.of("table.registerClass($T.$L)", types.registerClass(), each.name());
    if (each.record().isSubclassOf("RegClassByHwMode")) {
      if (each.choices().isEmpty()) {
        add(each.name(), start, 8);
      }
      each.choices()
          .forEach(
              (mode, chosen) ->
                  add(
                      each.name(),
                      CodeBlock.of(
                          "$L.sameAs($T.$L)", inMode(start, mode), types.registerClass(), chosen),
                      20));
      return;
    }
    CodeBlock.Builder code = start.toBuilder().add(layout(each.layout()));
    if (!each.isAllocatable()) {
      code.add(".notAllocatable()");
    }
    if (!each.virtualPrefix().isEmpty()) {
      code.add(".virtualPrefix($L)", JavaText.string(each.virtualPrefix()));
    }
    add(each.name(), code.build(), 46 + 11 * each.types().size());
    each.layouts()
        .forEach(
            (mode, layout) ->
                add(
                    each.name(),
                    CodeBlock.of("$L$L", inMode(start, mode), layout(layout)),
                    46 + 11 * layout.types().size()));
    for (List<String> run :
        Runs.split(each.members(), name -> name, name -> 1, MEMBERS_IN_A_STATEMENT)) {
      if (!run.isEmpty()) {
        add(
            each.name() + "_" + run.get(0),
            CodeBlock.of(
                "$L.members($L)",
                start,
                each.members().size() > MEMBERS_IN_A_STATEMENT
                    ? JavaText.rows(registers, run)
                    : JavaText.column(registers, run)),
            20 + 7 * run.size());
      }
    }
  }

  private void add(String name, CodeBlock expression, int bytes) {
    CodeBlock statement = Sharder.statement(expression);
    entries.add(new Sharder.Entry(Identifiers.claim(name, entryNames), statement, bytes));
  }
}
