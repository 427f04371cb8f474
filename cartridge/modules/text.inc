; ---- The text player

;; Lays a text out in cartwright_language, and calls cartwright_put_glyph for each of its cells in turn.
; In: A, Y = the low and high byte of TXT_*.  Out: cartwright_line = the number of lines.
.global cartwright_show_text

.global cartwright_language     ; LANG_*.
.global cartwright_names        ; Three words: the TXT_* of the names for {M}, {M2} and {O}.
.global cartwright_numbers      ; Two words: {K} and {KN}.

;; YOURS. It draws or stores one cell. It may clobber A, X and Y, map any bank, wait for vblank and play sounds, but it
; must not rest or show another text.
.global cartwright_put_glyph

; What it is given.
.global cartwright_glyph        ; A word, with the font in it.
.global cartwright_glyph_height ; 8, 12 or 16.
.global cartwright_colour
.global cartwright_column, cartwright_line
.globalzp cartwright_line_length ; The cells of this line, for centring it.
.globalzp cartwright_text_stop  ; Set it to 1 to be given no more of this text.

CARTWRIGHT_PLAIN  = 0
CARTWRIGHT_RED    = 1
CARTWRIGHT_YELLOW = 2
