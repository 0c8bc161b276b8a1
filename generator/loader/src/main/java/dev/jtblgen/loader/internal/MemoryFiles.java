package dev.jtblgen.loader.internal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/** Lets javac read some class files from memory, and write all to memory. */
final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {
  private final Map<String, byte[]> given;
  private final Map<String, byte[]> written;

  /** The keys of both maps are binary names. */
  MemoryFiles(JavaFileManager files, Map<String, byte[]> given, Map<String, byte[]> written) {
    super(files);
    this.given = given;
    this.written = written;
  }

  @Override
  public Iterable<JavaFileObject> list(
      Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
      throws IOException {
    List<JavaFileObject> files = new ArrayList<>();
    if (location == StandardLocation.CLASS_PATH) {
      for (String name : given.keySet()) {
        if (name.substring(0, name.lastIndexOf('.')).equals(packageName)) {
          files.add(new ClassFile(name));
        }
      }
    }
    return files.isEmpty() ? super.list(location, packageName, kinds, recurse) : files;
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof ClassFile own ? own.binaryName : super.inferBinaryName(location, file);
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
    return new ClassFile(name);
  }

  private final class ClassFile extends SimpleJavaFileObject {
    private final String binaryName;

    ClassFile(String binaryName) {
      super(URI.create("memory:///" + binaryName + ".class"), Kind.CLASS);
      this.binaryName = binaryName;
    }

    @Override
    public InputStream openInputStream() {
      return new ByteArrayInputStream(given.get(binaryName));
    }

    @Override
    public OutputStream openOutputStream() {
      return new ByteArrayOutputStream() {
        @Override
        public void close() {
          written.put(binaryName, toByteArray());
        }
      };
    }
  }
}
