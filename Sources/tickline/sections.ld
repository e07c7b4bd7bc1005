SECTIONS {
    /* The functions that free a closure have no names, so link-order.txt cannot gather them. */
    .text.closures : { *(.text..Lobjectdestroy*) }
    /DISCARD/ : {
        /* The tables for unwinding a stack were a tenth of the executable. Swift's errors do not use them, and no
           thread is cancelled. A debugger does, and the debug build keeps them. */
        *(.eh_frame) *(.eh_frame_hdr)
        /* At every start the runtime looks in nine places for swift-backtrace, which is not installed with us and
           could do nothing without those tables. */
        *Backtrace.cpp.o(.init_array)
    }
} INSERT AFTER .text;
