package dev.jtblgen.loader.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.loader.internal.incremental.Build;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32;

/**
 * The bytes of a cache entry: a checksum of the rest, the key, and a {@link CompiledTarget}. The
 * key and the inputs are kept whole, so no collision of digests can give a wrong target.
 */
final class EntryFormat {
  private static final int ABSENT = -1;

  private EntryFormat() {}

  static byte[] write(CacheKey key, CompiledTarget target) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeInt(0);
    put(out, key.setting());
    put(out, key.root());
    out.writeInt(target.inputs().size());
    for (Input input : target.inputs()) {
      put(out, input.path());
      byte[] content = input.content();
      if (content == null) {
        out.writeInt(ABSENT);
      } else {
        put(out, content);
      }
    }
    put(out, target.plainWarnings());
    put(out, target.coloredWarnings());
    put(out, target.provider());
    out.writeInt(target.build().sources().size());
    for (Map.Entry<String, String> source : target.build().sources().entrySet()) {
      put(out, source.getKey());
      put(out, source.getValue());
    }
    for (Map.Entry<String, byte[]> type : target.build().classes().entrySet()) {
      put(out, type.getKey());
      put(out, type.getValue());
    }
    byte[] entry = bytes.toByteArray();
    ByteBuffer.wrap(entry).putInt(checksum(entry, Integer.BYTES));
    return entry;
  }

  /**
   * Empty if the entry is damaged, or is for another key.
   *
   * @param isForEdit whether the entry is to be the base of a new build. Its root file may then
   *     differ from the key's. Otherwise its sources are skipped, since only a new build needs them
   */
  static Optional<CompiledTarget> read(CacheKey key, boolean isForEdit, byte[] entry) {
    ByteBuffer in = ByteBuffer.wrap(entry);
    try {
      if (in.getInt() != checksum(entry, Integer.BYTES)
          || !Arrays.equals(bytes(in, in.getInt()), key.setting())
          || !(Arrays.equals(bytes(in, in.getInt()), key.root()) || isForEdit)) {
        return Optional.empty();
      }
      List<Input> inputs = new ArrayList<>();
      for (int left = in.getInt(); left > 0; left--) {
        String path = text(in);
        int length = in.getInt();
        inputs.add(new Input(path, length == ABSENT ? null : bytes(in, length)));
      }
      String plain = text(in);
      String colored = text(in);
      String provider = text(in);
      Map<String, String> sources = new HashMap<>();
      for (int left = in.getInt(); left > 0; left--) {
        if (isForEdit) {
          sources.put(text(in), text(in));
        } else {
          skip(in);
          skip(in);
        }
      }
      Map<String, byte[]> classes = new HashMap<>();
      while (in.hasRemaining()) {
        classes.put(text(in), bytes(in, in.getInt()));
      }
      return Optional.of(
          new CompiledTarget(inputs, plain, colored, provider, new Build(sources, classes)));
    } catch (BufferUnderflowException truncated) {
      return Optional.empty();
    }
  }

  static int checksum(byte[] bytes, int start) {
    CRC32 checksum = new CRC32();
    checksum.update(bytes, start, bytes.length - start);
    return (int) checksum.getValue();
  }

  private static void put(DataOutputStream out, String text) throws IOException {
    put(out, text.getBytes(UTF_8));
  }

  private static void put(DataOutputStream out, byte[] bytes) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static String text(ByteBuffer in) {
    return new String(bytes(in, in.getInt()), UTF_8);
  }

  private static byte[] bytes(ByteBuffer in, int length) {
    requireRemaining(in, length);
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }

  private static void skip(ByteBuffer in) {
    int length = in.getInt();
    requireRemaining(in, length);
    in.position(in.position() + length);
  }

  private static void requireRemaining(ByteBuffer in, int length) {
    if (length < 0 || length > in.remaining()) {
      throw new BufferUnderflowException();
    }
  }
}
