; ---- The live link: a mailbox that a host fills while the game is at rest.

.bss
cartwright_at_rest:   .res 1
cartwright_command:   .res 1
cartwright_arguments: .res 4
link_is_serving:      .res 1

.code

.proc cartwright_rest
    ; A command counts as done only here, so that the frame in which it ends has no logic either.
    lda link_is_serving
    beq :+
    lda #0
    sta link_is_serving
    sta cartwright_command
:   lda #1
    sta cartwright_at_rest
    rts
.endproc

.proc cartwright_wake
    lda #0
    sta cartwright_at_rest
    lda cartwright_command
    sta link_is_serving
    beq done
.if ::HAS_SOUND
    jsr sound_obey
.endif
.if ::HAS_TEXT
    jsr text_obey
.endif
    lda cartwright_command
done:
    rts
.endproc
