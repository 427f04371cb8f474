; The menus, the pack and the shops: the entry points that the main loop and the rules call.

.define MENUS_CODE "CODE_57"

hero_max_hp = hero_hp_max
hero_food   = hero_nutrition

holds_needed IDS_LANGUAGE, language
holds_words IDS_TEXT, message_text, 4, 2
holds_words IDS_TEXT, older_message, 4, 2
holds_words IDS_TEXT, say_text, 4, 2
.repeat 4, index
holds_split_words IDS_TEXT, log + 2 * LOG_ENTRIES * index, log + 2 * LOG_ENTRIES * index + LOG_ENTRIES, LOG_ENTRIES
.endrepeat

.segment MENUS_CODE
gate menus_open
gate menus_update
gate menus_draw
gate things_start
gate things_reloaded
gate things_underfoot
gate shop_update
gate things_pick_up
gate shop_enter_floor
gate shop_bump
gate game_end

;; Answers Start or Select, between turns.
; In: A = the buttons pressed.
.proc menus_open
    rts
.endproc

;; Plays one frame of any overlay.
.proc menus_update
    jmp far_manual_update
.endproc

;; Draws any overlay. The screen must be off.
; Out: carry set if it has nothing left to show.
.proc menus_draw
    jmp far_manual_draw
.endproc

;; Gives a new hero the class's kit. The screen is off.
.proc things_start
    rts
.endproc

;; Works out again what follows from the catalogue, after any reload in play. The screen is off.
.proc things_reloaded
    rts
.endproc

;; Deals with what lies in the cell that the hero has just come to.
.proc things_underfoot
    rts
.endproc

;; Answers a tap of B.
.proc things_pick_up
    rts
.endproc

;; Starts afresh with a floor that has just been unpacked. The screen is off.
.proc shop_enter_floor
    rts
.endproc

;; Answers the hero, who has walked into a calm keeper.
.proc shop_bump
    rts
.endproc

;; Minds the shop, at the end of every turn.
.proc shop_update
    rts
.endproc

;; Ends the game, and returns. The rules do nothing more.
; In: A = END_*; say_monster.
.proc game_end
    rts
.endproc
