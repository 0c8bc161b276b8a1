package dev.jtblgen.testing.internal;

import java.util.List;
import java.util.Locale;

/** A machine for which clang compiles and which an outside emulator runs. */
public enum Platform {
  RISCV32("qemu-riscv32", "riscv64-unknown-elf", "--target=riscv32-unknown-elf -march=rv32im"),
  ARM("qemu-arm", "arm-linux-gnueabi", "--target=armv7a-none-eabi -mfloat-abi=soft"),
  ARMHF("qemu-arm", "arm-linux-gnueabihf", "--target=armv7a-none-eabihf -mfpu=vfpv3-d16"),
  THUMB("qemu-arm", "arm-linux-gnueabi", "--target=thumbv6m-none-eabi"),
  POWERPC("qemu-ppc", "powerpc-linux-gnu", "--target=powerpc-unknown-linux-gnu -fno-pic"),
  I386("qemu-i386", "", "--target=i386-linux-gnu -msse2 -mno-x87 -fno-pic"),
  MIPS("qemu-mipsel", "", "--target=mipsel-linux-gnu -mfp32 -mno-abicalls -mno-gpopt -fno-pic"),
  AVR("simavr", "avr", "--target=avr -mmcu=atmega2560");

  private final String emulator;
  private final String gccTriple;
  private final String clangFlags;

  Platform(String emulator, String gccTriple, String clangFlags) {
    this.emulator = emulator;
    this.gccTriple = gccTriple;
    this.clangFlags = clangFlags;
  }

  String emulator() {
    return emulator;
  }

  /** Debian's name for the machine, under which its libgcc is installed; empty if none is used. */
  String gccTriple() {
    return gccTriple;
  }

  List<String> clangFlags() {
    return List.of(clangFlags.split(" "));
  }

  /** What the script random-kernel calls the platform. */
  String flavour() {
    return name().toLowerCase(Locale.ROOT);
  }
}
