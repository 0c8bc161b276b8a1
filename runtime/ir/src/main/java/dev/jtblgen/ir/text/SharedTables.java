package dev.jtblgen.ir.text;

import dev.jtblgen.ir.DebugNode;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What has been read of a file's top level. All the parsers of that file share it. */
final class SharedTables {
  final Outline outline;
  final IrModule module = new IrModule();
  final Map<String, TypeParser.Named> types = new ConcurrentHashMap<>();
  final Map<Type, Double> structBytes = new ConcurrentHashMap<>();
  final Map<String, Metadata.Node> nodes = new ConcurrentHashMap<>();

  /** The headers of the globals, by the offset at which each header begins. */
  final Map<Integer, GlobalTable.Header> headers = new ConcurrentHashMap<>();

  /**
   * Attribute groups by the offset of their brace, so that a use and the definition share one
   * parse.
   */
  final Map<Integer, AttributeParser.Group> groups = new ConcurrentHashMap<>();

  /** Debug nodes are read on their first use, by a thread that holds the map's lock. */
  final Map<String, DebugNode> debugNodes = new HashMap<>();

  /** The names in each function that a {@code blockaddress} may still reach. */
  final Map<IrFunction, LocalScope> scopes = new LinkedHashMap<>();

  int programAddressSpace;

  /** Whether a body has been left for later, to be read after the top level. */
  boolean isOutOfOrder;

  SharedTables(Outline outline) {
    this.outline = outline;
  }

  /**
   * Abandons parallel reading, for a rare construct whose effect depends on its place in the file.
   */
  void requireOrder() {
    if (isOutOfOrder) {
      throw new IrException("this file must be read from its start to its end");
    }
  }
}
