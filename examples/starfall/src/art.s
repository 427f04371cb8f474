; Finds frames in Cartwright's list of sprites, and draws them into OAM.

RECORD_SIZE       = 0           ; Width and height, in tiles.
RECORD_PALETTE    = 2
RECORD_COUNT      = 3
RECORD_ANIMATIONS = 13

ANIMATED = $FF

.zeropage
art_x:         .res 1
art_y:         .res 1
art_animation: .res 1
art_frame:     .res 1           ; Or ANIMATED, to go by art_time.
art_time:      .res 1
; What art_find gives.
art_tile:      .res 1           ; The others follow it in reading order, since the tables are packed.
art_width:     .res 1
art_height:    .res 1
art_flip:      .res 1
art_slot:      .res 1           ; Its palette's place in palette_slots, or negative.

record:        .res 2
frames_left:   .res 1
cells_left:    .res 1
cell_x:        .res 1
cell_step:     .res 1
oam_next:      .res 1

.segment "OAM"
oam: .res 256

.rodata
palette_colours: .incbin "palettes.bin"
sprite_records:  .incbin "sprites.bin"
; Four for the background, then four for the sprites.
palette_slots:   .byte PAL_SKY, PAL_MOON, PAL_HILLS, PAL_MEADOW, PAL_RABBIT, PAL_STAR, PAL_HEART, PAL_FROST

.code

;; Looks a frame up.
; In: A = SPR_*, art_animation, art_frame, art_time.  Out: art_tile to art_slot.
.proc art_find
    asl
    tax
    lda sprite_records,x
    clc
    adc #<sprite_records
    sta record
    lda sprite_records+1,x
    adc #>sprite_records
    sta record+1

    ldy #RECORD_SIZE
    lda (record),y
    sta art_width
    iny
    lda (record),y
    sta art_height
    ldy #RECORD_PALETTE
    lda (record),y
    ldx #7
:   cmp palette_slots,x
    beq :+
    dex
    bpl :-
:   stx art_slot

    ldy #RECORD_COUNT
    lda art_animation
    cmp (record),y
    bcc :+
    lda #0
    clc
:   asl
    adc #RECORD_ANIMATIONS
    tay
    lda (record),y
    adc record
    tax
    iny
    lda (record),y
    adc record+1
    sta record+1
    stx record

    ; An animation is a count, then for each frame a tile (word) and a duration.
    lda art_time
    ldx art_frame
again:
    pha
    ldy #0
    lda (record),y
    sta frames_left
    pla
frame:
    iny
    iny
    iny
    cpx #ANIMATED
    beq timed
    dex
    cpx #ANIMATED
    beq found
    bne next
timed:
    sbc (record),y
    bcc found
next:
    dec frames_left
    bne frame
    beq again
found:
    dey
    lda (record),y
    lsr                         ; Bit 15 means mirrored.
    and #FLIPPED
    sta art_flip
    dey
    lda (record),y
    sta art_tile
    rts
.endproc

;; Draws a sprite's first animation.
; In: A = SPR_*, art_x, art_y, art_time.
.proc art_draw_first
    ldy #0
    ; Falls through.
.endproc

;; Draws one of a sprite's animations.
; In: A = SPR_*, Y = the animation, art_x, art_y, art_time.
.proc art_draw_animated
    sty art_animation
    ldy #ANIMATED
    sty art_frame
    ; Falls through.
.endproc

;; Draws a sprite, unless it has none of the sprites' palettes. What does not fit in OAM is left out.
; In: as art_find, and art_x, art_y.  Clobbers: art_y.
.proc art_draw
    jsr art_find
    lda art_slot
    sec
    sbc #4
    bmi done
    ora art_flip
    sta art_slot
    ldx oam_next
row:
    ldy #8
    lda art_flip
    beq :+
    ldy #<-8
    lda art_width
    asl
    asl
    asl
    adc #<-8
:   clc
    adc art_x
    sta cell_x
    sty cell_step
    lda art_width
    sta cells_left
cell:
    cpx #256 - 4
    beq full
    lda art_y
    sta oam,x
    lda art_tile
    sta oam+1,x
    lda art_slot
    sta oam+2,x
    lda cell_x
    sta oam+3,x
    clc
    adc cell_step
    sta cell_x
    inx
    inx
    inx
    inx
    inc art_tile
    dec cells_left
    bne cell
    lda art_y
    clc
    adc #8
    sta art_y
    dec art_height
    bne row
full:
    stx oam_next
done:
    rts
.endproc

;; Hides every sprite.
.proc art_clear
    ldx #0
    stx oam_next
    lda #$FF
:   sta oam,x
    inx
    inx
    inx
    inx
    bne :-
    rts
.endproc
