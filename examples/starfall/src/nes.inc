; The console's registers: https://www.nesdev.org/wiki/PPU_registers

PPUCTRL   = $2000
PPUMASK   = $2001
PPUSTATUS = $2002
OAMADDR   = $2003
PPUSCROLL = $2005
PPUADDR   = $2006
PPUDATA   = $2007
DMCFREQ   = $4010
OAMDMA    = $4014
JOYPAD    = $4016
APUFRAME  = $4017

NAMETABLE = $2000
PALETTES  = $3F00

NMI_AND_TABLES  = %10001000     ; The background has the first pattern table, and the sprites the second.
SHOW_EVERYTHING = %00011110
FLIPPED         = %01000000

BUTTON_SELECT = $20
BUTTON_START  = $10
BUTTON_LEFT   = $02
BUTTON_RIGHT  = $01

;; Points the PPU at an address. Clobbers: A.
.macro ppu_at address
    lda #>(address)
    sta PPUADDR
    lda #<(address)
    sta PPUADDR
.endmacro
