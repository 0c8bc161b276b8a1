package dev.jtblgen.loader.internal;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A file that an include looked for.
 *
 * @param path as it was looked for, so perhaps relative to the current folder
 * @param content null if it was not there
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
record Input(String path, byte @Nullable [] content) {
  boolean isUnchanged() {
    File file = new File(path);
    if (content == null) {
      return !file.exists() || file.isDirectory();
    }
    if (!file.isFile() || file.length() != content.length) {
      return false;
    }
    try (InputStream input = new FileInputStream(file)) {
      return Arrays.equals(input.readAllBytes(), content);
    } catch (IOException unreadable) {
      return false;
    }
  }
}
