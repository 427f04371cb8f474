OBJECTS = game.o banks.o cartwright.o

banked.nes: uxrom.cfg $(OBJECTS)
	ld65 -C uxrom.cfg --dbgfile banked.dbg -o $@ $(OBJECTS)

game.o: game.s gen/cartwright.inc gen/directory.inc gen/sprites.inc gen/text.inc gen/sfx.inc
	ca65 -g -I gen -o $@ game.s

banks.o: gen/banks.s gen/bank_01.bin gen/bank_02.bin gen/bank_03.bin gen/bank_04.bin gen/bank_05.bin gen/bank_06.bin
	ca65 -g -o $@ gen/banks.s

cartwright.o: gen/cartwright.s gen/cartwright.inc gen/directory.inc
	ca65 -g -o $@ gen/cartwright.s
