/* The memory of a small Cortex-M0. The linker refuses a program that does not fit. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 64K
  RAM : ORIGIN = 0x20000000, LENGTH = 8K
}
