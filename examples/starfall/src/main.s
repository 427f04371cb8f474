; Starfall: a rabbit catches falling stars. This file has the start, the NMI and the main loop.
;
; Arguments go in A, X and Y, and a routine keeps a register only where it says so.

.include "nes.inc"
.include "cartwright.inc"
.include "sprites.inc"
.include "text.inc"
.include "sfx.inc"
.include "music.inc"

.segment "HEADER"
.byte "NES", $1A, 1, 1          ; One bank of PRG-ROM, and one of CHR-ROM.

.segment "VECTORS"
.addr nmi, reset, reset

SCENE_TITLE = 0
SCENE_PLAY  = 1
SCENE_OVER  = 2

.zeropage
scene:          .res 1
score:          .res 1
best:           .res 1
clock:          .res 1          ; Counts frames of logic, not NMIs, so that a command from the link does not move it.
held:           .res 1
pressed:        .res 1
frame_is_ready: .res 1

.include "art.s"
.include "screen.s"
.include "play.s"
.include "link.s"

.code

.proc reset
    sei
    ldx #$FF
    txs
    inx
    stx PPUCTRL
    stx PPUMASK
    stx DMCFREQ
    lda #$40
    sta APUFRAME
    ; The PPU needs two frames to warm up: https://www.nesdev.org/wiki/Init_code
    bit PPUSTATUS
:   bit PPUSTATUS
    bpl :-
    txa
:   sta $00,x
    sta $0300,x
    inx
    bne :-
    jsr cartwright_init
    jsr link_init
:   bit PPUSTATUS
    bpl :-
    lda #NMI_AND_TABLES
    sta PPUCTRL
    jsr title_begin
    ; Falls through.
.endproc

.proc main
    jsr figures_draw
    jsr cartwright_rest
    inc frame_is_ready
:   lda frame_is_ready
    bne :-
    jsr cartwright_wake
    beq logic
    jsr link_serve
    jmp main
logic:
    inc clock
    jsr pad_read
    jsr scene_update
    jmp main
.endproc

.proc nmi
    pha
    txa
    pha
    tya
    pha
    lda frame_is_ready
    beq sound
    lda #0
    sta OAMADDR
    lda #>oam
    sta OAMDMA
    jsr score_draw
    lda #NMI_AND_TABLES
    sta PPUCTRL
    lda #0
    sta PPUSCROLL
    sta PPUSCROLL
    sta frame_is_ready
    lda #SHOW_EVERYTHING
    sta PPUMASK
sound:
    jsr cartwright_sound_update
    pla
    tay
    pla
    tax
    pla
    rti
.endproc

;; Out: held, and pressed for the buttons that are new.
.proc pad_read
    ldy held
    lda #1
    sta JOYPAD
    sta held                    ; This bit falls out after the eighth button.
    lsr
    sta JOYPAD
:   lda JOYPAD
    lsr
    rol held
    bcc :-
    tya
    eor #$FF
    and held
    sta pressed
    rts
.endproc
