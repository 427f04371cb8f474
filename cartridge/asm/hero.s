; The hero: walking, stairs and searching, and what the places on the way have to say.

STEP_FRAMES    = 8
STEP_PIXELS    = CELL_SIZE / STEP_FRAMES
SEARCH_CHANCE  = 256 / 3
START_FOOD     = 900
NO_FACING      = $FF

CLASS_HIT_POINTS = CATALOG_FIELDS

.bss
hero_x:       .res 1            ; During a step, the cell that it ends in.
hero_y:       .res 1
hero_pixel_x: .res 2
hero_pixel_y: .res 2
hero_facing:  .res 1
hero_step:    .res 1            ; Frames left of the step under way.
hero_room:    .res 1
place_text:   .res 2            ; The text of the room or engraving that the hero stands in.
turn:         .res 4

hero_class:   .res 1
hero_level:   .res 1
hero_nutrition: .res 2
hero_hp:      .res 1
; These are in the order of a class's record.
hero_hp_max:   .res 1
hero_strength: .res 1
hero_armor:    .res 1
hero_gold:     .res 2
CLASS_BYTES = * - hero_hp_max

hero_weapon:       .res 1       ; An item, or NO_ID.
hero_weapon_bonus: .res 1       ; Its enchantment, signed.
hero_load:         .res 1       ; The weight carried, 255 at most.
hero_has_helmet:   .res 1
hero_has_amulet:   .res 1
hero_killer:       .res 2       ; The text id of a name, or NO_ID.
hero_experience:   .res 2
hero_is_invincible: .res 1
holds_needed IDS_CLASS, hero_class
holds_bytes IDS_ITEM, hero_weapon, 1, 1
holds_words IDS_TEXT, hero_killer, 1, 2
holds_words IDS_TEXT, place_text, 1, 2

.enum
    END_KILLED
    END_STARVED
    END_CHOKED
    END_POISONED
    END_ESCAPED
.endenum

.rodata
facing_dx: .lobytes  0,  1, 1, 1, 0, -1, -1, -1
facing_dy: .lobytes -1, -1, 0, 1, 1,  1,  0, -1

; By the bits up, down, left and right. Opposite directions cancel.
facing_from_pad:
    .byte NO_FACING,   FACING_RIGHT,      FACING_LEFT,      NO_FACING
    .byte FACING_DOWN, FACING_DOWN_RIGHT, FACING_DOWN_LEFT, FACING_DOWN
    .byte FACING_UP,   FACING_UP_RIGHT,   FACING_UP_LEFT,   FACING_UP
    .byte NO_FACING,   FACING_RIGHT,      FACING_LEFT,      NO_FACING

.code

;; Makes a new hero, on the first floor. The caller draws the screen.
.proc hero_start
    lda #0
    ldx #3
:   sta turn,x
    dex
    bpl :-
    sta floor_index
    lda #1
    sta hero_level
    store_word hero_nutrition, START_FOOD
    jsr hero_take_class
    jsr far_things_start
    ldx #FLOOR_ARRIVAL_ABOVE
    ; Falls through.
.endproc

;; Unpacks floor_index and puts the hero on its stairs. The caller draws the screen.
; In: X = FLOOR_ARRIVAL_*.
.proc hero_enter_floor
    jsr floor_find
    txa
    tay
    lda (resource),y
    sta cell_x
    iny
    lda (resource),y
    sta cell_y
    jsr floor_unpack
    lda #FACING_DOWN
    sta hero_facing
    lda #NO_ROOM
    sta hero_room
    jsr lookup_nothing
    jsr message_show
    jsr hero_place
    jmp hero_look_around
.endproc

;; Takes the numbers that hero_class starts with.
.proc hero_take_class
    lda hero_class
    ldy #TABLE_CLASSES
    jsr resource_find_byte
    bcc :+
    store_word resource, no_class - CLASS_HIT_POINTS
:   ldy #CLASS_HIT_POINTS + CLASS_BYTES - 1
:   lda (resource),y
    sta hero_hp_max-CLASS_HIT_POINTS,y
    dey
    cpy #CLASS_HIT_POINTS
    bcs :-
    sta hero_hp
    rts

no_class: .byte 10, 10, 10, 0, 0
.endproc

;; Stands the hero in a cell, or in the nearest that can be walked on. The caller draws the screen.
; In: cell_x, cell_y.
.proc hero_place
    jsr floor_find_footing
    copy_word hero_x, cell_x
    lda #0
    sta hero_step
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

;; Plays one frame.
.proc hero_update
    lda hero_step
    bne hero_glide
    jsr pads_take
    bpl :+
    .assert PAD_A = $80, error
    jmp hero_act
:   and #PAD_START | PAD_SELECT
    beq :+
    jmp far_menus_open
:   tya
    ora pad_held
    and #PAD_CROSS
    tax
    lda facing_from_pad,x
    bmi stand
    sta hero_facing
    jsr hero_begin_step
    bcc hero_glide
stand:
    jmp figures_rest_hero
.endproc

;; Moves the hero's picture one frame along the step.
.proc hero_glide
    ldy hero_facing
    lda facing_dx,y
    ldx #0
    jsr axis
    lda facing_dy,y
    ldx #2
    jsr axis
    dec hero_step
    beq hero_look_around
    rts

axis:
    .assert STEP_PIXELS = 2, error
    asl
    bcc :+
    dec hero_pixel_x+1,x
    clc
:   adc hero_pixel_x,x
    sta hero_pixel_x,x
    bcc :+
    inc hero_pixel_x+1,x
:   rts
.endproc

;; Shows the text of a room just entered, or of an engraving underfoot.
.proc hero_look_around
    copy_word cell_x, hero_x
    jsr floor_find_room
    cpx hero_room
    beq :+
    stx hero_room
    txa
    bmi :+
    jsr message_show_any
:   jsr floor_find_engraving
    lda lookup_id+1
    cmp #>NO_ID
    beq :+
    jsr message_show
:   ; Falls through.
.endproc

;; Notes the text of the place where the hero stands.
; Out: place_text and lookup_id.
.proc hero_note_place
    copy_word cell_x, hero_x
    jsr floor_find_room
    stx hero_room
    copy_word place_text, lookup_id
    jsr floor_find_engraving
    lda lookup_id+1
    cmp #>NO_ID
    beq :+
    copy_word place_text, lookup_id
:   copy_word lookup_id, place_text
    rts
.endproc

;; Points cell_x and cell_y at one of the hero's neighbours.
; In: X = facing.  Keeps: X.
.proc hero_point_at_neighbour
    lda hero_x
    clc
    adc facing_dx,x
    sta cell_x
    lda hero_y
    clc
    adc facing_dy,x
    sta cell_y
    rts
.endproc

;; Begins a step the way that the hero faces.
; Out: carry set if the way is blocked.
.proc hero_begin_step
    here = scratch
    copy_word cell_x, hero_x
    jsr terrain_read
    sta here
    ldx hero_facing
    jsr hero_point_at_neighbour
    jsr terrain_read
    cmp #FIRST_WALKABLE_TERRAIN
    bcc blocked
    tay
    txa
    lsr                         ; Odd facings are diagonal.
    bcc :+
    cpy #TERRAIN_DOOR
    beq blocked
    lda here
    cmp #TERRAIN_DOOR
    beq blocked
:   jsr floor_check_occupied
    bcs blocked
    copy_word hero_x, cell_x
    lda #STEP_FRAMES
    sta hero_step
    jsr figures_walk_hero
    jsr hero_spend_turn
    lda #CUE_ROLE_STEP
    jsr sound_cue
    clc
    rts
blocked:
    sec
    rts
.endproc

;; Counts a turn.
.proc hero_spend_turn
    ldx #0
:   inc turn,x
    bne :+
    inx
    cpx #4
    bne :-
:   rts
.endproc

;; Answers the A button: turns the page, takes the stairs underfoot, or searches.
.proc hero_act
    lda page_has_more
    beq :+
    jsr message_turn_page
    lda #CUE_ROLE_MENU
    jmp sound_cue
:   copy_word cell_x, hero_x
    jsr terrain_read
    ldy floor_index
    cmp #TERRAIN_STAIRS_UP
    bne :+
    dey
    ldx #FLOOR_ARRIVAL_BELOW
    bne hero_take_stairs
:   cmp #TERRAIN_STAIRS_DOWN
    bne hero_search
    iny
    ldx #FLOOR_ARRIVAL_ABOVE
    ; Falls through.
.endproc

;; Goes to another floor, if there is one.
; In: Y = floor, X = FLOOR_ARRIVAL_*.
.proc hero_take_stairs
    tya
    ldy #TABLE_FLOORS
    jsr resource_find_byte
    bcc :+
    lda #TEXT_ROLE_MSG_NO_WAY_OUT
    jmp message_show_role
:   lda lookup_id
    sta floor_index
    txa
    pha
    jsr hero_spend_turn
    lda #CUE_ROLE_STAIRS
    jsr sound_cue
    jsr screen_hide
    pla
    tax
    jsr hero_enter_floor
    lda #REDRAW_MAP
    jmp screen_redraw
.endproc

;; Searches the eight neighbours, and stops at the first thing found.
.proc hero_search
    jsr hero_spend_turn
    ldx #NUM_FACING - 1
neighbour:
    jsr hero_point_at_neighbour
    jsr terrain_read
    cmp #TERRAIN_HIDDEN_DOOR
    beq hidden
    cmp #TERRAIN_HIDDEN_PASSAGE
    beq hidden
next:
    dex
    bpl neighbour
    rts

hidden:
    stx scratch
    ldx #RANDOM_GAME
    jsr random_next
    ldx scratch
    cmp #SEARCH_CHANCE
    bcs next
    lda (cell_row),y
    cmp #TERRAIN_HIDDEN_DOOR
    bne passage
    lda #TERRAIN_DOOR
    ldx #TEXT_ROLE_MSG_FOUND_DOOR
    bpl reveal
passage:
    lda #TERRAIN_CORRIDOR
    ldx #TEXT_ROLE_MSG_FOUND_PASSAGE
reveal:
    sta (cell_row),y
    txa
    jsr message_show_role
    lda #CUE_ROLE_DISCOVER
    jsr sound_cue
    jsr map_draw_cell
    ; The wall above may have gained a front face.
    dec cell_y
    bmi :+
    jsr map_draw_cell
:   rts
.endproc
