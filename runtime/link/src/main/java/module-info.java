/** Links the objects of a described machine. */
module dev.jtblgen.link {
  requires transitive dev.jtblgen.mc;
  requires static org.jspecify;

  exports dev.jtblgen.link;
}
