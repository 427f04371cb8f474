;; Finds cartwright_glyph in its pattern table. A glyph more than 8 high goes on in the next tile.
; Out: A = the tile.  Keeps: X.
.global cartwright_glyph_tile
