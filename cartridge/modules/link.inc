; ---- The live link

CARTWRIGHT_RELOAD      = 1      ; Argument 0: the CARTWRIGHT_NEW_* bits.
CARTWRIGHT_SHOW_SPRITE = 2      ; A sprite (word) or $FFFF; an animation; a frame, or $FF to animate.
CARTWRIGHT_SHOW_TEXT   = 3      ; A text (word).
CARTWRIGHT_PLAY_EFFECT = 4      ; An effect. The sound player deals with it.
CARTWRIGHT_PLAY_SONG   = 5      ; A song. The sound player deals with it.
CARTWRIGHT_LANGUAGE    = 6      ; A language. The text player takes it, and the game draws its texts again.
CARTWRIGHT_GO_TO_FLOOR = 7      ; A floor, from 0.
CARTWRIGHT_GO_TO_CELL  = 8      ; x, y.
CARTWRIGHT_NOTHING     = $FF    ; It follows every other command. Skip the logic, and rest again.

CARTWRIGHT_NEW_ART   = $01
CARTWRIGHT_NEW_TEXT  = $02
CARTWRIGHT_NEW_MAPS  = $04
CARTWRIGHT_NEW_SOUND = $08

;; Call it just before waiting for the next frame, holding no pointer into content. Keeps: X, Y.
.global cartwright_rest

;; Call it just after that wait. If it gives a command, serve that in place of this frame's logic, and then rest.
; Out: A = a command or 0, and Z to match; cartwright_arguments.
.global cartwright_wake

.global cartwright_at_rest, cartwright_command, cartwright_arguments
