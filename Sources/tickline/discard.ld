/* The tables for unwinding a stack were a tenth of the executable. Swift's errors do not use them, and no thread is
   cancelled. A debugger does, and the debug build keeps them. */
SECTIONS {
    /DISCARD/ : { *(.eh_frame) *(.eh_frame_hdr) }
} INSERT AFTER .text;
