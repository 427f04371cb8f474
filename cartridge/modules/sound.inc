; ---- The sound player

;; Plays one frame. Call it once a frame, from the NMI or the main loop. In an interrupt, save A, X, Y and your bank.
.global cartwright_sound_update

;; Asks for an effect. Priorities decide whether it plays, waits or is dropped.
; In: A = SFX_*.
.global cartwright_play_effect

;; Starts a song from its beginning.
; In: A = SONG_*, or CARTWRIGHT_SILENCE.  Keeps: X, Y.
.global cartwright_play_song
CARTWRIGHT_SILENCE = $FF

;; Plays whatever an event is given under "cues".
; In: A, Y = the low and high byte of CUE_*.
.global cartwright_play_cue
