// The bundled descriptions. The module is open, so that a class loader finds them as resources.
open module dev.jtblgen.td {}
