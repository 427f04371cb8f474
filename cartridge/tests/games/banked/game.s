; Shows one sprite and one text from CHR-RAM, and counts frames in a routine of its own switched bank. A beeps.

.include "cartwright.inc"
.include "directory.inc"
.include "sprites.inc"
.include "text.inc"
.include "sfx.inc"

PPUCTRL   = $2000
PPUMASK   = $2001
PPUSTATUS = $2002
PPUSCROLL = $2005
PPUADDR   = $2006
PPUDATA   = $2007
JOYPAD    = $4016

LOGIC_BANK = 0
ROCK_TILE  = 1
ROCK_AT    = $2000 + 32 * 4 + 4
TEXT_AT    = $2000 + 32 * 8     ; Each line starts a row.

.segment "HEADER"
.byte "NES", $1A, 8, 0, $20

.segment "VECTORS"
.addr nmi, reset, reset

.segment "POINTERS": zeropage
score:     .res 1               ; Frames of logic.
bank:      .res 1
is_ready:  .res 1
text:      .res 2
next_tile: .res 1
ink:       .res 1

.macro ppu_at address
    lda #>(address)
    sta PPUADDR
    lda #<(address)
    sta PPUADDR
.endmacro

.macro set_word target, value
    lda #<(value)
    sta target
    lda #>(value)
    sta target+1
.endmacro

.segment "PRG0"

;; Waits for the NMI here, so that it would crash if the sound player left its own bank mapped.
.proc wait
    jsr cartwright_rest
    inc is_ready
:   lda is_ready
    bne :-
    rts
.endproc

.proc logic
    inc score
    lda #1
    sta JOYPAD
    lsr
    sta JOYPAD
    lda JOYPAD
    lsr
    bcc :+
    lda #<CUE_BUTTON
    ldy #>CUE_BUTTON
    jmp cartwright_play_cue
:   rts
.endproc

.segment "FIXED"

.proc reset
    sei
    ldx #$FF
    txs
    inx
    stx PPUCTRL
    stx PPUMASK
    stx score
    stx is_ready
    bit PPUSTATUS
:   bit PPUSTATUS
    bpl :-
:   bit PPUSTATUS
    bpl :-
    jsr cartwright_init
    set_word text, TXT_HELLO
    set_word cartwright_names, TXT_MON_OWL
    set_word cartwright_names+4, TXT_OBJ_ACORN
    set_word cartwright_numbers, 1234
    lda #$80
    sta PPUCTRL
redraw:
    jsr draw
frame:
    lda #LOGIC_BANK
    jsr cartwright_map_bank
    jsr wait
    jsr cartwright_wake
    bne serve
    jsr logic
    jmp frame
serve:
    cmp #CARTWRIGHT_RELOAD
    beq redraw
    cmp #CARTWRIGHT_LANGUAGE
    beq redraw
    cmp #CARTWRIGHT_SHOW_TEXT
    bne frame
    lda cartwright_arguments
    sta text
    lda cartwright_arguments+1
    sta text+1
    jmp redraw
.endproc

.proc nmi
    pha
    txa
    pha
    tya
    pha
    lda is_ready
    beq :+
    lda #$80
    sta PPUCTRL
    lda #%00001010
    sta PPUMASK
    lda #0
    sta PPUSCROLL
    sta PPUSCROLL
    sta is_ready
:   lda bank
    pha
    jsr cartwright_sound_update
    pla
    jsr cartwright_map_bank
    pla
    tay
    pla
    tax
    pla
    rti
.endproc

;; The write must agree with the ROM: https://www.nesdev.org/wiki/Bus_conflict
.proc cartwright_map_bank
    sta bank
    tay
    sta banks,y
    rts

banks: .byte 0, 1, 2, 3, 4, 5, 6
.endproc

;; Fills the palette, CHR-RAM and the nametable, with rendering off.
.proc draw
    lda #0
    sta PPUMASK
    ppu_at $2000
    tax
:   .repeat 4
    sta PPUDATA
    .endrepeat
    inx
    bne :-

    set_word cartwright_id, PAL_MAIN
    lda #TABLE_PALETTES
    jsr cartwright_find
    ppu_at $3F00
    ldx #4
    jsr upload

    ; The first frame of the first animation.
    set_word cartwright_id, SPR_ROCK
    lda #TABLE_SPRITES
    jsr cartwright_find
    ldy #13
    lda (cartwright_pointer),y
    tay
    iny
    lda (cartwright_pointer),y
    sta cartwright_id
    iny
    lda (cartwright_pointer),y
    sta cartwright_id+1
    lda #TABLE_PICTURES
    jsr cartwright_find
    ppu_at 0
    ldx #16 * ROCK_TILE
:   sta PPUDATA
    dex
    bne :-
    ldx #16
    jsr upload
    ppu_at ROCK_AT
    ldx #ROCK_TILE
    stx PPUDATA
    inx
    stx next_tile

    lda text
    ldy text+1
    jmp cartwright_show_text
.endproc

;; In: X = how many bytes of cartwright_pointer, Y = 0.
.proc upload
:   lda (cartwright_pointer),y
    sta PPUDATA
    iny
    dex
    bne :-
    rts
.endproc

;; Gives each cell a tile of its own: colour 3 for plain text, and 1 for any other.
.proc cartwright_put_glyph
    jsr cartwright_glyph_rows
    lda next_tile
    .repeat 4
    lsr
    .endrepeat
    sta PPUADDR
    lda next_tile
    .repeat 4
    asl
    .endrepeat
    sta PPUADDR
    ldx #8
    jsr upload
    lda cartwright_colour
    cmp #CARTWRIGHT_PLAIN + 1
    lda #$FF
    adc #0
    sta ink
    ldy #0
:   lda (cartwright_pointer),y
    and ink
    sta PPUDATA
    iny
    cpy #8
    bne :-

    lda #>TEXT_AT
    sta PPUADDR
    lda cartwright_line
    .repeat 5
    asl
    .endrepeat
    ora cartwright_column
    sta PPUADDR
    lda next_tile
    sta PPUDATA
    inc next_tile
    rts
.endproc
