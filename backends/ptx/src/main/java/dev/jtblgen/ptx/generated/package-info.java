/** The classes that are generated from the stock description. Only generated code names them. */
@NullMarked
package dev.jtblgen.ptx.generated;

import org.jspecify.annotations.NullMarked;
