; Where the hero is put down: a new game, stairs, and the nearest cell that is free. What those places have to say.

START_NUTRITION = 900

; What a free cell is wanted for.
FOOTING_WALKER  = 0
FOOTING_SWIMMER = 1
FOOTING_OBJECT  = 2

.bss
hero_is_warded:   .res 1        ; Stands on the word that monsters fear.
place_has_spoken: .res 1        ; Set in a turn in which a place's text or a hint has been given.
footing_purpose:  .res 1
class_numbers:    .res CLASS_BYTES  ; As last taken, so that a reload can tell which have been edited.

.segment RULES_CODE
gate hero_start
gate hero_take_class
gate hero_reload_class
gate hero_change_floor
gate hero_jump
gate hero_reload_floor
gate hero_reload_things

;; Makes a new hero, on the first floor. The caller draws the screen.
.proc hero_start
    lda #0
    ldx #HERO_RECORD_BYTES - 1
:   sta hero_record,x
    dex
    bpl :-
    sta floor_index
    sta pad_b_is_armed
    sta pet_life
    sta pet_wounds
    stx hero_weapon
    txa
    ldx #HINTS_KEPT - 1
:   sta hinted_kinds,x
    dex
    bpl :-
    lda #MENDING_TURNS - 1
    sta mending_clock
    lda #1
    sta hero_level
    store_word hero_nutrition, START_NUTRITION
    jsr hero_take_class
    jsr far_things_start
    jsr far_memory_forget
    ldx #FLOOR_ARRIVAL_ABOVE
    jmp hero_enter_floor
.endproc

;; Takes the numbers that hero_class starts with.
.proc hero_take_class
    jsr class_read_numbers
    ldy #CLASS_BYTES - 1
:   lda class_numbers,y
    sta hero_hp_max,y
    dey
    bpl :-
    sta hero_hp
    rts
.endproc

;; Takes those of the class's numbers that have been edited. Wounds and what levels gave are kept, and so is death.
.proc hero_reload_class
    old      = scratch+8
    STRENGTH = hero_strength - hero_hp_max
    GOLD     = hero_gold - hero_hp_max
    ldy #CLASS_BYTES - 1
:   lda class_numbers,y
    sta old,y
    dey
    bpl :-
    jsr class_read_numbers
    lda hero_hp
    beq done
    lda class_numbers+STRENGTH
    cmp old+STRENGTH
    beq :+
    sta hero_strength
:   lda class_numbers+GOLD
    ldy class_numbers+GOLD+1
    cmp old+GOLD
    bne gold
    cpy old+GOLD+1
    beq hit_points
gold:
    sta hero_gold
    sty hero_gold+1
hit_points:
    lda hero_hp_max
    sec
    sbc hero_hp
    tax
    lda hero_hp_max
    sec
    sbc old
    clc
    adc class_numbers
    bcc :+
    lda #$FF
:   sta hero_hp_max
    stx old
    sec
    sbc old
    beq barely
    bcs :+
barely:
    lda #1                      ; An edit kills nobody.
:   sta hero_hp
done:
    rts
.endproc

;; Out: class_numbers = those of hero_class.
.proc class_read_numbers
    lda hero_class
    ldy #TABLE_CLASSES
    jsr resource_find_byte
    bcc :+
    store_word resource, no_class - CLASS_FIELD_HP
:   ldy #CLASS_FIELD_HP + CLASS_BYTES - 1
:   lda (resource),y
    sta class_numbers-CLASS_FIELD_HP,y
    dey
    cpy #CLASS_FIELD_HP
    bcs :-
    rts

no_class: .byte 10, 10, 10, 0, 0
.endproc

;; Goes to another floor, and draws it.
; In: A = floor, X = FLOOR_ARRIVAL_*.
.proc hero_travel
    pha
    jsr screen_hide_keeping_x
    pla
    jsr hero_change_floor
    lda #REDRAW_MAP
    jmp screen_redraw

screen_hide_keeping_x:
    txa
    pha
    jsr screen_hide
    pla
    tax
    rts
.endproc

;; Remembers the floor in play, and goes to another. The caller draws the screen.
; In: A = floor, X = FLOOR_ARRIVAL_*.
.proc hero_change_floor
    pha
    txa
    pha
    jsr pet_pack
    jsr far_memory_save
    pla
    tax
    pla
    sta floor_index
    ; Falls through.
.endproc

;; Unpacks floor_index, and puts the hero and the pet on its stairs.
; In: X = FLOOR_ARRIVAL_*.
.proc hero_enter_floor
    lda floor_index
    cmp hero_deepest
    bcc :+
    sta hero_deepest
:   txa
    pha
    jsr far_memory_load
    pla
    tax
    jsr far_floor_read_arrival
    lda #FACING_DOWN
    sta hero_facing
    jsr hero_place
    jsr pet_unpack
    jsr lookup_nothing
    jsr message_show
    ldx #NO_ROOM
    jsr sight_enter_room
    jsr hero_look_around
    jmp far_shop_enter_floor
.endproc

;; Takes the hero and the pet to another cell of the floor. The caller draws the screen.
; In: cell_x, cell_y.
.proc hero_jump
    jsr pet_pack
    jsr hero_move_to
    jmp pet_unpack
.endproc

;; As hero_jump, without the pet.
.proc hero_move_to
    target = scratch+8
    copy_word target, cell_x
    jsr hero_vacate
    copy_word cell_x, target
    jsr hero_place
    jmp hero_look_around
.endproc

;; Frees the hero's cell.
.proc hero_vacate
    copy_word cell_x, hero_x
    lda #CELL_OCCUPIED
    jmp cell_clear
.endproc

;; Stands the hero in a cell, or in the nearest that is free, and gives up any turn under way.
; In: cell_x, cell_y.
.proc hero_place
    lda #FOOTING_WALKER
    jsr floor_find_footing
    copy_word hero_x, cell_x
    lda #CELL_OCCUPIED
    jsr cell_set
    jsr trail_forget
    lda #0
    sta hero_step
    sta sight_is_inside
    ldx #HERO_DOINGS_BYTES - 1
:   sta hero_doings,x
    dex
    bpl :-
    ldx #2
    ldy #1
axis:
    lda #0
    sta hero_pixel_x+1,x
    lda hero_x,y
    .repeat 4
    asl
    rol hero_pixel_x+1,x
    .endrepeat
    sta hero_pixel_x,x
    ldx #0
    dey
    bpl axis
    rts
.endproc

;; Sees what is around, and says the text of a room just entered or of an engraving underfoot.
.proc hero_look_around
    copy_word cell_x, hero_x
    jsr floor_find_room
    cpx hero_room
    beq engraving
    bit lookup_id+1
    bmi :+
    inc place_has_spoken
    inc frame_is_heavy
    jsr message_show_any
:   jsr sight_enter_room
engraving:
    jsr floor_find_engraving
    bit lookup_id+1
    bmi hero_note_place
    inc place_has_spoken
    inc frame_is_heavy
    jsr message_show
    ; Falls through.
.endproc

;; Sees the hero's neighbours, and notes the text of the place and whether it is a ward.
; In: hero_room; lookup_id = the engraving underfoot, or NO_ID.
.proc hero_note_place
    lda #0
    sta hero_is_warded
    copy_word place_text, lookup_id
    bpl engraved
    ldx hero_room
    bmi done
    lda room_text_low,x
    sta place_text
    lda room_text_high,x
    sta place_text+1
    jmp sight_look
engraved:
    lda #TEXT_ROLE_DD_ELBERETH
    ldy #SETTINGS_TEXTS
    jsr role_find
    lda lookup_id
    cmp place_text
    bne done
    lda lookup_id+1
    cmp place_text+1
    bne done
    inc hero_is_warded
done:
    jmp sight_look
.endproc

;; Unpacks an edited floor again around the hero. If the place now has another text, that is shown.
.proc hero_reload_floor
    old_text = scratch+10
    jsr pet_pack
    jsr far_floor_unpack_again
    jsr far_floor_mark_things
    lda #0
    sta turn_cursor
    sta turn_has_extra
    copy_word cell_x, hero_x
    jsr terrain_read
    bit cell_bits
    bmi move
    cmp #FIRST_WALKABLE_TERRAIN
    bcs stay
move:
    jsr hero_place
stay:
    copy_word cell_x, hero_x
    lda #CELL_OCCUPIED
    jsr cell_set
    jsr pet_unpack
    copy_word old_text, place_text
    copy_word cell_x, hero_x
    jsr floor_find_room
    jsr sight_enter_room
    jsr floor_find_engraving
    jsr hero_note_place
    copy_word lookup_id, place_text
    cmp old_text+1
    bne changed
    lda lookup_id
    cmp old_text
    beq :+
changed:
    jsr message_show
:   jmp far_shop_enter_floor
.endproc

;; Takes in a changed catalogue: what is deleted frees its cell, and the class may have another pet.
.proc hero_reload_things
    jsr far_floor_mark_things
    copy_word cell_x, hero_x
    lda #CELL_OCCUPIED
    jsr cell_set
    jsr pet_find_kind
    ldx pet_index
    cmp monster_kind,x
    bne :+
    rts
:   jsr pet_pack
    jmp pet_unpack
.endproc

;; Answers the A button: turns the page, takes the stairs underfoot, or searches.
.proc hero_act
    lda page_has_more
    beq :+
    jsr message_turn_page
    lda #CUE_ROLE_MENU
    jmp sound_cue
:   jsr figures_rest_hero
    copy_word cell_x, hero_x
    jsr terrain_read
    ldy floor_index
    cmp #TERRAIN_STAIRS_DOWN
    beq down
    cmp #TERRAIN_STAIRS_UP
    jne hero_search
    ldx #FLOOR_ARRIVAL_BELOW
    dey
    cpy #NO_BYTE_ID
    bne stairs
    lda hero_has_amulet
    beq no_way
    lda #CUE_ROLE_STAIRS
    jsr sound_cue
    store_word hero_killer, NO_ID
    lda #1 + END_ESCAPED
    sta hero_fate
    rts
down:
    iny
    ldx #FLOOR_ARRIVAL_ABOVE
stairs:
    tya
    ldy #TABLE_FLOORS
    jsr resource_find_byte
    bcs no_way
    lda lookup_id
    pha
    txa
    pha
    jsr hero_spend_turn
    jsr body_end_turn
    lda #CUE_ROLE_STAIRS
    jsr sound_cue
    pla
    tax
    pla
    jmp hero_travel
no_way:
    lda #TEXT_ROLE_MSG_NO_WAY_OUT
    jmp message_show_role
.endproc

;; Asks whether a cell will do for footing_purpose.
; In: cell_x, cell_y.  Out: carry set if not.  Keeps: X, scratch.
.proc floor_check_footing
    jsr terrain_read
    bit cell_bits
    .assert CELL_OCCUPIED = $80 && CELL_BLOCKED = $40, error
    bmi no
    bvs no
    ldy footing_purpose
    cpy #FOOTING_SWIMMER
    beq swimmer
    cmp #FIRST_WALKABLE_TERRAIN
    bcc no
    cpy #FOOTING_OBJECT
    bne done
    txa
    tay
    ldx object_count
    jsr object_find
    tya
    tax
    bcc no
yes:
    clc
done:
    rts
swimmer:
    cmp #TERRAIN_POOL
    beq yes
no:
    sec
    rts
.endproc

;; Moves a cell to the nearest that is free.
; In: A = FOOTING_*, cell_x, cell_y.  Out: those; carry set, and the same cell, if there is none.
.proc floor_find_footing
    from     = scratch
    best     = scratch+2
    shortest = scratch+4
    rise     = scratch+5
    distance = scratch+6
    sta footing_purpose
    jsr floor_check_footing
    bcc done
    copy_word from, cell_x
    copy_word best, cell_x
    lda #NUM_FACING - 1
    sta distance
beside:
    copy_word cell_x, from
    ldy distance
    ldx neighbours,y
    jsr cell_advance
    jsr floor_check_footing
    bcc done
    dec distance
    bpl beside

    lda #$FF
    sta shortest
    lda #FLOOR_HEIGHT - 1
    sta cell_y
row:
    lda cell_y
    sec
    sbc from+1
    jsr magnitude
    sta rise
    ldx #FLOOR_WIDTH - 1
    cmp shortest
    bcs next_row
cell:
    txa
    sec
    sbc from
    jsr magnitude
    clc
    adc rise
    cmp shortest
    bcs next_cell
    sta distance
    stx cell_x
    jsr floor_check_footing
    bcs next_cell
    copy_word best, cell_x
    lda distance
    sta shortest
next_cell:
    dex
    bpl cell
next_row:
    dec cell_y
    bpl row
    copy_word cell_x, best
    lda shortest
    cmp #$FF
done:
    rts

; Tried from the last: straight ones first, since a door may be in the way of the others.
neighbours:
    .byte FACING_UP_LEFT, FACING_UP_RIGHT, FACING_DOWN_LEFT, FACING_DOWN_RIGHT
    .byte FACING_RIGHT, FACING_DOWN, FACING_UP, FACING_LEFT
.endproc

;; Takes the sign off a difference.
; In: A, and the carry of the subtraction.  Out: A.  Keeps: X, Y.
.proc magnitude
    bcs :+
    eor #$FF
    adc #1
:   rts
.endproc
