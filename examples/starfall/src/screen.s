; The background: the scenery, the texts and the score.

BLANK       = FIRST_GLYPH_SCENERY       ; The font starts with a space, and then the digits.
DIGITS      = FIRST_GLYPH_SCENERY + 1
CENTRED     = $FF
ACCENT_SLOT = 1                 ; Coloured text takes the moon's palette.
SCORE_ROW   = 2
SCORE_AT    = NAMETABLE + 32 * (SCORE_ROW + 2) + 2

.zeropage
column:      .res 1
row:         .res 1
left:        .res 1
text_column: .res 1             ; Or CENTRED.
text_row:    .res 1
piece:       .res 1

.bss
attributes: .res 64

.rodata
; A sprite, its column and its row.
scenery:
    .byte SPR_MOON, 24, 4
    .byte SPR_HILLS, 0, 22
    .byte SPR_HILLS, 16, 22
    .repeat 16, index
    .byte SPR_MEADOW, 2 * index, 26
    .byte SPR_MEADOW, 2 * index, 28
    .endrepeat
SCENERY_BYTES = * - scenery

twinkle_columns: .byte 4, 11, 17, 21, 30, 1, 8, 30, 2, 30, 6, 13, 19, 26, 14, 1, 23
twinkle_rows:    .byte 6, 4, 2, 5, 7, 9, 1, 12, 14, 16, 17, 17, 0, 16, 3, 18, 1
TWINKLES = * - twinkle_rows

;; Writes a text. Clobbers: everything.
.macro write text, at_column, at_row
    lda #at_column
    sta text_column
    ldx #at_row
    lda #<text
    ldy #>text
    jsr text_draw
.endmacro

.code

;; Draws the whole background for the scene. Rendering stays off until the next NMI that has a frame.
.proc screen_draw
    lda #0
    sta PPUMASK
    sta art_animation
    sta art_frame
    ldx #63
:   sta attributes,x
    dex
    bpl :-
    ppu_at NAMETABLE
    lda #BLANK
    ldx #960 / 4
:   .repeat 4
    sta PPUDATA
    .endrepeat
    dex
    bne :-

    jsr scenery_draw
    jsr words_draw
    jsr guest_text_draw

    ppu_at NAMETABLE + 960
    ldx #0
:   lda attributes,x
    sta PPUDATA
    inx
    cpx #64
    bne :-
    ; Falls through.
.endproc

.proc palettes_load
    ppu_at PALETTES
    ldx #0
slot:
    lda palette_slots,x
    asl
    asl
    tay
    lda palette_colours + 4 * PAL_SKY   ; The console has one backdrop for all of them.
    sta PPUDATA
    .repeat 3, index
    lda palette_colours+1+index,y
    sta PPUDATA
    .endrepeat
    inx
    cpx #8
    bne slot
    ppu_at NAMETABLE
    rts
.endproc

.proc scenery_draw
    ldx #TWINKLES - 1
twinkle:
    stx piece
    stx art_frame               ; It goes round the frames that there are.
    lda twinkle_rows,x
    sta row
    lda twinkle_columns,x
    tax
    lda #SPR_TWINKLE
    jsr stamp
    ldx piece
    dex
    bpl twinkle

    lda #0
    sta art_frame
next:
    sta piece
    tay
    lda scenery+2,y
    sta row
    ldx scenery+1,y
    lda scenery,y
    jsr stamp
    lda piece
    clc
    adc #3
    cmp #SCENERY_BYTES
    bne next
    rts
.endproc

.proc words_draw
    lda scene
    cmp #SCENE_PLAY
    beq play
    bcs over
    lda #6
    sta row
    ldx #8
    lda #SPR_LOGO
    jsr stamp
    write TXT_TAGLINE, CENTRED, 10
    write TXT_PRESS_START, CENTRED, 13
    write TXT_OTHER_LANGUAGE, CENTRED, 15
    rts
play:
    write TXT_SCORE, 2, SCORE_ROW
    rts
over:
    lda score
    sta cartwright_numbers
    lda best
    sta cartwright_numbers+2
    write TXT_GAME_OVER, CENTRED, 8
    write TXT_RESULT, CENTRED, 10
    write TXT_PRESS_START, CENTRED, 15
    rts
.endproc

;; Draws a sprite into the background, in its palette.
; In: A = SPR_*, X = its column, row, art_frame.
.proc stamp
    stx left
    jsr art_find
each_row:
    lda left
    sta column
    lda art_width
    sta cells_left
    jsr cell_seek
each_cell:
    lda art_tile
    sta PPUDATA
    inc art_tile
    lda art_slot
    jsr cell_colour
    inc column
    dec cells_left
    bne each_cell
    inc row
    dec art_height
    bne each_row
    rts
.endproc

;; Points the PPU at the cell in column and row.
.proc cell_seek
    lda row
    lsr
    lsr
    lsr
    ora #>NAMETABLE
    sta PPUADDR
    lda row
    .repeat 5
    asl
    .endrepeat
    ora column
    sta PPUADDR
    rts
.endproc

;; Gives a palette to the 16x16 pixels around the cell in column and row: https://www.nesdev.org/wiki/PPU_attribute_tables
; In: A = its slot.
.proc cell_colour
    and #3
    tay
    lda fills,y
    pha
    lda row
    and #2
    lsr
    tay
    lda column
    lsr
    lsr
    sta cell_x
    tya
    rol
    tay                         ; Which quarter of the byte.
    lda row
    and #%11100
    asl
    ora cell_x
    tax
    pla
    eor attributes,x
    and quarters,y
    eor attributes,x
    sta attributes,x
    rts

fills:    .byte $00, $55, $AA, $FF
quarters: .byte $03, $0C, $30, $C0
.endproc

;; In: A, Y = the low and high byte of TXT_*, X = its first row, text_column.
.proc text_draw
    stx text_row
    jmp cartwright_show_text
.endproc

;; The text player calls this for each cell.
.proc cartwright_put_glyph
    lda cartwright_line
    asl                         ; A blank row between lines.
    adc text_row
    cmp #30
    bcs done
    sta row
    lda text_column
    bpl :+
    lda #32
    sec
    sbc cartwright_line_length
    lsr
:   clc
    adc cartwright_column
    and #31
    sta column
    jsr cell_seek
    jsr cartwright_glyph_tile
    sta PPUDATA
    lda cartwright_colour
    beq done
    lda #ACCENT_SLOT
    jmp cell_colour
done:
    rts
.endproc

;; Writes the score's three digits. Call it in vblank.
.proc score_draw
    lda scene
    cmp #SCENE_PLAY
    bne done
    ppu_at SCORE_AT
    lda score
    ldx #2
digit:
    ldy #DIGITS - 1
    sec
:   iny
    sbc powers,x
    bcs :-
    adc powers,x
    sty PPUDATA
    dex
    bpl digit
done:
    rts

powers: .byte 1, 10, 100
.endproc
