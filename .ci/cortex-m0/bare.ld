/* Lays out functions that the emulator calls directly. No start-up code runs before them, so they
   may have no static variables. */
SECTIONS {
  .text 0 : { *(.text .text.*) *(.rodata .rodata.*) }
  .data : { *(.data .data.* .bss .bss.*) }
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab.*) }
}
ASSERT(SIZEOF(.data) == 0, "static variables would need start-up code")
