package dev.jtblgen.processor.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import javax.annotation.processing.Filer;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.tools.FileObject;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/**
 * Where the classes of one module go.
 *
 * @param module what goes before a name that is given to the Filer: empty, or under {@code
 *     --module-source-path} the module's name and a slash
 * @param folder empty if the classes do not go to a disk
 */
record ClassOutput(Filer filer, String module, Optional<Path> folder) {
  private static final String PROBE = "jtblgen";

  /** The output that gets the class of {@code type}. */
  static ClassOutput of(ProcessingEnvironment environment, TypeElement type) throws IOException {
    Filer filer = environment.getFiler();
    try {
      return new ClassOutput(filer, "", folderOf(filer, "", type));
    } catch (FilerException severalModules) {
      ModuleElement module = environment.getElementUtils().getModuleOf(type);
      if (module == null || module.isUnnamed()) {
        throw severalModules;
      }
      String prefix = module.getQualifiedName() + "/";
      return new ClassOutput(filer, prefix, folderOf(filer, prefix, type));
    }
  }

  private static Optional<Path> folderOf(Filer filer, String module, TypeElement type)
      throws IOException {
    @Nullable URI probe;
    try {
      probe = filer.getResource(StandardLocation.CLASS_OUTPUT, module, PROBE).toUri();
    } catch (FileNotFoundException | NoSuchFileException absent) {
      // ECJ names only a file that exists, or one to write. Nothing is made until it is opened.
      String name = PROBE + "-" + type.getQualifiedName();
      probe = filer.createResource(StandardLocation.CLASS_OUTPUT, module, name, type).toUri();
    }
    return Optional.ofNullable(probe)
        .filter(uri -> "file".equals(uri.getScheme()))
        .map(uri -> Path.of(uri).normalize().getParent());
  }

  /** Whether the compiler is that of the Eclipse IDE or of VS Code. */
  boolean isInEclipse() {
    return filer.getClass().getName().startsWith("org.eclipse.jdt.internal.apt.");
  }

  /** Whether the compiler is ECJ outside an IDE. */
  boolean isInBatchEcj() {
    return filer.getClass().getName().startsWith("org.eclipse.jdt.internal.compiler.");
  }

  /** Opens a file of the class output, or of another of the compiler's locations. */
  Optional<InputStream> open(StandardLocation location, String name) throws IOException {
    try {
      FileObject file =
          filer.getResource(location, location.isOutputLocation() ? module : "", name);
      // Eclipse has no exception of its own for a missing file, and learns late of a new one.
      return Optional.of(
          isInEclipse() ? Files.newInputStream(Path.of(file.toUri())) : file.openInputStream());
    } catch (FileNotFoundException | NoSuchFileException | IllegalArgumentException absent) {
      // The last is the answer to a name that no resource can have, such as an absolute one, and
      // to a location that the compiler lacks.
      return Optional.empty();
    }
  }

  Optional<String> read(String name) throws IOException {
    try (InputStream input = open(StandardLocation.CLASS_OUTPUT, name).orElse(null)) {
      return input == null
          ? Optional.empty()
          : Optional.of(new String(input.readAllBytes(), UTF_8));
    }
  }

  boolean hasClass(String binaryName) throws IOException {
    return read(binaryName.replace('.', '/') + ".class").isPresent();
  }

  void write(String packageName, String name, String text, Element... origins) throws IOException {
    try (OutputStream out =
        filer
            .createResource(StandardLocation.CLASS_OUTPUT, module + packageName, name, origins)
            .openOutputStream()) {
      out.write(text.getBytes(UTF_8));
    }
  }
}
