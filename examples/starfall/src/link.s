; What the game does for Cartwright's workbench. The modules deal with the sounds, and change the language.

GUEST_X   = 32
GUEST_Y   = 39
GUEST_ROW = 18                  ; Four rows are kept free for it. A row shares its palettes with the odd one below.

.zeropage
guest:      .res 4              ; The sprite on show (word), its animation and its frame.
guest_text: .res 2

.code

.proc link_init
    lda #$FF
    sta guest+1
    rts
.endproc

;; In: A = the command.
.proc link_serve
    cmp #CARTWRIGHT_RELOAD
    beq redraw
    cmp #CARTWRIGHT_LANGUAGE
    beq redraw
    cmp #CARTWRIGHT_SHOW_TEXT
    beq text
    cmp #CARTWRIGHT_SHOW_SPRITE
    bne done
    ldx #3
:   lda cartwright_arguments,x
    sta guest,x
    dex
    bpl :-
done:
    rts
text:
    lda cartwright_arguments
    sta guest_text
    lda cartwright_arguments+1
    sta guest_text+1
redraw:
    jmp screen_draw
.endproc

;; Draws the sprite that the workbench has asked for, if any.
; In: art_time.
.proc guest_draw
    lda guest+1
    bne done
    lda guest
    cmp #NUM_SPR
    bcs done
    ldx #GUEST_X
    stx art_x
    ldx #GUEST_Y
    stx art_y
    ldx guest+2
    stx art_animation
    ldx guest+3
    stx art_frame
    jmp art_draw
done:
    rts
.endproc

;; Draws the text that the workbench has asked for, if any.
.proc guest_text_draw
    ldy guest_text+1
    bmi done
    lda #CENTRED
    sta text_column
    lda guest_text
    ldx #GUEST_ROW
    jmp text_draw
done:
    rts
.endproc
