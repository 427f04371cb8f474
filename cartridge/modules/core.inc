; Arguments go in A, X and Y, and a routine keeps a register only where it says so.

;; Clears the modules' RAM and readies the APU if there is sound. Call it once after reset, with the NMI off.
.global cartwright_init
