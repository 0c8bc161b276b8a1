// The memories of the ATmega2560, and its first serial port. simavr runs these programs too.

include "jtblgen/Board.td"

def : ROM<"flash", 0, 0x40000> { let Space = Flash.Number; }
def : DeviceMemory<"io", 0x20, 0x1E0>;
def : RAM<"sram", 0x200, 0x2000>;

defvar serialStatus = 0xC0;
defvar serialControl = 0xC1;
defvar serialData = 0xC6;

// The chip has nothing at the last two addresses of its I/O registers.
def : Ports {
  let Output = serialData;
  let OutputReady = StatusBits<serialStatus, 0x20>;
  let Input = serialData;
  let InputReady = StatusBits<serialStatus, 0x80>;
  let InputEnded = StatusBits<0x1FE>;
  let Exit = 0x1FF;
}

// Clears r1 and the flags, and turns on the transmitter and the receiver.
def START : Pseudo<(outs), (ins), [clearR1, (OUT R1, ioSREG), (LDI R24, 0x18), (STS R24, serialControl)]>;
// Nothing can end this sleep.
def STOP : Pseudo<(outs), (ins), [(CLI), (SLEEP)]>;
def : StartUp {
  let Reset = START;
  let Halt = STOP;
}

def : VectorTable<0, ["_start"] # !foreach(number, !range(1, 57), "__vector_" # number)> { let Jump = JMP; }

def : ClangTarget<"avr", ["-mmcu=atmega2560"]>;
