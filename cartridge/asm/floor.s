; The floor in play: its terrain and the lists of what is on it, unpacked into battery RAM.

FLOOR_ARRIVAL_ABOVE = 0
FLOOR_ARRIVAL_BELOW = 2
FLOOR_LISTS         = 4
NO_ROOM             = $FF

.zeropage
cell_row: .res 2                ; The terrain row last looked at.
cell_x:   .res 1                ; The cell that the routines here are asked about.
cell_y:   .res 1

.bss
floor_index:      .res 1
terrain_is_found: .res NUM_TERRAIN  ; Which kinds the floor was designed with.

; A list is a count, then one array for each byte of its records, in the order that the ROM has them.
.segment "WRAM"
terrain:             .res FLOOR_WIDTH * FLOOR_HEIGHT

room_count:          .res 1
room_left:           .res MAX_ROOMS
room_top:            .res MAX_ROOMS
room_right:          .res MAX_ROOMS
room_bottom:         .res MAX_ROOMS
room_flags:          .res MAX_ROOMS
room_text_low:       .res MAX_ROOMS
room_text_high:      .res MAX_ROOMS

object_count:        .res 1
object_x:            .res MAX_OBJECTS
object_y:            .res MAX_OBJECTS
object_item:         .res MAX_OBJECTS

gold_count:          .res 1
gold_x:              .res MAX_GOLD
gold_y:              .res MAX_GOLD
gold_amount_low:     .res MAX_GOLD
gold_amount_high:    .res MAX_GOLD

monster_count:       .res 1
monster_x:           .res MAX_MONSTERS
monster_y:           .res MAX_MONSTERS
monster_kind:        .res MAX_MONSTERS
monster_flags:       .res MAX_MONSTERS

trap_count:          .res 1
trap_x:              .res MAX_TRAPS
trap_y:              .res MAX_TRAPS
trap_kind:           .res MAX_TRAPS
trap_flags:          .res MAX_TRAPS

engraving_count:     .res 1
engraving_x:         .res MAX_ENGRAVINGS
engraving_y:         .res MAX_ENGRAVINGS
engraving_text_low:  .res MAX_ENGRAVINGS
engraving_text_high: .res MAX_ENGRAVINGS

holds_needed IDS_FLOOR, floor_index
holds_split_words IDS_TEXT, room_text_low, room_text_high, MAX_ROOMS
holds_bytes IDS_ITEM, object_item, MAX_OBJECTS, 1
holds_bytes IDS_MONSTER, monster_kind, MAX_MONSTERS, 1
holds_bytes IDS_TRAP, trap_kind, MAX_TRAPS, 1
holds_split_words IDS_TEXT, engraving_text_low, engraving_text_high, MAX_ENGRAVINGS

.rodata
.define LISTS room_count, object_count, gold_count, monster_count, trap_count, engraving_count
list_low:      .lobytes LISTS
list_high:     .hibytes LISTS
list_capacity: .byte MAX_ROOMS, MAX_OBJECTS, MAX_GOLD, MAX_MONSTERS, MAX_TRAPS, MAX_ENGRAVINGS
list_fields:   .byte 7, 3, 4, 4, 4, 4
LIST_COUNT = * - list_fields

terrain_row_low:
    .repeat FLOOR_HEIGHT, row
    .byte <(terrain + FLOOR_WIDTH * row)
    .endrepeat
terrain_row_high:
    .repeat FLOOR_HEIGHT, row
    .byte >(terrain + FLOOR_WIDTH * row)
    .endrepeat

; What stands in for a floor when the project has none: no arrivals, empty lists, and rock.
no_floor:
    .res FLOOR_LISTS + LIST_COUNT, 0
    .res FLOOR_WIDTH * FLOOR_HEIGHT / 16, $F0 | TERRAIN_ROCK

.code

;; Points at the floor in play.
; Out: resource.  Keeps: X.
.proc floor_find
    lda floor_index
    ldy #TABLE_FLOORS
    jsr resource_find_byte
    bcc :+
    store_word resource, no_floor
:   rts
.endproc

;; Unpacks floor_index, as it was designed.
.proc floor_unpack
    list = scratch
    jsr floor_find
    lda #FLOOR_LISTS
    jsr resource_skip
    ldx #0
:   stx list
    jsr floor_unpack_list
    ldx list
    inx
    cpx #LIST_COUNT
    bne :-
    jmp floor_unpack_terrain
.endproc

;; Unpacks one list.
; In: X = its number, resource.  Keeps: scratch+0.
.proc floor_unpack_list
    base   = scratch+1
    field  = scratch+3
    count  = scratch+5
    record = scratch+6
    fields = scratch+7
    lda list_low,x
    sta base
    lda list_high,x
    sta base+1
    jsr resource_next
    sta (base),y
    sta count
    sty record
next_record:
    lda record
    cmp count
    beq done
    inc record                  ; Counted from 1, it also steps over the list's count.
    copy_word field, base
    lda list_fields,x
    sta fields
next_field:
    jsr resource_next
    ldy record
    sta (field),y
    lda field
    clc
    adc list_capacity,x
    sta field
    bcc :+
    inc field+1
:   dec fields
    bne next_field
    beq next_record
done:
    rts
.endproc

;; Unpacks the runs of terrain.
; In: resource.
.proc floor_unpack_terrain
    target = scratch
    END = terrain + FLOOR_WIDTH * FLOOR_HEIGHT
    store_word target, terrain
    lda #0
    ldx #NUM_TERRAIN - 1
:   sta terrain_is_found,x
    dex
    bpl :-
run:
    jsr resource_next
    tax
    lsr
    lsr
    lsr
    lsr
    tay
    pha
    txa
    and #$0F
:   sta (target),y
    dey
    bpl :-
    tax
    tya
    sta terrain_is_found,x
    pla
    sec
    adc target
    sta target
    bcc :+
    inc target+1
:   cmp #<END
    lda target+1
    sbc #>END
    bcc run
    rts
.endproc

;; Reads a cell's terrain. Beyond the edge is rock.
; In: cell_x, cell_y.  Out: A; inside the floor, (cell_row),y is the cell.  Keeps: X.
.proc terrain_read
    ldy cell_y
    cpy #FLOOR_HEIGHT
    bcs outside
    lda terrain_row_low,y
    sta cell_row
    lda terrain_row_high,y
    sta cell_row+1
    ldy cell_x
    cpy #FLOOR_WIDTH
    bcs outside
    lda (cell_row),y
    rts
outside:
    lda #TERRAIN_ROCK
    rts
.endproc

;; Steps X down a list to the next record at the cell, or jumps away if there is none. Start with X = the count.
.macro find_at_cell xs, ys, none
    .local next
next:
    dex
    bmi none
    lda xs,x
    cmp cell_x
    bne next
    lda ys,x
    cmp cell_y
    bne next
.endmacro
.assert MAX_OBJECTS <= 128, error, "lists are walked with bmi"

;; Asks whether a monster or a blocking item is in a cell.
; In: cell_x, cell_y.  Out: carry set if so.
.proc floor_check_occupied
    ldx monster_count
monster:
    find_at_cell monster_x, monster_y, objects
    lda monster_kind,x
    cmp #NO_BYTE_ID
    beq monster
occupied:
    sec
    rts
objects:
    ldx object_count
object:
    find_at_cell object_x, object_y, free
    lda object_item,x
    ldy #TABLE_ITEMS
    jsr resource_find_byte
    bcs object
    ldy #CATALOG_FIELDS
    lda (resource),y
    and #ITEM_BLOCKS
    beq object
    bne occupied
free:
    clc
    rts
.endproc

;; Finds what is engraved in a cell.
; In: cell_x, cell_y.  Out: lookup_id = its text, or NO_ID.
.proc floor_find_engraving
    ldx engraving_count
    find_at_cell engraving_x, engraving_y, none
    lda engraving_text_low,x
    sta lookup_id
    lda engraving_text_high,x
    sta lookup_id+1
    rts
none:
    jmp lookup_nothing
.endproc

;; Finds the room that a cell is in.
; In: cell_x, cell_y.  Out: X = the room or NO_ROOM, lookup_id = its text or NO_ID.
.proc floor_find_room
    ldx room_count
room:
    dex
    bmi none
    lda cell_x
    cmp room_left,x
    bcc room
    lda room_right,x
    cmp cell_x
    bcc room
    lda cell_y
    cmp room_top,x
    bcc room
    lda room_bottom,x
    cmp cell_y
    bcc room
    lda room_text_low,x
    sta lookup_id
    lda room_text_high,x
    sta lookup_id+1
    rts
none:
    jmp lookup_nothing
.endproc

;; Moves a cell to the nearest one that can be walked on, if there is any.
; In and out: cell_x, cell_y.
.proc floor_find_footing
    from_x   = scratch
    from_y   = scratch+1
    shortest = scratch+2
    rise     = scratch+3
    jsr terrain_read
    cmp #FIRST_WALKABLE_TERRAIN
    bcs done
    copy_word from_x, cell_x
    lda #$FF
    sta shortest
    ldx #FLOOR_HEIGHT - 1
row:
    lda terrain_row_low,x
    sta cell_row
    lda terrain_row_high,x
    sta cell_row+1
    txa
    sec
    sbc from_y
    jsr magnitude
    sta rise
    cmp shortest
    bcs next_row
    ldy #FLOOR_WIDTH - 1
cell:
    lda (cell_row),y
    cmp #FIRST_WALKABLE_TERRAIN
    bcc next_cell
    tya
    sbc from_x
    jsr magnitude
    clc
    adc rise
    cmp shortest
    bcs next_cell
    sta shortest
    sty cell_x
    stx cell_y
next_cell:
    dey
    bpl cell
next_row:
    dex
    bpl row
done:
    rts

magnitude:
    bcs :+
    eor #$FF
    adc #1
:   rts
.endproc
