; What monsters do with their turn: sleep, wake, chase, flee, or keep the peace.

HINTS_KEPT = 32
STEP_TRIES = 5

.zeropage
goal_x:        .res 1
goal_y:        .res 1
span_x:        .res 1           ; How many cells away the goal is.
span_y:        .res 1
monster_swims: .res 1           ; Of the one that is moving.

.bss
hinted_kinds: .res HINTS_KEPT   ; A ring.
hinted_next:  .res 1
holds_bytes IDS_MONSTER, hinted_kinds, HINTS_KEPT, 1

.segment RULES_CODE

;; Gives the next few monsters their turns. A blow ends the frame's work.
.proc monsters_think
    lda #MONSTERS_A_FRAME
    sta turn_budget
next:
    dec turn_cursor
    ldx turn_cursor
    jsr monster_take_turn
    lda turn_pause
    bne done
    lda turn_cursor
    beq done
    lda turn_budget
    bne next
done:
    lda #MONSTERS_A_FRAME - 1
    cmp turn_budget
    beq :+
    rol frame_is_heavy
:   rts
.endproc

;; Finds a monster's record.
; In: X = monster.  Out: resource; carry set if it is gone.  Keeps: X, scratch.
.proc monster_find_record
    lda monster_kind,x
    ldy #TABLE_MONSTERS
    jmp resource_find_byte
.endproc

;; Asks whether a monster means the hero no harm.
; In: X = monster.  Out: resource; carry set if it is hostile.  Keeps: X, scratch.
.proc monster_check_peaceful
    jsr monster_find_record
    ; Falls through.
.endproc

;; As monster_check_peaceful, with its record found.
.proc monster_check_mood
    lda monster_flags,x
    and #MONSTER_ANGRY | MONSTER_KEEPER
    cmp #MONSTER_ANGRY
    bcs done
    ldy #MONSTER_FIELD_PEACEFUL
    ora (resource),y
    bne done
    sec
done:
    rts
.endproc

;; In: X = monster.
.proc monster_take_turn
    lda turn_has_extra
    beq first
    dec turn_has_extra
    dec turn_budget
    jsr monster_find_record
    jcc monster_act
done:
    rts

first:
    lda monster_kind,x
    cmp #NO_BYTE_ID
    beq done
    jsr sight_check_monster
    bcs unseen
    dec turn_budget
    jsr monster_find_record
    bcs done
    lda monster_flags,x
    and #MONSTER_MET
    ora place_has_spoken
    bne :+
    jsr monster_give_hint
:   lda monster_flags,x
    .assert MONSTER_AWAKE = 1, error
    lsr
    bcs awake
    ldy #MONSTER_FIELD_WAKES
    lda (resource),y
    beq done
    jsr roll
    bne done
    inc monster_flags,x
    rts
unseen:
    lda monster_flags,x
    lsr
    bcc done
    dec turn_budget
    jsr monster_find_record
    bcs done

awake:
    lda monster_wounds,x
    beq fear
    lda mending_clock
    beq mend
    ldy #MONSTER_FIELD_REGENERATES
    lda (resource),y
    beq fear
mend:
    dec monster_wounds,x
fear:
    lda monster_fear,x
    beq :+
    dec monster_fear,x

    ; It loses its turn if its speed is under a d6, and gets a second if its speed less 12 is over a d12.
:   ldy #MONSTER_FIELD_SPEED
    lda (resource),y
    cmp #12 + 2
    bcs fast
    cmp #6
    bcs monster_act
    lda #6
    jsr roll
    cmp (resource),y
    beq monster_act
    bcc monster_act
    rts
fast:
    lda #12
    jsr roll
    clc
    adc #12
    cmp (resource),y
    bcs monster_act
    jsr monster_act
    lda hero_fate
    bne over
    ldx turn_cursor
    lda turn_pause
    beq :+
    inc turn_has_extra
    inc turn_cursor
over:
    rts
:   jsr monster_find_record
    bcs over
    ; Falls through.
.endproc

;; Lets a monster take one step, or strike one blow.
; In: X = monster, resource = its record.
.proc monster_act
    ldy #MONSTER_FIELD_SWIMS
    lda (resource),y
    sta monster_swims
    cpx pet_index
    jeq pet_act
    jsr monster_check_mood
    bcs hostile
    lda monster_flags,x
    and #MONSTER_KEEPER
    beq done
    stx scratch
    jsr keeper_find
    cpx scratch
    bne done
    copy_word goal_x, keeper_goal_x
    jsr monster_aim
    bpl monster_step
done:
    rts

hostile:
    copy_word goal_x, hero_x
    jsr monster_aim
    bmi done
    ldy monster_fear,x
    bne flee
    ldy span_x
    cpy #2
    bcs monster_step
    ldy span_y
    cpy #2
    bcs monster_step
    ldy hero_is_warded
    jeq monster_attack_hero

    lda #7
    jsr roll
    beq :+
    lda #10
    bne :++
:   lda #100
:   jsr roll
    sta monster_fear,x
    inc monster_fear,x
    lda monster_kind,x
    jsr message_name_monster
    say TEXT_ROLE_MSG_MONSTER_FLEES
    jsr monster_aim
flee:
    eor #NUM_FACING / 2
    ; Falls through.
.endproc

;; Steps one way, or as nearly that way as the cells allow.
; In: X = monster, A = facing, span_x, span_y, monster_swims.
.proc monster_step
    wanted  = scratch
    veer    = scratch+1         ; 0 or $FF: which side to try first.
    tried   = scratch+2
    facing  = scratch+3
    in_door = scratch+4
    sta wanted
    ; From a diagonal, it veers along the axis on which it has further to go.
    lsr
    bcc straight
    ldy span_x
    cpy span_y
    adc #1
    jmp :+
straight:
    txa
:   lsr
    lda #0
    sta tried
    sbc #0
    eor #$FF
    sta veer
    jsr monster_point
    jsr terrain_read
    eor #TERRAIN_DOOR
    sta in_door                 ; 0 if so.
    ldy #0
try:
    lda turns,y
    eor veer
    sec
    sbc veer
    clc
    adc wanted
    and #NUM_FACING - 1
    sta facing
    tay
    lda monster_y,x
    clc
    adc facing_dy,y
    sta cell_y
    lda monster_x,x
    clc
    adc facing_dx,y
    sta cell_x
    jsr terrain_read
    bit cell_bits
    bmi next
    bvs next
    ldy monster_swims
    bne swimmer
    cmp #TERRAIN_DOOR
    .assert TERRAIN_DOOR = FIRST_WALKABLE_TERRAIN, error
    bcc next
    beq by_door
    lda in_door
    bne go
by_door:
    lda facing
    lsr
    bcs next
go:
    ldy facing
    bpl monster_move
swimmer:
    cmp #TERRAIN_POOL
    beq go
next:
    inc tried
    ldy tried
    cpy #STEP_TRIES
    bne try
    rts

turns: .lobytes 0, 1, -1, 2, -2
.assert * - turns = STEP_TRIES, error
.endproc

;; Moves a monster to the next cell, and leaves its picture behind to glide after it.
; In: X = monster, Y = facing.  Keeps: X.
.proc monster_move
    facing = scratch+3
    sty facing
    jsr monster_point
    lda #CELL_OCCUPIED
    jsr cell_clear
    ldy facing
    jsr pet_face
    lda monster_slip_x,x
    jsr catch_up
    sbc pixels_x,y
    sta monster_slip_x,x
    lda monster_slip_y,x
    jsr catch_up
    sbc pixels_y,y
    sta monster_slip_y,x
    lda cell_x
    clc
    adc facing_dx,y
    sta cell_x
    sta monster_x,x
    lda cell_y
    clc
    adc facing_dy,y
    sta cell_y
    sta monster_y,x
    lda #CELL_OCCUPIED
    jmp cell_set

; A picture that has fallen more than two cells behind skips ahead.
catch_up:
    cmp #2 * CELL_SIZE + 1
    bcc :+
    cmp #<(-2 * CELL_SIZE)
    bcs :+
    lda #0
:   sec
    rts

pixels_x: .lobytes   0,  16, 16, 16,  0, -16, -16, -16
pixels_y: .lobytes -16, -16,  0, 16, 16,  16,   0, -16
.endproc

;; Finds which way the goal lies from a monster, and how far.
; In: X = monster, goal_x, goal_y.  Out: A = facing or NO_FACING, with flags; span_x, span_y.  Keeps: X, scratch.
.proc monster_aim
    ldy #4
    lda goal_x
    sec
    sbc monster_x,x
    beq :++
    bcs :+
    eor #$FF
    adc #1
    ldy #2
:   iny
:   sta span_x
    lda goal_y
    sec
    sbc monster_y,x
    beq level
    bcs below
    eor #$FF
    adc #1
    sta span_y
    lda facings-3,y
    rts
below:
    sta span_y
    lda facings+3,y
    rts
level:
    sta span_y
    lda facings,y
    rts

facings:
    .byte FACING_UP_LEFT,   FACING_UP,   FACING_UP_RIGHT
    .byte FACING_LEFT,      NO_FACING,   FACING_RIGHT
    .byte FACING_DOWN_LEFT, FACING_DOWN, FACING_DOWN_RIGHT
.endproc

;; Gives a monster's hint, if it has one and is the first of its kind to be seen.
; In: X = monster, resource = its record.  Keeps: both.
.proc monster_give_hint
    lda monster_flags,x
    ora #MONSTER_MET
    sta monster_flags,x
    ldy #MONSTER_FIELD_HINT + 1
    lda (resource),y
    bmi done
    lda monster_kind,x
    ldy #HINTS_KEPT - 1
:   cmp hinted_kinds,y
    beq done
    dey
    bpl :-
    pha
    lda hinted_next
    and #HINTS_KEPT - 1
    tay
    pla
    sta hinted_kinds,y
    inc hinted_next
    inc place_has_spoken
    jsr message_name_monster
    jsr monster_find_record
    ldy #MONSTER_FIELD_HINT
    jsr resource_read_id
    jsr message_show_any
    jmp monster_find_record
done:
    rts
.endproc
