; The rules of the game, which docs/game.md states for designers. Every number that differs by kind is read from the
; catalogue when it is needed, so that a changed one acts at once.

;; Says the text of a role. Keeps: X.
.macro say role
    lda #role
    jsr message_show_role
.endmacro

.include "dice.s"
.include "unpack.s"
.include "memory.s"
.include "turn.s"
.include "sight.s"
.include "footing.s"
.include "class.s"
.include "stairs.s"
.include "places.s"
.include "objects.s"
.include "walk.s"
.include "search.s"
.include "traps.s"
.include "body.s"
.include "monsters.s"
.include "steps.s"
.include "pet.s"
.include "combat.s"
.include "switches.s"
