.zeropage
zero_page_end:

.bss
ram_end:
