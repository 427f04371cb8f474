.include "cartwright.inc"
.include "hardware.inc"

.zeropage
zero_page_start:
scratch: .res 10

.bss
ram_start:

.code

.proc cartwright_init
    store_word scratch, ram_start
    ldy #0
clear:
    tya
    sta (scratch),y
    inc scratch
    bne :+
    inc scratch+1
:   lda scratch
    cmp #<ram_end
    lda scratch+1
    sbc #>ram_end
    bcc clear
    tya
    ldx #<(zero_page_end - zero_page_start)
:   sta z:zero_page_start-1,x
    dex
    bne :-
.if ::HAS_SOUND
    jsr sound_power_on
.endif
    rts
.endproc
