// For a description that hand-written Java drives, as PTX and AMDIL are. docs/back-ends.md explains.

#ifndef JTBLGEN_BACKEND_TD
#define JTBLGEN_BACKEND_TD

// `factory` names a class that implements TargetFactory, and `hooks` are the hooks that it supplies.
// A file that includes a description with a BackEnd is an extension, and has the same back end.
class BackEnd<string factory, list<string> hooks = []> {
  string Factory = factory;
  list<string> Hooks = hooks;

  // For a bundled description: its root file, and the package of the classes generated from it.
  // An extension builds on those classes.
  string _Root = "";
  string _Package = "";
}

// The name under which Java finds an extension. The default is that of its root file, in lower case.
class ExtensionName<string name> {
  string Name = name;
}

#endif
