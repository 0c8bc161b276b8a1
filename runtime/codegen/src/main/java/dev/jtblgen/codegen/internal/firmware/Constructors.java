package dev.jtblgen.codegen.internal.firmware;

import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.machine.RunTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;

/** Turns the lists of constructors and destructors into the tables that start-up code walks. */
final class Constructors {
  /** The default priority, which runs last. The name of its section has no number. */
  private static final int LAST = 65535;

  private Constructors() {}

  static void run(ModuleContext context, RunTime runTime) {
    tabulate(context, "llvm.global_ctors", runTime.constructors(), runTime);
    tabulate(context, "llvm.global_dtors", runTime.destructors(), runTime);
  }

  private static void tabulate(
      ModuleContext context, String name, String section, RunTime runTime) {
    boolean isBackward = runTime.listsRunBackward();
    IrModule module = context.module();
    if (!(module.global(name) instanceof GlobalVariable list)) {
      return;
    }
    List<Constant> tables = new ArrayList<>();
    SortedMap<Long, List<Constant>> sections = byPriority(list);
    if (!runTime.linkerSortsPriorities() && !sections.isEmpty()) {
      List<Constant> all = new ArrayList<>();
      sections.values().forEach(all::addAll);
      sections.clear();
      sections.put((long) LAST, all);
    }
    sections.forEach(
        (priority, functions) -> {
          if (isBackward) {
            Collections.reverse(functions);
          }
          long number = isBackward ? LAST - priority : priority;
          String own =
              priority == LAST ? section : String.format(Locale.ROOT, "%s.%05d", section, number);
          GlobalVariable table = arrayOf(module, "list" + own, functions);
          table.setLinkage(Linkage.PRIVATE);
          table.setProperty(Global.Property.SECTION, own);
          table.setAlignment(context.layout().data().alignment(functions.get(0).type()));
          table.setPosition(list.position());
          tables.add(table);
        });
    module.remove(list);
    if (!tables.isEmpty()) {
      // Like llvm.used, this keeps its members until the linker's lists are removed.
      arrayOf(module, name + ".tables", tables).setLinkage(Linkage.APPENDING);
    }
  }

  private static SortedMap<Long, List<Constant>> byPriority(GlobalVariable list) {
    SortedMap<Long, List<Constant>> found = new TreeMap<>();
    List<Constant> entries =
        list.initializer() instanceof Constant.Aggregate all ? all.elements() : List.of();
    for (Constant entry : entries) {
      if (entry instanceof Constant.Zero) {
        continue;
      }
      if (!(entry instanceof Constant.Aggregate fields
          && fields.elements().size() > 1
          && fields.elements().get(0) instanceof Constant.Int priority
          && fields.elements().get(1).type() instanceof Type.Pointer)) {
        throw new IrException(list.position(), "each entry needs a priority and a function");
      }
      if (!(fields.elements().get(1) instanceof Constant.Null)) {
        long number = Math.max(0, Math.min(LAST, priority.unsignedLong()));
        found.computeIfAbsent(number, key -> new ArrayList<>()).add(fields.elements().get(1));
      }
    }
    return found;
  }

  private static GlobalVariable arrayOf(IrModule module, String name, List<Constant> members) {
    Type type = new Type.Array(members.size(), members.get(0).type());
    GlobalVariable array = new GlobalVariable(module.unusedName(name), type, 0);
    array.setInitializer(new Constant.Aggregate(type, members));
    return module.add(array);
  }
}
