package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Binding;
import dev.jtblgen.sim.internal.machine.Bytes;
import dev.jtblgen.sim.internal.machine.Dispatch;
import dev.jtblgen.sim.internal.machine.Outcome;
import dev.jtblgen.sim.internal.machine.Region;
import dev.jtblgen.sim.internal.machine.Scheduler;
import dev.jtblgen.sim.internal.machine.Source;
import dev.jtblgen.sim.internal.machine.Trap;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Runs a launch of a PTX module. */
public final class PtxRunner {
  private static final int BUFFER_ALIGNMENT = 256;

  private PtxRunner() {}

  public static Outcome run(Source source, Dispatch dispatch) {
    Program program = ModuleParser.parse(source, dispatch.sharedBytes());
    List<String> kernels = new ArrayList<>();
    for (PtxFunction function : program.functions()) {
      PtxFunction.Body body = function.body();
      if (function.isKernel() && body != null) {
        if (function.name().is(dispatch.kernel())) {
          return launch(new Device(program, dispatch, Grid.of(function, dispatch)), function, body);
        }
        kernels.add(function.name().text());
      }
    }
    throw dispatch.missingKernel(source, kernels);
  }

  private static Outcome launch(Device device, PtxFunction kernel, PtxFunction.Body body) {
    Dispatch dispatch = device.dispatch();
    long steps = 0;
    try {
      bindAll(device.program(), kernel, dispatch);
      int blocks = (int) device.grid().blocks().count();
      int resident = dispatch.isCooperative() ? blocks : (int) device.grid().cluster().count();
      for (int first = 0; first < blocks; first += resident) {
        steps += runTogether(device, body, first, resident);
      }
    } catch (Trap memoryIsFull) {
      throw kernel.name().error(memoryIsFull.reason());
    }
    return new Outcome(steps, device.output().toString(), List.of());
  }

  /** Runs whole clusters at once. */
  private static long runTogether(
      Device device, PtxFunction.Body body, int firstBlock, int blocks) {
    List<Cluster> clusters = new ArrayList<>();
    List<PtxThread> threads = new ArrayList<>();
    for (int done = 0; done < blocks; done += (int) device.grid().cluster().count()) {
      Cluster cluster = new Cluster(device, firstBlock + done);
      clusters.add(cluster);
      threads.addAll(cluster.threads());
    }
    threads.forEach(thread -> thread.start(body));
    long limit = Math.min(device.dispatch().stepLimit(), Long.MAX_VALUE / blocks) * blocks;
    long steps = Scheduler.run(threads, limit, () -> clusters.forEach(Cluster::synchronize));
    threads.forEach(PtxThread::finishCopies);
    device.mbarriers().clear();
    return steps;
  }

  private static void bindAll(Program program, PtxFunction kernel, Dispatch dispatch) {
    dispatch.requireArguments(kernel.kernelParameters().size(), kernel.name().location());
    Iterator<PtxFunction.KernelParameter> parameters = kernel.kernelParameters().iterator();
    for (int i = 0; i < dispatch.arguments().size(); i++) {
      Binding argument = dispatch.arguments().get(i);
      if (argument.variable().isEmpty()) {
        bind(program, parameters.next(), argument, i);
      } else {
        program.opaques().bindVariable(argument, "args[" + i + "]", kernel.name());
      }
    }
  }

  private static void bind(
      Program program, PtxFunction.KernelParameter parameter, Binding argument, int position) {
    Declaration declaration = parameter.declaration();
    Type type = declaration.type();
    byte[] bytes = parameter.region().bytes();
    boolean fits =
        switch (argument.kind()) {
          case VALUE ->
              argument.bytes().length == bytes.length
                  && (type.isUntyped() || type == Type.F16 || type.isFloat() == argument.isFloat());
          case BUFFER, LOCAL -> program.target().allowsPointerSize(bytes.length) && !type.isFloat();
          case IMAGE, SAMPLER ->
              program.opaques().bindParameter(parameter, argument, "args[" + position + "]");
        };
    boolean isOpaque = argument.image() != null || argument.sampler() != null;
    if (declaration.opaque() != null && !(fits && isOpaque)) {
      throw declaration
          .name()
          .error(
              "args[%d] is %s, but this parameter is a %s"
                  .formatted(position, argument.describe(), declaration.opaque()));
    }
    if (!fits) {
      throw declaration
          .name()
          .error(
              "args[%d] is %s, which does not fit this %d-byte %s parameter"
                  .formatted(position, argument.describe(), bytes.length, type));
    }
    if (isOpaque) {
      return;
    }
    if (argument.kind() == Binding.Kind.VALUE) {
      System.arraycopy(argument.bytes(), 0, bytes, 0, bytes.length);
      return;
    }
    Space pointee = declaration.pointee();
    Space space =
        argument.kind() == Binding.Kind.LOCAL
            ? Space.SHARED
            : pointee == Space.CONST ? Space.CONST : Space.GLOBAL;
    if (pointee != Space.GENERIC && pointee != space) {
      throw declaration
          .name()
          .error(
              "args[%d] is %s, but this parameter points to %s memory"
                  .formatted(position, argument.describe(), pointee));
    }
    int alignment = Math.max(BUFFER_ALIGNMENT, declaration.pointeeAlignment());
    Region region =
        program.space(space).allocate("args[" + position + "]", argument.bytes(), alignment);
    argument.protect(region);
    if (space == Space.CONST) {
      region.forbidStores("is constant");
    }
    Bytes.write(bytes, 0, bytes.length, region.base());
  }
}
