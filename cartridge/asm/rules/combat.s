; Blows: the hero's, the monsters' and the pet's.

BARE_HANDS_SIDES = 2
REMAINS_ODDS     = 3
LUNGE_PIXELS     = 8

.segment RULES_CODE

;; Strikes at a monster, the way that the hero faces.
; In: X = monster.
.proc hero_attack
    target = scratch+8
    bonus  = scratch+9          ; To damage, signed.
    stx target
    inc frame_is_heavy
    jsr hero_spend_turn
    lda #BLOW_FRAMES
    sta turn_pause
    jsr figures_lunge_hero
    jsr body_burn
    ldx target
    lda monster_kind,x
    jsr message_name_monster
    jsr hero_work_out_score
    sty bonus
    ldx target
    jsr monster_check_peaceful
    php
    lda monster_flags,x
    ora #MONSTER_AWAKE
    bcs :+
    ora #MONSTER_ANGRY
:   sta monster_flags,x
    jsr score_try
    bcs miss

    jsr hero_roll_damage
    clc
    adc bonus
    bit bonus
    bmi weaker
    bcc :+
    lda #$FF
    bne :+
weaker:
    bcc least
:   cmp #0
    bne :+
least:
    lda #1
:   jsr monster_wound
    bcs kill
    ldy #TEXT_ROLE_MSG_HIT
    lda #CUE_ROLE_HIT
    bne tell
miss:
    ldy #TEXT_ROLE_MSG_MISS
    lda #CUE_ROLE_MISS
tell:
    sty bonus
    jsr sound_cue
    lda bonus
    jsr message_show_role
    plp
    bcs :+
    say TEXT_ROLE_MSG_MONSTER_ANGRY
:   rts

kill:
    plp
    say TEXT_ROLE_MSG_KILL
    lda #CUE_ROLE_KILL
    jsr rules_cue
    jsr hero_learn_from
    jsr monster_die
    jmp hero_advance
.endproc

;; Works out what the hero's d20 must fall under.
; In: X = monster.  Out: score; Y = what strength adds to the damage, signed.
.proc hero_work_out_score
    jsr monster_find_record
    ldy #MONSTER_FIELD_AC
    lda (resource),y
    sta score
    lda hero_level
    jsr score_add
    lda monster_flags,x
    and #MONSTER_AWAKE
    bne :+
    lda #2
    jsr score_add
:   lda monster_fear,x
    beq :+
    lda #2
    jsr score_add
:   lda hero_held
    beq :+
    lda #<-3
    jsr score_add
:   jsr hero_find_weapon
    bcs burden
    ldy #ITEM_FIELD_AIM
    lda (resource),y
    jsr score_add
    lda hero_weapon_bonus
    jsr score_add

    ; One for each whole 20 by which the load is under or over the capacity less 40.
burden:
    jsr hero_capacity
    sta dice_sum
    lda hero_load
    clc
    adc #SPARE_FOR_GAP
    bcc :+
    lda #$FF
:   ldx #<-1
    sec
    sbc dice_sum
    bcs :+
    ldx #1
:   jsr magnitude
twenty:
    sec
    sbc #20
    bcc strength
    tay
    txa
    jsr score_add
    tya
    jmp twenty

strength:
    jsr hero_might
    ldx #STRENGTH_BANDS
:   dex
    cmp least,x
    bcc :-
    lda to_hit,x
    ldy to_damage,x
    jmp score_add

least:     .byte      0,  4,  6, 8, 16, 17, 18, 19, 69, 94, 109, 118
STRENGTH_BANDS = * - least
to_hit:    .lobytes  -3, -2, -1, 0,  0,  1,  1,  1,  2,  2,   2,   3
to_damage: .lobytes  -1, -1,  0, 0,  1,  1,  2,  3,  3,  4,   5,   6
.endproc

;; Finds the record of the weapon in hand.
; Out: resource; carry set if there is none.  Keeps: X.
.proc hero_find_weapon
    lda hero_weapon
    ldy #TABLE_ITEMS
    jmp resource_find_byte
.endproc

;; Rolls the damage of what is in the hero's hand, enchantment included.
; In: X = monster.  Out: A.  Keeps: X.
.proc hero_roll_damage
    dice = scratch
    jsr monster_find_record
    ldy #MONSTER_FIELD_LARGE
    lda (resource),y
    sta dice
    jsr hero_find_weapon
    bcs bare
    ldy #ITEM_FIELD_THROWN
    lda (resource),y
    bne bare
    ldy #ITEM_FIELD_DAMAGE_LARGE
    lda dice
    beq small
    lda (resource),y
    bne armed
small:
    ldy #ITEM_FIELD_DAMAGE
    lda (resource),y
    beq bare
armed:
    jsr roll_dice
    ldy #0
    sty score
    jsr score_raise
    lda hero_weapon_bonus
    jsr score_add
    bpl :+
    tya
:   rts
bare:
    lda #BARE_HANDS_SIDES
    jmp roll
.endproc

;; Gives the hero a monster's experience.
; In: X = monster.  Keeps: X.
.proc hero_learn_from
    level = scratch
    left  = scratch+1
    jsr monster_find_record
    ldy #MONSTER_FIELD_BONUS_EXPERIENCE
    jsr resource_read_id
    tay
    lda lookup_id
    jsr hero_learn
    ldy #MONSTER_FIELD_AC
    lda #2
    sec
    sbc (resource),y
    bmi :+
    clc
    adc #7 - 2
    asl
    ldy #0
    jsr hero_learn
:   ldy #MONSTER_FIELD_LEVEL
    lda (resource),y
    sta level
    sta left
    ldy #0
    cmp #6 + 1
    lda #1
    bcc :+
    lda #1 + 50
:   jsr hero_learn
    lda level
    beq done
:   lda level
    jsr hero_learn
    dec left
    bne :-
done:
    rts
.endproc

;; Wounds a monster, and shows the hit mark if the hero can see it.
; In: X = monster, A = damage.  Out: carry set if that is the end of it.  Keeps: X.
.proc monster_wound
    clc
    adc monster_wounds,x
    bcc :+
    lda #$FF
:   sta monster_wounds,x
    jsr sight_check_monster
    bcs :+
    jsr monster_point
    jsr mark_show
:   jsr monster_find_record
    ldy #MONSTER_FIELD_HP
    lda (resource),y
    bne known
    lda monster_life,x
    bne known
    sta dice_sum
    ldy #MONSTER_FIELD_LEVEL
    lda (resource),y
    tay
    bne levels
    lda #4
    jsr dice_add
    jmp rolled
levels:
    lda #8
    jsr dice_add
    bcs rolled
    dey
    bne levels
rolled:
    lda dice_sum
    sta monster_life,x
known:
    sta dice_sum
    lda monster_wounds,x
    cmp dice_sum
    rts
.endproc

;; Takes a dead monster away. It may leave its remains.
; In: X = monster.
.proc monster_die
    jsr monster_find_record
    jsr monster_remove
    cpx pet_index
    bne :+
    inc pet_is_lost
:   ldy #MONSTER_FIELD_REMAINS
    lda (resource),y
    tax
    cmp #NO_BYTE_ID
    beq done
    lda #REMAINS_ODDS
    jsr roll
    bne done
    jsr terrain_read
    cmp #TERRAIN_POOL
    beq done
    txa
    ldy #OBJECT_PERISHES
    jmp object_add
done:
    rts
.endproc

;; Takes a monster off the floor.
; In: X = monster.  Out: cell_x, cell_y = where it stood.  Keeps: X, scratch, resource.
.proc monster_remove
    lda #NO_BYTE_ID
    sta monster_kind,x
    jsr monster_point
    lda #CELL_OCCUPIED
    jmp cell_clear
.endproc

;; Throws a monster's picture at a neighbour, and gives the blow time to be seen.
; In: X = monster, Y = facing.  Keeps: X, resource.
.proc monster_lunge
    jsr pet_face
    lda lunge_x,y
    sta monster_slip_x,x
    lda lunge_y,y
    sta monster_slip_y,x
    lda #BLOW_FRAMES
    sta turn_pause
    rts
.endproc

.rodata
.define L LUNGE_PIXELS
lunge_x: .lobytes  0,  L, L, L, 0, -L, -L, -L
lunge_y: .lobytes -L, -L, 0, L, L,  L,  0, -L
.undefine L
.segment RULES_CODE

;; Strikes at the hero, if the monster has an attack.
; In: X = monster, A = facing, resource = its record.
.proc monster_attack_hero
    shield = scratch+8          ; What armor better than 0 takes off the damage.
    sta shield
    ldy #MONSTER_FIELD_ATTACK
    lda (resource),y
    bne :+
    rts
:   ldy shield
    jsr monster_lunge
    lda #0
    sta shield
    lda hero_armor
    bpl :+
    eor #$FF
    sta shield
    inc shield
    lda shield
    jsr roll
    eor #$FF
    clc
    adc #2
:   sta score
    ldy #MONSTER_FIELD_LEVEL
    lda (resource),y
    jsr score_raise
    lda hero_helpless
    beq :+
    lda #4
    jsr score_add
:   jsr score_try
    bcs miss
    ldy #MONSTER_FIELD_ATTACK
    jsr roll_dice
    sec
    sbc shield
    beq least
    bcs :+
least:
    lda #1
:   sta shield
    lda monster_kind,x
    jsr message_name_monster
    say TEXT_ROLE_MSG_MONSTER_HITS
    lda shield
    jmp hero_take_blow
miss:
    lda monster_kind,x
    jsr message_name_monster
    say TEXT_ROLE_MSG_MONSTER_MISSES
    lda #CUE_ROLE_DODGE
    jmp sound_cue
.endproc

;; Sets the pet on a monster. One that is hit and lives strikes back three times in four.
; In: X = monster.
.proc pet_attack
    foe = scratch+10
    stx foe
    txa
    ldx pet_index
    jsr monster_attack_monster
    bcs done
    lda #4
    jsr roll
    beq done
    ldx foe
    lda pet_index
    jmp monster_attack_monster
done:
    rts
.endproc

;; Has one monster strike at its neighbour.
; In: X = the attacker, A = the target.  Out: carry clear if the target is hit and lives.
.proc monster_attack_monster
    target = scratch+8
    sta target
    txa
    pha
    ldx target
    lda monster_x,x
    sta goal_x
    lda monster_y,x
    sta goal_y
    jsr monster_find_record
    ldy #MONSTER_FIELD_AC
    lda (resource),y
    sta score
    pla
    tax
    jsr monster_find_record
    ldy #MONSTER_FIELD_ATTACK
    lda (resource),y
    beq done
    jsr monster_aim
    tay
    jsr monster_lunge
    lda #1                      ; The hero's step does not wait for the pet's fight.
    sta turn_pause
    ldy #MONSTER_FIELD_LEVEL
    lda (resource),y
    jsr score_raise
    jsr score_try
    bcc hit
    lda #CUE_ROLE_DODGED
    jsr sound_cue
done:
    sec
    rts
hit:
    ldy #MONSTER_FIELD_ATTACK
    jsr roll_dice
    ldx target
    jsr monster_wound
    bcs kill
    lda #CUE_ROLE_HIT
    jsr sound_cue
    clc
    rts
kill:
    lda monster_kind,x
    jsr message_name_monster
    lda #TEXT_ROLE_MSG_MONSTER_KILLS
    cpx pet_index
    bne :+
    lda #TEXT_ROLE_MSG_PET_DIES
:   jsr message_show_role
    lda #CUE_ROLE_KILL
    jsr rules_cue
    jsr monster_die
    sec
    rts
.endproc
