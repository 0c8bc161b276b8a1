/** What generated code links against. */
module dev.jtblgen.mc {
  requires static org.jspecify;

  exports dev.jtblgen.mc;
  exports dev.jtblgen.mc.asm;
  exports dev.jtblgen.mc.assembler;
  exports dev.jtblgen.mc.behaviour;
  exports dev.jtblgen.mc.board;
  exports dev.jtblgen.mc.call;
  exports dev.jtblgen.mc.debug;
  exports dev.jtblgen.mc.generated;
  exports dev.jtblgen.mc.hooks;
  exports dev.jtblgen.mc.instruction;
  exports dev.jtblgen.mc.machine;
  exports dev.jtblgen.mc.object;
  exports dev.jtblgen.mc.register;
  exports dev.jtblgen.mc.registry;
  exports dev.jtblgen.mc.search;
  exports dev.jtblgen.mc.select;
  exports dev.jtblgen.mc.stream;
  exports dev.jtblgen.mc.subtarget;

  uses dev.jtblgen.mc.registry.TargetProvider;
}
