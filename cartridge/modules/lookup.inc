; ---- Lookup

;; Finds a resource, and maps its bank. The pointer is good until the next call into a module, and not across frames.
; In: A = TABLE_*, cartwright_id (word).  Out: cartwright_pointer, Y = 0; carry set if there is none.  Keeps: X.
.global cartwright_find
.globalzp cartwright_id, cartwright_pointer

;; YOURS, if the content has more than one bank. It maps a bank at the address under [output], and may clobber A, X
; and Y. Any module may leave another bank mapped than it found.
; In: A = bank.
.global cartwright_map_bank
