package dev.jtblgen.mc.select;

/**
 * The buffer that an access goes through, on a target whose instructions name one.
 *
 * @param kind a word that the back end and its patterns agree on
 * @param id which buffer of that kind
 */
public record Resource(String kind, long id) {
  /** For an access that its address space describes fully. */
  public static final Resource NONE = new Resource("", 0);

  /** Whether the buffer is of this kind. */
  public boolean is(String candidate) {
    return kind.equals(candidate);
  }
}
