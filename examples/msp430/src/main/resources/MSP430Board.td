// The memories of an MSP430F1611, and four ports that only the simulator has.

include "jtblgen/Board.td"

def : DeviceMemory<"peripherals", 0x10, 0x1F0>;
def : RAM<"ram", 0x1100, 0x2800>;
def : ROM<"rom", 0x4000, 0xC000>;

def : Ports {
  let Output = 0xFC;
  let Input = 0xFD;
  let InputEnded = StatusBits<0xFE>;
  let Exit = 0xFF;
}

// The last words of the ROM hold the addresses of the handlers, and then that of the program.
foreach number = 1...15 in
  def : FixedSection<"__interrupt_vector_" # number, !add(0xFFDE, !mul(number, 2))>;
def : VectorTable<0xFFFE, ["_start"]>;

def : ClangTarget<"msp430-unknown-elf">;
