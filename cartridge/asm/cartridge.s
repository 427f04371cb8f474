; The whole cartridge, as one translation unit. docs/cartridge.md has the memory map and the budgets.
;
; Calling convention: arguments go in A, X and Y. A routine keeps a register only where its header says so.
; scratch+0 to scratch+7 may be lost across any jsr, except into content.s, random.s and vram.s. The other eight are
; for a loop around such calls, and never for two loops at once. Interrupt code touches neither half.
; A set carry on return means "no": missing, blocked, or out of room.
; A routine in a switched bank is called as NAME from that bank, and as far_NAME from anywhere else: see far.s.

.macpack longbranch

.include "directory.inc"
.include "hardware.inc"
.include "screen.inc"

.zeropage
scratch: .res 16

; A file comes after those whose zero-page variables it uses.
.include "far.s"
.include "held.s"
.include "content.s"
.include "random.s"
.include "pads.s"
.include "decimal.s"
.include "vram.s"
.include "ppu.s"
.include "sound.s"
.include "rulings.s"
.include "music.s"
.include "palettes.s"
.include "pictures.s"
.include "floor.s"
.include "hero.s"
.include "cells.s"
.include "map.s"
.include "refresh.s"
.include "figures.s"
.include "oam.s"
.include "guest.s"
.include "message.s"
.include "glyphs.s"
.include "layout.s"
.include "wrap.s"
.include "furniture.s"
.include "window.s"
.include "status.s"
.include "page.s"
.include "manual.s"
.include "title.s"
.include "rules/rules.s"
.include "menus/menus.s"
.include "main.s"
.include "live.s"
.include "startup.s"

held_list
