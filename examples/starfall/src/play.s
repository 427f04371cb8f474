; The rules, and the figures that show them.

RABBIT_SPEED = 2                ; Pixels a frame.
FALL_SPEED   = 14               ; Sixteenths of a pixel a frame, at a score of 0.
DROP_FRAMES  = 100              ; Between two stars, at a score of 0.
HEARTS       = 3
STARS        = 5

RABBIT_Y     = 185
LEFT_EDGE    = 16
RIGHT_EDGE   = 224
REACH        = 14               ; How far from the bowl's middle a star still lands in it.
CATCH_Y      = RABBIT_Y - 10
GROUND_Y     = 200
BURST_FRAMES = 16

; The rabbit's animations, in the order of art/sprites.json.
STANDS     = 0
HOPS_LEFT  = 1
HOPS_RIGHT = 2
IS_SAD     = 3

.enum
    GONE
    FALLING
    CAUGHT
    MISSED
.endenum

.zeropage
rabbit_x:    .res 1
rabbit_pose: .res 1
hearts:      .res 1
drop_wait:   .res 1
fall:        .res 1             ; What is left over of a pixel.
fall_step:   .res 1
seed:        .res 1
star:        .res 1

.bss
star_state: .res STARS
star_x:     .res STARS
star_y:     .res STARS
star_age:   .res STARS

.code

.proc title_begin
    lda #SONG_LULLABY
    jsr cartwright_play_song
    lda #SCENE_TITLE
    ; Falls through.
.endproc

;; In: A = SCENE_*.
.proc scene_begin
    sta scene
    lda #120
    sta rabbit_x
    lda #STANDS
    sta rabbit_pose
    ; Falls through.
.endproc

.proc sky_clear
    lda #GONE
    ldx #STARS - 1
:   sta star_state,x
    dex
    bpl :-
    lda #$FF
    sta guest_text+1
    jmp screen_draw
.endproc

.proc scene_update
    lda scene
    cmp #SCENE_PLAY
    beq play_update
    lda pressed
    and #BUTTON_START
    bne start
    lda pressed
    and #BUTTON_SELECT
    bne language
    rts
language:
    ldx cartwright_language
    inx
    cpx #NUM_LANG
    bcc :+
    ldx #0
:   stx cartwright_language
    lda #SFX_BLIP
    jsr cartwright_play_effect
    jmp screen_draw
start:
    lda scene
    cmp #SCENE_OVER
    beq title_begin
    lda #0
    sta score
    lda #HEARTS
    sta hearts
    lda #30
    sta drop_wait
    lda clock
    sta seed
    lda #SFX_BLIP
    jsr cartwright_play_effect
    lda #SCENE_PLAY
    jmp scene_begin
.endproc

.proc play_update
    jsr rabbit_move
    jsr star_drop
    ; The stars fall faster as the score grows.
    lda score
    lsr
    clc
    adc #FALL_SPEED
    adc fall
    tay
    and #15
    sta fall
    tya
    .repeat 4
    lsr
    .endrepeat
    sta fall_step
    lda #STARS - 1
    sta star
:   ldx star
    jsr star_update
    dec star
    bpl :-
    lda hearts
    beq game_end
    rts
.endproc

.proc game_end
    lda score
    cmp best
    bcc :+
    sta best
:   lda #CARTWRIGHT_SILENCE
    jsr cartwright_play_song
    lda #SFX_GOODNIGHT
    jsr cartwright_play_effect
    lda #IS_SAD
    sta rabbit_pose
    lda #SCENE_OVER
    sta scene
    jmp sky_clear
.endproc

.proc rabbit_move
    ldy #STANDS
    lda held
    and #BUTTON_LEFT | BUTTON_RIGHT
    beq done
    cmp #BUTTON_RIGHT
    beq right
    ldy #HOPS_LEFT
    lda rabbit_x
    sec
    sbc #RABBIT_SPEED
    cmp #LEFT_EDGE
    bcs moved
    bcc done
right:
    ldy #HOPS_RIGHT
    lda rabbit_x
    clc
    adc #RABBIT_SPEED
    cmp #RIGHT_EDGE + 1
    bcs done
moved:
    sta rabbit_x
done:
    sty rabbit_pose
    rts
.endproc

;; Starts a star when it is time, if one is free.
.proc star_drop
    dec drop_wait
    bne done
    lda score
    cmp #64
    bcc :+
    lda #64
:   eor #$FF
    sec
    adc #DROP_FRAMES
    sta drop_wait
    ldx #STARS - 1
:   lda star_state,x
    beq free
    dex
    bpl :-
done:
    rts
free:
    sta star_y,x
    sta star_age,x
    lda #FALLING
    sta star_state,x
    ; Five times the seed plus 71 goes through all 256 values.
again:
    lda seed
    asl
    asl
    clc
    adc seed
    clc
    adc #71
    sta seed
    cmp #RIGHT_EDGE - LEFT_EDGE - 32
    bcs again
    adc #LEFT_EDGE + 16
    sta star_x,x
    rts
.endproc

;; In: X = the star.
.proc star_update
    inc star_age,x
    lda star_state,x
    beq done
    cmp #FALLING
    beq falling
    lda star_age,x
    cmp #BURST_FRAMES
    bcc done
    lda #GONE
    sta star_state,x
done:
    rts
falling:
    lda star_y,x
    clc
    adc fall_step
    sta star_y,x
    cmp #GROUND_Y
    bcs missed
    cmp #CATCH_Y
    bcc done
    cmp #CATCH_Y + 14
    bcs done
    lda star_x,x
    sec
    sbc rabbit_x
    clc
    adc #REACH
    cmp #2 * REACH + 1
    bcs done
    inc score
    bne :+
    dec score
:   lda #CAUGHT
    ldy #SFX_CATCH
    bpl ended
missed:
    lda hearts
    beq :+
    dec hearts
:   lda #MISSED
    ldy #SFX_MISS
ended:
    sta star_state,x
    lda #0
    sta star_age,x
    tya
    jmp cartwright_play_effect
.endproc

;; Fills OAM.
.proc figures_draw
    jsr art_clear
    lda clock
    sta art_time
    jsr guest_draw
    lda rabbit_x
    sta art_x
    lda #RABBIT_Y
    sta art_y
    lda #SPR_RABBIT
    ldy rabbit_pose
    jsr art_draw_animated
    lda scene
    cmp #SCENE_PLAY
    beq hearts_draw
    cmp #SCENE_TITLE
    bne done
    lda #120
    sta art_x
    lda #RABBIT_Y - 13
    sta art_y
    lda #SPR_STAR
    jmp art_draw_first
done:
    rts
.endproc

.proc hearts_draw
    lda hearts
    beq stars_draw
    sta star
:   lda star
    asl
    asl
    adc star
    asl
    eor #$FF
    adc #243
    sta art_x
    lda #15
    sta art_y
    lda #SPR_HEART
    jsr art_draw_first
    dec star
    bne :-
    ; Falls through.
.endproc

.proc stars_draw
    lda #STARS - 1
    sta star
each:
    ldx star
    ldy star_state,x
    beq next
    lda star_x,x
    sta art_x
    lda star_y,x
    sta art_y
    lda star_age,x
    sta art_time
    lda looks-FALLING,y
    jsr art_draw_first
next:
    dec star
    bpl each
    rts

looks: .byte SPR_STAR, SPR_SPARKLE, SPR_PUFF
.endproc
