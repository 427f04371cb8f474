;; Finds the pixels of cartwright_glyph: a byte for each row, with the left pixel in bit 7.
; Out: cartwright_pointer, Y = 0.  Keeps: X.
.global cartwright_glyph_rows
